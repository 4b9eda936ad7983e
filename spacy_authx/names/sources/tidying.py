"""A record's values, as a reference has them."""

import html
import re
import unicodedata
from collections.abc import Callable
from urllib.parse import unquote

from ...plumbing.plain_text import printable
from ...words.doi import DOI

_ENTITY = re.compile(r"&#?\w+;")
# Only known tags: catalogues put additions such as "<Berlin>" in angle brackets too.
_TAG = re.compile(
    r"</?(?:[ibu]|em|strong|su[bp]|inf|scp?|span|tt|italic|bold|small|font|title|(?:mml|jats):[\w-]+)"
    r"(?:\s+[\w:-]+=[^<>]*)?/?>",
    re.IGNORECASE,
)
_BREAK = re.compile(r"</?(?:br|p)\s*/?>", re.IGNORECASE)
_NOT_SORTED_ON = re.compile("<<|>>|[\x98\x9c¬\xad\u200b\ufeff]")
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?=(?:\d{4})?(?!\d))")
_ISBN = re.compile(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dX](?![\d-])", re.IGNORECASE)
_DASH = re.compile(r" ?[-‐‑–—]+ ?")
_DIGITS = re.compile(r"\d+")
_WHOLE_NUMBER = re.compile(r"(\d+)\.0")  # as a table has it after pandas


def text_of(value: str) -> str:
    """On one line, in NFC, and without markup."""
    if "&" in value:
        value = _ENTITY.sub(lambda entity: html.unescape(entity[0]), value.replace("&amp;", "&"))
    if "<" in value:
        value = _NOT_SORTED_ON.sub("", _TAG.sub("", _BREAK.sub(" ", value)))
    if not value.isascii():
        value = unicodedata.normalize("NFC", _NOT_SORTED_ON.sub("", value))
    if "  " in value or not value.isprintable():
        value = " ".join(printable(value).split())
    return value.strip()


def title_of(value: str) -> str:
    return text_of(value).rstrip(" /:;=,").replace(" : ", ": ")


def _id(value: str) -> str:
    return printable(value).strip()


def _year(value: str) -> str:
    found = _YEAR.search(value)
    return found[0] if found else ""


def _number(value: str) -> str:
    found = _WHOLE_NUMBER.fullmatch(value)
    return found[1] if found else text_of(value)


def _pages(value: str) -> str:
    return _DASH.sub("-", _number(value))


def _edition(value: str) -> str:
    found = _DIGITS.search(value)
    return found[0] if found else text_of(value)


def _doi(value: str) -> str:
    found = DOI.search(printable(unquote(value) if "://" in value else value))
    return found[0] if found else ""


def _isbn(value: str) -> str:
    """The first, without its hyphens."""
    found = _ISBN.search(value)
    return re.sub("[- ]", "", found[0]).upper() if found else ""


TIDIERS: dict[str, Callable[[str], str]] = {
    "record": _id, "title": title_of, "subtitle": title_of, "year": _year, "container": title_of,
    "volume": _number, "issue": _number, "pages": _pages, "publisher": text_of, "place": text_of,
    "series": title_of, "series_number": _number, "edition": _edition, "doi": _doi, "isbn": _isbn,
}  # fmt: skip
