"""One reference's labels while a user corrects them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ...extraction.normalising.heirs import repeated_words
from ...extraction.normalising.work_types import UNDIVIDED
from ...extraction.tagging import facts as f
from ...extraction.tagging.decoding import Stretch
from ...extraction.tagging.schemes import Scheme
from ...records.labelled import LabelledText, Mark
from ...records.labels import (
    ALL_LABELS,
    FIELD_LABELS,
    MINOR_ROLE_LABELS,
    NAME_LABELS,
    PART_LABELS,
    ROLE_LABELS,
)
from ...records.reference import FIELDS, Reference
from .person_parts import Pattern, as_recorded, parts_of, pattern_of
from .selection import Range, words_in

# A model that knows no roles finds persons, and accepting one says no more than that.
PERSON = "AUTHOR|EDITOR"
# These words could be anything. They are in no record, and teach nothing.
UNKNOWN = "UNKNOWN"
OTHER = "OTHER"  # what a user unmarks
_PARTS = {"F": f.FAMILY, "G": f.GIVEN, "S": f.SUFFIX}


def is_person(mark: Mark) -> bool:
    return mark.labels[0] in ROLE_LABELS


def is_repeat(mark: Mark) -> bool:
    return mark.label.startswith("REPEATED_")


def is_field(mark: Mark) -> bool:
    return mark.label in FIELD_LABELS


def is_name(mark: Mark) -> bool:
    """A person or a body."""
    return is_person(mark) or mark.label.startswith("CORPORATE")


def category_of(mark: Mark) -> str:
    """A person or body of unknown role is an author."""
    return "CORPORATE_AUTHOR" if mark.label == "CORPORATE" else mark.labels[0]


def role_of(mark: Mark) -> str:
    return category_of(mark).removeprefix("CORPORATE_").removeprefix("REPEATED_").lower()


def span_label(mark: Mark) -> str:
    """In a record, a body that is an author or an editor has no role."""
    if not is_name(mark):
        return mark.label
    role = role_of(mark).upper()
    return role if is_person(mark) or role in MINOR_ROLE_LABELS else "CORPORATE"


@dataclass(frozen=True)
class Draft:
    """A mark is a whole (a name or a field), or a part of a person (such as the family name).

    Wholes are disjoint, and reach as far as the record's spans do.
    """

    text: str
    marks: tuple[Mark, ...]
    complete: frozenset[str]

    @classmethod
    def of(cls, reference: Reference, scheme: Scheme) -> "Draft":
        """Accepting it says that it is complete in the labels that the model can find."""
        labels = {label for _, _, label in reference.spans}
        knows_roles = bool(reference.type or labels - {"AUTHOR"})
        draft = cls(reference.text, (), frozenset())
        for whole, *parts in _recorded(reference, knows_roles):
            is_sound = 0 <= whole.start < whole.end <= len(draft.text) and draft.words(whole)
            if is_sound and not draft.over(*whole[:2]):
                draft = draft.plus([whole, *parts])
        findable = scheme.span_labels | {"EDITOR"} if knows_roles else {"AUTHOR", "EDITOR"}
        if labels <= {"LABEL"} and reference.type in UNDIVIDED:
            return replace(draft, complete=frozenset(findable))  # These have no marks.
        if labels <= {"LABEL"} and scheme.knows_roles:
            return draft  # Its spans are lost, or were never found.
        return replace(draft, complete=frozenset(findable - _unplaced(reference, labels)))

    @property
    def wholes(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.label not in PART_LABELS]

    @property
    def names(self) -> list[Mark]:
        return list(filter(is_name, self.marks))

    def over(self, start: int, end: int) -> list[Mark]:
        """The wholes that reach into the range."""
        return [mark for mark in self.wholes if mark.start < end and start < mark.end]

    def parts(self, whole: Mark) -> list[Mark]:
        return [
            mark
            for mark in self.marks
            if mark.label in PART_LABELS and whole.start <= mark.start < whole.end
        ]

    def printed(self, mark: Mark) -> str:
        return self.text[mark.start : mark.end]

    def words(self, mark: Mark) -> list[Range]:
        return words_in(self.text, mark.start, mark.end)

    def pattern(self, person: Mark) -> Pattern:
        return pattern_of(self.words(person), self.parts(person))

    def stretch(self, whole: Mark) -> Stretch:
        """As the model would have given it."""
        words, of_person = self.words(whole), None
        if is_person(whole):
            pattern = self.pattern(whole) if self.parts(whole) else "F" * len(words)
            parts = [_PARTS.get(letter, f.DEGREE) for letter in pattern]
            of_person = [(*word, part) for word, part in zip(words, parts, strict=True)]
        return f.CATEGORY[category_of(whole)], words[0][0], words[-1][1], of_person, 1.0

    def plus(self, marks: Iterable[Mark]) -> "Draft":
        return replace(self, marks=tuple(sorted([*self.marks, *marks])))

    def minus(self, wholes: Iterable[Mark]) -> "Draft":
        gone = {mark for whole in wholes for mark in (whole, *self.parts(whole))}
        return replace(self, marks=tuple(mark for mark in self.marks if mark not in gone))

    def labelled(self, work_type: str | None = None) -> LabelledText:
        types = frozenset([work_type] if work_type else [])
        return LabelledText(self.text, self.marks, self.complete, types=types)

    def names_only(self) -> "Draft":
        draft = self.minus(filter(is_field, self.marks))
        return replace(draft, complete=self.complete & set(NAME_LABELS))


def _recorded(reference: Reference, knows_roles: bool) -> Iterator[list[Mark]]:
    """Each whole, with its parts after it."""
    text = reference.text
    names = {name.span: (role, name) for role, own in reference.roles() for name in own}
    for start, end, label in reference.spans:
        if label in FIELD_LABELS:
            yield [Mark(start, end, label)]
        elif (start, end) in names and (words := words_in(text, start, end)):
            role, name = names[start, end]
            if name.literal:
                yield [Mark(start, end, f"CORPORATE_{role.upper()}")]
            else:
                whole = Mark(start, end, role.upper() if knows_roles else PERSON)
                yield [whole, *parts_of(words, as_recorded(text, words, name))]
        else:
            yield [Mark(start, end, UNKNOWN)]
    for role, (start, end) in repeated_words(reference).items():
        yield [Mark(start, end, f"REPEATED_{role.upper()}")]


def _unplaced(reference: Reference, labels: set[str]) -> frozenset[str]:
    """The labels that the record's spans may lack, since it has values without them."""
    unplaced = {
        field.label
        for field in FIELDS.values()
        if field.label not in labels and getattr(reference, field.name)
    }
    # These may follow from another field, or stand before the text.
    unplaced -= {"YEAR", "DOI", "ARXIV", "LABEL"}
    if any(not name.span and not name.inherited for name in reference.all_names()):
        unplaced |= ALL_LABELS - set(FIELD_LABELS)
    return frozenset(unplaced)
