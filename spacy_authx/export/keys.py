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


def keyed_chunks(results: Iterable[Result]) -> Iterator[list[tuple[str, Reference]]]:
    """The references, a few hundred at a time. A work that is cited again gets "-2" and so on."""
    uses: Counter[str] = Counter()

    def keyed(reference: Reference) -> tuple[str, Reference]:
        key = _key_of_work(reference)
        uses[key] += 1
        return key if uses[key] == 1 else f"{key}-{uses[key]}", reference

    for result in results:
        references = map(keyed, result.references)
        while chunk := list(islice(references, CHUNK)):
            yield chunk


def _key_of_work(reference: Reference) -> str:
    """Such as "weber1984-3fa9c1". It depends on no other reference, and so on no run."""
    names = reference.authors or reference.editors
    first = (names[0].family or names[0].literal or "") if names else ""
    stem = _NOT_IN_KEY.sub("", unicodedata.normalize("NFKD", first).casefold())[:20] or "anon"
    year = _NOT_IN_KEY.sub("", reference.year or "")
    facts = [
        *(f"{name.family or name.literal}{_composed(name.given or '')[:1]}" for name in names),
        reference.title or reference.text,
        reference.container or "",
        # Volumes, editions and pages differ in these, whichever field they were put in.
        *sorted(set(_NUMBERS.findall(reference.text))),
    ]
    letters = _NOT_IN_WORK.sub("", _composed("|".join(facts)).casefold())
    return f"{stem}{year}-{blake2b(letters.encode(), digest_size=3).hexdigest()}"


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
