"""The names that the server answers to, and the token that its workspace needs."""

import re
import secrets
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Annotated

import psutil
from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from ..errors import AuthxError

_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+?)\.?)(?::([0-9]{1,5}))?")
_BEARER = HTTPBearer(
    scheme_name="token",
    description="The token in the address that `serve` prints, if there is one.",
    auto_error=False,
)


@dataclass(frozen=True)
class Access:
    names: frozenset[str] = frozenset()  # beside those of loopback
    token: str | None = field(default=None, repr=False)

    @classmethod
    def of(cls, host: str, address: str, allowed: Sequence[str], token: str | None) -> "Access":
        """`host` is what the user has asked to listen on, and `address` what that came to."""
        if token and not re.fullmatch(r"[!-~]+", token):
            raise AuthxError("A token has only ASCII letters, digits and punctuation. Change it.")
        names = set(map(_allowed_name, allowed))
        if not _is_loopback(address):
            names |= {host.lower(), *_own_names()}
        return cls(frozenset(names), token or (secrets.token_urlsafe(24) if names else None))

    def answers_to(self, name: str) -> bool:
        return name in self.names or _is_loopback(name)


def name_and_port(authority: str) -> tuple[str, str] | None:
    """Of "example.org:8070" or "[::1]". The ports that a browser leaves out count as none."""
    found = _AUTHORITY.fullmatch(authority.lower())
    if not found:
        return None
    return found[1] or found[2], "" if found[3] in (None, "80", "443") else found[3]


async def require_token(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
) -> None:
    token = request.app.state.access.token
    if token and not (given and secrets.compare_digest(given.credentials.encode(), token.encode())):
        raise HTTPException(
            401,
            "This needs the server's token. Open the address that it has printed, or send the "
            "header Authorization: Bearer TOKEN.",
            {"WWW-Authenticate": "Bearer"},
        )


def _allowed_name(given: str) -> str:
    if not (parts := name_and_port(given) or name_and_port(f"[{given}]")):
        raise AuthxError(f"--allow-host takes a name, such as refs.example.org, not {given!r}.")
    return parts[0]


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def _own_names() -> set[str]:
    """No name server is asked, since there may be none."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {name, short, f"{short}.local"} | {
        own.address.partition("%")[0]
        for interface in psutil.net_if_addrs().values()
        for own in interface
        if own.family in (socket.AF_INET, socket.AF_INET6)
    }
