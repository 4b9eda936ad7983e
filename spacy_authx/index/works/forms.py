"""A form is what is compared of a reference. References that read the same share one.

It is bytes: `NUMBERS`, and then its phrases, as `spelled` gives them.
"""

import re
import struct
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from ...names.persons import family_word, given_names
from ...records.reference import WORK_TYPES, Reference
from ...words.spelling import SEPARATOR, spelled, without_umlauts

Form = bytes

# Each is 0 where it is not known.
NUMBERS = np.dtype(
    [
        (name, "<i4")
        for name in """year original_year day volume issue edition first_page last_digit identifier
            url type n_leading is_edited is_cut_short confidence""".split()
    ]
)
(
    NAMES,  # of its authors, or else its editors: a word for a person, and the words of a body
    TITLE,
    SUBTITLE,
    CONTAINER,
    IMPRINT,  # the publisher and the series
    TEXT,  # It makes up for fields that were parsed wrongly, so other readings add nothing.
    PERSONS,  # in any role, the leading first: the family name, and the first given name or 0
) = range(N_PHRASES := 7)
# Comparing two forms takes the product of their lengths.
MAX_NAMES, MAX_PHRASE, MAX_TEXT = 20, 400, 1000

_ROMAN = {
    "x" * tens + ones: 10 * tens + n
    for tens in range(4)
    for n, ones in enumerate(["", *"i ii iii iv v vi vii viii ix".split()])
    if tens or n
}
_GERMAN = "erst zweit dritt viert funft sechst siebt acht neunt zehnt elft zwolft".split()
_ENGLISH = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
)
NUMERALS = _ROMAN | {
    word: number
    for number, (german, english) in enumerate(zip(_GERMAN, _ENGLISH, strict=True), 1)
    for word in (english, *(german + ending for ending in ("e", "er", "es", "en")))
}
_VOLUME = re.compile(r"\b(?:(?:Band|Bd\.|[Vv]ol\.|[Vv]olume) ?(\d\d?|[IVX]+)\b|(\w+ter) Band\b)")
_SUBTITLE = re.compile(r":|[.?!;]\s|\s[-–—(\[]")
_NUMBER = re.compile(r"\d{1,6}")
_LINK_START = re.compile(r"^\w+://(?:www\.)?|^www\.|[\s/.]+$|\s")
_TYPES: dict[str | None, int] = {name: number for number, name in enumerate(WORK_TYPES, 1)}
BOOK, CASE, ARCHIVAL = (_TYPES[name] for name in ("book", "case", "archival"))
_pack = struct.Struct(f"<{NUMBERS.itemsize // 4}i").pack
_SEPARATOR = SEPARATOR.encode()


def digest(content: bytes) -> int:
    """Positive, and of 63 bits, as SQLite stores integers."""
    return int.from_bytes(blake2b(content, digest_size=8).digest(), "little") >> 1 or 1


def form_of(reference: Reference) -> Form:
    own = reference
    leading = own.authors or own.editors
    others = [*(own.editors if own.authors else ()), *own.translators, *own.container_authors]
    names = [_name_words(name.family, name.given, name.literal) for name in leading[:MAX_NAMES]]
    persons = [words for _, words in names if words]
    identifier = own.doi or own.arxiv or own.pmid or own.isbn
    # Catalogues give a book's number in its series as its volume.
    in_series = own.series and not own.container
    numbers = _pack(
        _number(own.year),
        _number(own.original_year),
        _number(own.date[5:].replace("-", "")) if own.date else 0,
        _number(None if in_series else own.volume) or _volume_in(own),
        _number(own.issue or own.series_number or (own.volume if in_series else None)),
        _number(own.edition),
        *_pages(own.pages),
        _hashed(identifier.replace("-", "")) if identifier else 0,
        _hashed(_LINK_START.sub("", own.url)) if own.url else 0,
        _TYPES.get(own.type, 0),
        len(persons),
        bool(own.editors) and not own.authors,
        own.et_al or own.editors_et_al,
        4 if own.confidence is None else round(4 * min(max(0, own.confidence), 1)),
    )
    for name in others[: MAX_NAMES - len(names)]:
        if name.family:
            persons.append(_name_words(name.family, name.given, None)[1])
    phrases = b" ".join([words for words, _ in names]), _phrases(own), b" ".join(persons), b""
    return numbers + _SEPARATOR.join(phrases)


def _phrases(own: Reference) -> bytes:
    title = (own.title or "")[:MAX_PHRASE]
    main = found.start() if (found := _SUBTITLE.search(title, 1)) else len(title)
    phrases = (
        title[:main],
        title[main:],
        (own.container or "")[:MAX_PHRASE],
        f"{own.publisher or ''} {own.series or ''}"[:MAX_PHRASE],
        (own.text.replace(own.url, "") if own.url else own.text)[:MAX_TEXT],
    )
    joined = SEPARATOR.join([phrase.replace(SEPARATOR, " ") for phrase in phrases])
    return without_umlauts(spelled(joined))


def title_in(form: Form) -> bytes:
    """Without spaces, which a PDF loses and a line break adds."""
    _, main, subtitle, _ = form[NUMBERS.itemsize :].split(_SEPARATOR, CONTAINER)
    return (main + subtitle).replace(b" ", b"")


def numbers_in(forms: Sequence[Form]) -> np.ndarray:
    return np.frombuffer(bytearray().join([form[: NUMBERS.itemsize] for form in forms]), NUMBERS)


@lru_cache(1 << 19)
def _name_words(family: str | None, given: str | None, literal: str | None) -> tuple[bytes, bytes]:
    """For `NAMES`, and for `PERSONS`."""
    if not family:
        body = (literal or "")[:MAX_PHRASE].replace(SEPARATOR, " ")
        return without_umlauts(spelled(body)), b""
    word = family_word(family)
    return word.encode(), f"{word} {given_names(given or '').first or 0}".encode() if word else b""


def _volume_in(own: Reference) -> int:
    """A book's volume that was left in its title, or is spelled out."""
    if own.type != "book" or own.series:
        return 0
    text = own.text or own.title or ""
    if not ("Band" in text or "Bd" in text or "ol" in text) or not (found := _VOLUME.search(text)):
        return 0
    word = without_umlauts(spelled(found[1] or found[2])).decode()
    return _number(word) or NUMERALS.get(word, 0)


@lru_cache(1 << 16)
def _number(printed: str | None) -> int:
    found = _NUMBER.search(printed or "")
    return int(found[0]) if found else _ROMAN.get((printed or "").lower(), 0)


@lru_cache(1 << 16)
def _pages(printed: str | None) -> tuple[int, int]:
    """The first page, and one more than the last digit of the last, which is never left out."""
    first, *others = _NUMBER.findall(printed or "") or ["0"]
    return int(first), int(others[-1][-1]) + 1 if others else 0


def _hashed(text: str) -> int:
    return digest(text.lower().encode(errors="replace")) >> 32
