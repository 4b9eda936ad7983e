"""A limit on how many requests do a thing at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
from fastapi import HTTPException

WAIT_SECONDS = 1  # as in GROBID


def unavailable(message: str) -> HTTPException:
    return HTTPException(503, message, {"Retry-After": "1"})


class Slots:
    def __init__(self, count: int, when_full: str) -> None:
        self._free = asyncio.Semaphore(count)
        self._when_full = when_full

    @asynccontextmanager
    async def one(self) -> AsyncIterator[None]:
        try:
            with anyio.fail_after(WAIT_SECONDS):
                await self._free.acquire()
        except TimeoutError:
            raise unavailable(f"{self._when_full} Try again in a moment.") from None
        try:
            yield
        finally:
            self._free.release()
