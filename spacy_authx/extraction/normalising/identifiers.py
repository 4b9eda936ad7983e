"""Links and identifiers. Each function finds a valid one in what was printed, or else None."""

import re
from urllib.parse import unquote, urlsplit

from ...words.doi import DOI

_ARXIV = re.compile(
    r"\d\d(?:0[1-9]|1[0-2])\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[A-Z]{2})?/\d{7}(?:v\d+)?"
)
_ISBN = re.compile(r"97[89]\d{10}|\d{9}[\dX]")
_PMID = re.compile(r"[1-9]\d{0,8}")
_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+")
_OPENING = re.compile(r"[a-z]{3,10}://|https?\b|www\b|urn:", re.IGNORECASE)
_RUNS_CODE = ("javascript:", "vbscript:")
# Typesetting makes these of a hyphen.
_HYPHENS = str.maketrans("‐‑‒–—−", "------", " ")


def doi_in(printed: str) -> str | None:
    """A link has some of its signs as escapes."""
    return _found(DOI, unquote(printed.translate(_HYPHENS)))


def url_in(printed: str) -> str | None:
    words = printed.split(" ")
    first = next((n for n, word in enumerate(words[:3]) if _OPENING.match(word)), 0)
    link = "".join(words[first:])  # without a cue such as "online:", and the gaps of line breaks
    if link.lower().startswith("urn:"):
        return link
    if link.lower().startswith(_RUNS_CODE):
        return None
    try:
        parts = urlsplit(link if "://" in link else f"http://{link}")
    except ValueError:
        return None
    is_misprinted = link.lower().startswith("http") and "." in link  # "http//example.org"
    return link if _HOST.match(parts.hostname or "") or is_misprinted else None


def arxiv_in(printed: str) -> str | None:
    return _found(_ARXIV, printed.translate(_HYPHENS))


def isbn_in(printed: str) -> str | None:
    """Without its hyphens, and only if its check digit agrees."""
    isbn = re.sub("[^0-9X]", "", printed.upper())
    if not _ISBN.fullmatch(isbn):
        return None
    digits = ["0123456789X".index(sign) for sign in isbn]
    if len(digits) == 13:
        return isbn if (sum(digits) + 2 * sum(digits[1::2])) % 10 == 0 else None
    return isbn if sum(n * d for n, d in enumerate(digits, 1)) % 11 == 0 else None


def pmid_in(printed: str) -> str | None:
    return _found(_PMID, printed)


def _found(pattern: re.Pattern[str], text: str) -> str | None:
    found = pattern.search(text)
    return found[0] if found else None
