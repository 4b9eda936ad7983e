"""The keys by which reference managers know entries."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import islice

from ..records.reference import Reference
from ..records.result import Result

CHUNK = 500
_NOT_IN_KEY = re.compile(r"[^a-z0-9]")
_NOT_IN_WORK = re.compile(r"[^\w|]+")
_NUMBERS = re.compile(r"\d+|\b[IVX]{2,}\b")

Chunk = list[tuple[str, Reference]]


def keyed_chunks(results: Iterable[Result], uses: Counter[str] | None = None) -> Iterator[Chunk]:
    """The references, a few hundred at a time. A work that is cited again gets "-2" and so on."""
    uses = Counter() if uses is None else uses
    for result in results:
        keyed = ((_numbered(_key_as_printed(ref), uses), ref) for ref in result.references)
        while chunk := list(islice(keyed, CHUNK)):
            yield chunk


def keyed_works(works: Iterable[Reference]) -> Iterator[Chunk]:
    """In the order of their keys. Of works that share one, the first that is given keeps it."""
    uses: Counter[str] = Counter()
    keyed = sorted((_numbered(_key_of_work(work), uses), work) for work in works)
    return (keyed[start : start + CHUNK] for start in range(0, len(keyed), CHUNK))


def _numbered(key: str, uses: Counter[str]) -> str:
    uses[key] += 1
    return key if uses[key] == 1 else f"{key}-{uses[key]}"


def _key_as_printed(reference: Reference) -> str:
    names = reference.authors or reference.editors
    facts = [
        *(f"{name.family or name.literal}{_composed(name.given or '')[:1]}" for name in names),
        reference.title or reference.text,
        reference.container or "",
        # Volumes, editions and pages differ in these, whichever field they were put in.
        *sorted(set(_NUMBERS.findall(reference.text))),
    ]
    return _key(reference, facts)


def _key_of_work(reference: Reference) -> str:
    """An index completes a work's other fields as more papers cite it."""
    return _key(reference, [reference.title or reference.container or reference.text])


def _key(reference: Reference, facts: list[str]) -> str:
    """Such as "weber1984-3fa9c1". It depends on no other reference, and so on no run."""
    names = reference.authors or reference.editors
    first = (names[0].family or names[0].literal or "") if names else ""
    stem = _NOT_IN_KEY.sub("", unicodedata.normalize("NFKD", first).casefold())[:20] or "anon"
    year = _NOT_IN_KEY.sub("", reference.year or "")
    letters = _NOT_IN_WORK.sub("", _composed("|".join(facts)).casefold())
    return f"{stem}{year}-{blake2b(letters.encode(), digest_size=3).hexdigest()}"


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
