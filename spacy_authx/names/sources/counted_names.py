"""What all name sources share: names from "Family, Given", and a count of bad records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

CountedName = tuple[str, str, int]  # family, given, count

# Dates, roles and identifiers that catalogues put after a name.
_ADDITIONS = re.compile(r"\s*(?:[(\[<].*|,\s*(?:ca\. ?)?-?\d.*)")
_BETWEEN_NAMES = re.compile(r";|\|\|")
# As Scopus prints them: "Lenz O., Brandt K.M."
_INITIALS_LAST = re.compile(r"(?:\s*[^,.\s][^,.]* (?:[A-Z]\.-?)+(?:,|\s*$))+")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")


@dataclass
class Skipped:
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, record: str) -> None:
        self.count += 1
        if len(self.examples) < 3:
            self.examples.append(record[:80])


def inverted_names(field: str, skipped: Skipped) -> Iterator[CountedName]:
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
