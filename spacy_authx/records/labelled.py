"""Labels on a reference's characters: the one form that every labelled corpus is read into."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from .labels import ALL_LABELS, PART_LABELS, ROLE_LABELS

_KNOWN = ALL_LABELS | {
    *PART_LABELS, "OTHER", "UNKNOWN",
    *(form.format(role) for role in ROLE_LABELS for form in ("{}S", "CORPORATE_{}", "REPEATED_{}")),
}  # fmt: skip
_WORDS = re.compile(r"\w(?:.*\w)?", re.DOTALL)


class Mark(NamedTuple):
    """A labelled stretch of text.

    AUTHOR and EDITOR mark one person, with FAMILY, GIVEN and SUFFIX inside where those are known.
    CORPORATE marks one body in either role, CORPORATE_AUTHOR and CORPORATE_EDITOR one whose role
    is known. AUTHORS and EDITORS mark a list of names that is not split. OTHER marks what is
    no name, and no field that its corpus marks. Alternatives are joined by a bar, as in
    "TITLE|CONTAINER", and UNKNOWN allows all. REPEATED_AUTHOR and REPEATED_EDITOR mark "ders." and
    the like. TRANSLATOR and CONTAINER_AUTHOR have the same forms as AUTHOR.
    """

    start: int
    end: int
    label: str

    @property
    def labels(self) -> list[str]:
        """The alternatives."""
        return self.label.split("|")

    @property
    def is_known(self) -> bool:
        return _KNOWN.issuperset(self.labels)


@dataclass(frozen=True, slots=True)
class LabelledText:
    """One reference with full, partial or no labels."""

    text: str
    marks: tuple[Mark, ...] = ()
    # The labels whose every occurrence is marked. Unmarked words may have any of the others.
    complete: frozenset[str] = frozenset()
    weight: float = 1.0  # of its labels in the loss
    types: frozenset[str] = frozenset()  # those that the work may have, if any is known
    continues: bool = False  # It follows the text before it in one list of references.

    @property
    def is_labelled(self) -> bool:
        return bool(self.marks or self.complete)


def name_parts(
    text: str, start: int, end: int, given: str | None, suffix: str | None = None
) -> list[Mark]:
    """The parts of the person printed there. All but given name and suffix is family name."""
    printed, marks = text[start:end], []
    for label, part in (("GIVEN", given), ("SUFFIX", suffix)):
        pattern = rf"(?<![^\W\d_]){re.escape(part or '')}(?![a-z])"
        if part and (places := list(re.finditer(pattern, printed))):
            place = places[-1] if "," in printed else places[0]
            marks.append(Mark(start + place.start(), start + place.end(), label))
    edges = [start, *(edge for mark in sorted(marks) for edge in mark[:2]), end]
    for first, last in zip(edges[::2], edges[1::2], strict=True):
        if words := _WORDS.search(text, first, last):
            marks.append(Mark(*words.span(), "FAMILY"))
    return marks
