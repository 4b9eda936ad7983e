"""One reference's labels while a user corrects them."""

from dataclasses import dataclass, replace

from ...errors import AuthxError
from ...extraction.tagging.schemes import Scheme
from ...records.labelled import LabelledText, Mark, name_parts
from ...records.labels import NAME_LABELS, PART_LABELS
from ...records.reference import Reference

# A model that knows no roles finds persons, and accepting one says no more than that.
PERSON = "AUTHOR|EDITOR"


@dataclass(frozen=True)
class Draft:
    text: str
    marks: tuple[Mark, ...]
    complete: frozenset[str]

    @classmethod
    def of(cls, reading: Reference, scheme: Scheme) -> "Draft":
        """Accepting it says that it is complete in the labels that the model can find."""
        marks = [
            Mark(start, end, label if scheme.knows_roles else PERSON)
            for start, end, label in reading.spans
        ]
        for name in reading.all_names():
            if name.family and name.span:
                marks += name_parts(reading.text, *name.span, name.given, name.suffix)
        return cls(reading.text, tuple(marks), scheme.span_labels | {"EDITOR"})

    @property
    def wholes(self) -> list[Mark]:
        return sorted(mark for mark in self.marks if mark.label not in PART_LABELS)

    @property
    def names(self) -> list[Mark]:
        return [mark for mark in self.wholes if mark.labels[0] in NAME_LABELS]

    def part(self, name: Mark, label: str) -> str:
        return " ".join(
            self.text[a:b]
            for a, b, own in sorted(self.marks)
            if own == label and name.start <= a < name.end
        )

    def labelled(self) -> LabelledText:
        return LabelledText(self.text, tuple(sorted(self.marks)), self.complete)

    def names_only(self) -> "Draft":
        kept = tuple(
            mark for mark in self.marks if mark.labels[0] in (*NAME_LABELS, *PART_LABELS, "UNKNOWN")
        )
        return Draft(self.text, kept, self.complete & set(NAME_LABELS))

    def without(self, start: int, end: int) -> "Draft":
        """Take away every name and field that reaches into the range."""
        gone = [mark for mark in self.wholes if mark.start < end and start < mark.end]
        kept = tuple(m for m in self.marks if not any(g.start <= m.start < g.end for g in gone))
        # What is left of a field could be any field now.
        cut = any(mark.labels[0] not in NAME_LABELS for mark in gone)
        draft = replace(self, marks=kept)
        return draft.names_only() if cut else draft

    def relabelled(self, name: Mark, label: str) -> "Draft":
        parts = [
            m for m in self.marks if m.label in PART_LABELS and name.start <= m.start < name.end
        ]
        marks = [name._replace(label=label), *(parts if label in ("AUTHOR", "EDITOR") else ())]
        return self.without(name.start, name.end)._with(marks)

    def swapped(self, name: Mark) -> "Draft":
        other = {"FAMILY": "GIVEN", "GIVEN": "FAMILY"}
        marks = (
            m._replace(label=other.get(m.label, m.label)) if name.start <= m.start < name.end else m
            for m in self.marks
        )
        return replace(self, marks=tuple(marks))

    def with_name(self, printed: str, given: str, label: str) -> "Draft":
        """Mark the first occurrence that is not just that name already."""
        if not printed or printed not in self.text or given not in printed:
            raise AuthxError("Type it exactly as it is printed.")
        start = self.text.find(printed)
        if (
            Mark(start, start + len(printed), label) in self.marks
            and printed in self.text[start + 1 :]
        ):
            start = self.text.find(printed, start + 1)
        end = start + len(printed)
        parts = name_parts(self.text, start, end, given) if label != "CORPORATE" else []
        return self.without(start, end)._with([Mark(start, end, label), *parts])

    def _with(self, marks: list[Mark]) -> "Draft":
        return replace(self, marks=(*self.marks, *marks))
