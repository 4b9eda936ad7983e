"""What the formats of reference managers share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from ..records import Reference, Result

CHUNK = 500
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_NOT_IN_KEY = re.compile(r"[^a-z0-9]")
_RANGE = re.compile(r"(\w+) ?[-–—‐]+ ?(\w+)")


def printable(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def page_range(pages: str) -> tuple[str, str | None]:
    found = _RANGE.fullmatch(pages)
    return (found[1], found[2]) if found else (pages, None)


def keyed_chunks(results: Iterable[Result]) -> Iterator[list[tuple[str, Reference]]]:
    """The references, a few hundred at a time, each with a key that no other has."""
    uses: Counter[str] = Counter()

    def keyed(reference: Reference) -> tuple[str, Reference]:
        names = reference.authors or reference.editors
        name = (names[0].family or names[0].literal or "") if names else ""
        stem = _NOT_IN_KEY.sub("", unicodedata.normalize("NFKD", name).casefold())[:20] or "anon"
        stem += _NOT_IN_KEY.sub("", reference.year or "")
        uses[stem] += 1
        return stem if uses[stem] == 1 else f"{stem}-{uses[stem]}", reference

    for result in results:
        references = map(keyed, result.references)
        while chunk := list(islice(references, CHUNK)):
            yield chunk
