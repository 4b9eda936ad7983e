"""Keep other sites' pages from using the server, and its own page from reaching other sites."""

from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .access import Access, name_and_port
from .problems import problem

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = name_and_port(",".join(headers.getlist("host")))
        if not host:
            return problem(400, "Send one Host header, with the server's name and port.")
        # Another site can point a name of its own at this machine, and so become its origin.
        if not self.access.answers_to(host[0]):
            return problem(
                403,
                f"This server does not answer to the name {host[0]}. Use the address that it has "
                f"printed, or start it with --allow-host {host[0]}.",
            )
        origins = (name_and_port(own.partition("://")[2]) for own in headers.getlist("origin"))
        if any(origin != host for origin in origins) or _is_cross_site(scope["method"], headers):
            return problem(
                403,
                "Pages of other sites may not use this server. Open its own page; a proxy must "
                "pass on the Host header as it is.",
            )
        return None


def _is_cross_site(method: str, headers: Headers) -> bool:
    """A browser sends no Origin for an image or a script. A link may lead here from anywhere."""
    is_link = method == "GET" and headers.get("sec-fetch-mode") == "navigate"
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
