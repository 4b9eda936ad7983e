"""The life of the server: it binds, gets ready, says where it is, and stops when it is told to."""

import asyncio
import gc
import logging
import os
import signal
import socket
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import uvicorn

from ..batch.job import Job
from ..errors import AuthxError
from .access import Access
from .app import create_app
from .engine import Engine

GRACE_SECONDS = 2  # for the requests that are under way when it stops


def run_service(
    job: Job,
    jobs: int | None,
    index: Path | None,
    *,
    host: str,
    port: int,
    token: str | None,
    names: Sequence[str],
) -> None:
    with (
        _until_stopped(),
        _listening(host, port) as listener,
        closing(Engine(job, jobs)) as engine,
    ):
        access = Access.of(host, listener.getsockname()[0], names, token)
        app = create_app(engine, access, index)
        engine.start()
        gc.freeze()  # Else the collector would scan the models while a request waits.
        # Its warnings quote bits of a bad form. The client is told what is wrong anyway.
        logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
        config = uvicorn.Config(
            app,
            # httptools has no limit on headers, and drops the body if Java offers HTTP/2.
            http="h11",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        _Server(config, engine, _address(listener, access.token)).run([listener])


@contextmanager
def _until_stopped() -> Iterator[None]:
    """SIGTERM counts as Ctrl-C, and neither is a failure."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _listening(host: str, port: int) -> socket.socket:
    try:
        # Of a name's addresses, that of IPv4 is the one that every client tries.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise AuthxError(f"There is no address {host!r}. Check --host.") from None
    try:
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise AuthxError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket, token: str | None) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = "127.0.0.1"
    elif ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}/" + (f"#token={quote(token, safe='')}" if token else "")


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, engine: Engine, address: str) -> None:
        super().__init__(config)
        self._engine, self._address = engine, address

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        print(f"Serving at {self._address} (Ctrl-C stops it)", flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn would wait for a PDF that hangs, and for a client that has gone quiet."""
        self._engine.close()
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
