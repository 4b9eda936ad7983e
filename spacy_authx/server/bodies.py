"""The limits on a request's body: its size, its pace, and how many large ones are held at once."""

import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import anyio
from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..plumbing.files import MEGABYTE
from .slots import Slots

MAX_BODY = 20 * MEGABYTE  # of all but uploads
LARGE_BODY = MEGABYTE // 4
MAX_LARGE_BODIES = 4  # in memory at once
STALL_SECONDS = 20  # without a byte
MIN_BYTES_A_SECOND = 2000
LINGER_SECONDS = 60  # for discarding the rest of a body that was answered early


@dataclass
class BodyLimits:
    app: ASGIApp
    _large: Slots = field(
        default_factory=lambda: Slots(MAX_LARGE_BODIES, "The server is busy with large requests.")
    )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        scope["body"] = body = Body(Headers(scope=scope), receive, send, self._large)
        async with body.held:
            await self.app(scope, body.receive, body.send)


class Body:
    """The body of one request. Whoever reads past a limit gets an HTTPException."""

    def __init__(self, headers: Headers, receive: Receive, send: Send, large: Slots) -> None:
        self.declared = int(headers.get("content-length", 0))
        self.is_upload = False  # It goes to a file, and `uploads` limits its size.
        self.held = AsyncExitStack()  # its slot, if it is large
        self._receive, self._send = receive, send
        self._large: Slots | None = large
        self._is_coming = bool(self.declared) or "transfer-encoding" in headers
        self.size, self._waited = 0, 0.0

    async def receive(self) -> Message:
        if not self._is_coming:
            return await self._receive()
        await self._make_room(self.declared)
        message = await self._next()
        await self._make_room(self.size)
        return message

    async def send(self, message: Message) -> None:
        """Most clients read no answer until they have sent all, and lose it if we hang up."""
        if self._is_coming and message["type"] == "http.response.start":
            MutableHeaders(scope=message)["Connection"] = "close"
        elif self._is_coming and not message.get("more_body"):
            await self._send({**message, "more_body": True})
            await self.held.aclose()
            await self._discard_rest()
            message = {"type": "http.response.body"}
        await self._send(message)

    async def _make_room(self, size: int) -> None:
        if self.is_upload or size <= LARGE_BODY:
            return
        if size > MAX_BODY:
            limit = f"{MAX_BODY // MEGABYTE} MB"
            raise HTTPException(413, f"The request is larger than {limit}. Send it in parts.")
        if large := self._large:
            self._large = None
            await self.held.enter_async_context(large.one())

    async def _next(self) -> Message:
        """The time allowed shrinks as a client falls behind, so that a trickle ends too."""
        started, credit = time.monotonic(), self.size / MIN_BYTES_A_SECOND - self._waited
        try:
            with anyio.fail_after(STALL_SECONDS + min(credit, 0)):
                message = await self._receive()
        except TimeoutError:
            raise HTTPException(408, "The request came too slowly. Send it again.") from None
        finally:
            self._waited += time.monotonic() - started
        self.size += len(message.get("body", b""))
        self._is_coming = message.get("more_body", False)
        return message

    async def _discard_rest(self) -> None:
        with anyio.move_on_after(LINGER_SECONDS):
            while self._is_coming:
                try:
                    await self._next()
                except HTTPException:
                    return
