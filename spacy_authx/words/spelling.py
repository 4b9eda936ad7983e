"""One spelling for text in any script and case, in which the index compares words."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

# `spelled` keeps this character, so that several phrases can be spelled in one call.
SEPARATOR = "\x1f"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# A table for `bytes.translate`: letters to lower case, and signs to spaces.
_SMALL = bytes(
    code if chr(code) == SEPARATOR else ord(chr(code).lower()) if chr(code).isalnum() else 32
    for code in range(128)
).ljust(256)


def spelled(text: str) -> bytes:
    """In small ASCII letters and digits, with a space for every other sign."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _in_ascii(found[0]), text)
    return text.encode().translate(_SMALL)


def without_umlauts(letters: bytes) -> bytes:
    """So that "Mueller" is "Müller", which is spelled "muller"."""
    return letters.replace(b"ae", b"a").replace(b"oe", b"o").replace(b"ue", b"u")


def words_in(text: str | None) -> list[str]:
    return spelled(text or "").decode().split()


def plain(text: str | None) -> str:
    return " ".join(words_in(text))


@cache
def _in_ascii(letter: str) -> str:
    kind = unicodedata.category(letter)
    if kind[0] not in "LNM":
        return "" if kind == "Cf" else " "
    letters = "".join(filter(str.isalnum, anyascii(letter)))
    return f" {letters} " if unicodedata.name(letter, "").startswith("CJK") else letters
