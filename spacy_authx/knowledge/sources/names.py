"""What all name sources share: one form for a name, and a count of bad records."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...words.particles import TRAILING_PARTICLES

Entry = tuple[str, str, int]

MAX_NAME = 200
# Dates, roles and identifiers that catalogues put after a name.
_ADDITIONS = re.compile(r"\s*(?:[(\[<].*|,\s*(?:ca\. ?)?-?\d.*)")
# With the marks that catalogues put around what is not sorted on.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\ufeff\x98\x9c¬]")
_BETWEEN_NAMES = re.compile(r";|\|\|")
# As Scopus prints them: "Lenz O., Brandt K.M."
_INITIALS_LAST = re.compile(r"(?:\s*[^,.\s][^,.]* (?:[A-Z]\.-?)+(?:,|\s*$))+")
_LETTER = re.compile(r"[^\W\d_]")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")


@dataclass
class Skipped:
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, record: str) -> None:
        self.count += 1
        if len(self.examples) < 3:
            self.examples.append(record[:80])


def normalised(family: str, given: str) -> tuple[str, str] | None:
    """In NFC, with particles before the family name. None if this is no name."""
    family, given = (
        unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", part).split()))
        for part in (family, given)
    )
    if " " in given and (particles := TRAILING_PARTICLES.search(given)):
        family, given = f"{particles[0].strip()} {family}", given[: particles.start()]
    is_name = _LETTER.search(family) and len(family) + len(given) <= MAX_NAME
    return (family, given) if is_name and family.isprintable() and given.isprintable() else None


def inverted_names(field: str, skipped: Skipped) -> Iterator[Entry]:
    """From "Family, Given; Family, Given". One without a comma may be a body, and is skipped."""
    for name in filter(str.strip, _BETWEEN_NAMES.split(field)):
        if _INITIALS_LAST.fullmatch(name):
            for family, _, given in (one.strip().rpartition(" ") for one in name.split(",")):
                yield family, given, 1
            continue
        parts = [part.strip() for part in _ADDITIONS.sub("", name).split(",")]
        parts = [part for part in parts if part and not _SUFFIX.fullmatch(part)]
        if len(parts) < 2:
            skipped.add(name.strip())
        else:
            yield parts[0], parts[1], 1
