"""The page's files as one, with no bundler: an import map gives each module as a data URL."""

import json
import posixpath
import re
from base64 import b64encode
from hashlib import sha256

from ..plumbing.packaged import PAGE

ENTRY = "embedded.js"
_SERVED = re.compile(r'<script type="module" src="served\.js"></script>')
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)" ?/?>')
_IMPORT = re.compile(r'(?:(?<=from ")|(?<=import "))\.\.?/[^"]+\.js(?=")')
_POLICY = (
    "default-src 'none'; script-src data: {}; style-src {}; img-src data:; base-uri 'none'; "
    "form-action 'none'"
)


def page_around_data() -> tuple[bytes, bytes]:
    """What comes before the JSON of the data, and what after it."""
    page = _read("index.html")
    styles = [_read(name) for name in _STYLESHEET.findall(page)]
    imports = json.dumps({"imports": _modules(ENTRY, {})})
    start = f'import "{ENTRY}";'
    policy = _POLICY.format(_hashes([imports, start]), _hashes(styles))
    page = page.replace(
        "<title", f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<title', 1
    )
    page = _STYLESHEET.sub(lambda link: f"<style>{_read(link[1])}</style>", _SERVED.sub("", page))
    body, closing, rest = page.rpartition("</body>")
    scripts = f'<script type="importmap">{imports}</script><script type="module">{start}</script>'
    before = f'{body}<script type="application/json" id="data">'
    return before.encode(), f"</script>\n{scripts}\n{closing}{rest}".encode()


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """It and all that it imports. A data URL has no folder, so imports get their whole paths."""

    def resolved(relative: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0]))
        _modules(other, found)
        return other

    if name not in found:
        found[name] = ""  # Modules may import each other.
        source = _IMPORT.sub(resolved, _read(name))
        found[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return found


def _read(name: str) -> str:
    return (PAGE / name).read_text("utf-8")


def _hashes(texts: list[str]) -> str:
    digests = (b64encode(sha256(text.encode()).digest()).decode() for text in texts)
    return " ".join(f"'sha256-{digest}'" for digest in digests)
