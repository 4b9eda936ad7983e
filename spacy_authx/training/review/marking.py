"""Change a draft's marks as a user means it: what a new mark takes, and what it leaves."""

from ...errors import AuthxError
from ...extraction.normalising.assembling import assemble_reference
from ...extraction.tagging.tagger import Tagger
from ...records.labelled import Mark
from ...records.reference import Reference
from . import person_parts
from .draft import UNKNOWN, Draft, is_field, is_name, is_person, role_of
from .person_parts import Pattern, as_read, has_both_parts, parts_of, pattern_of
from .selection import Range, after_degrees

# A reference may print several of these. Of any other field, a new mark takes the old one's place.
_SEVERAL = ("PLACE", "PUBLISHER", "URL", "ISBN")
_WANTED = {
    "YEAR": "year of four digits", "ORIGINAL_YEAR": "year of four digits",
    "DATE": "date with a year", "ACCESSED": "date with a year", "DOI": "DOI", "URL": "link",
    "ARXIV": "arXiv identifier", "ISBN": "ISBN whose check digit agrees", "PMID": "PubMed number",
}  # fmt: skip


def marked(tagger: Tagger, draft: Draft, mark: Mark) -> Draft:
    """`mark` lies on whole words."""
    if is_person(mark):
        mark = mark._replace(start=after_degrees(draft.text, mark.start, mark.end))
    words, cut = draft.words(mark), draft.over(mark.start, mark.end)
    pattern = ""
    if is_person(mark):
        same = [old for old in cut if is_person(old) and draft.words(old) == words]
        pattern = draft.pattern(same[0]) if same else as_read(tagger, draft.text, words)
    if not (new := _placed(cleared(tagger, draft, mark), mark, pattern)):
        printed, wanted = draft.printed(mark), _WANTED.get(mark.label, "name")
        raise AuthxError(f"{printed!r} holds no {wanted}, so it cannot be marked as {mark.label}.")
    return _without_rivals(new, new.over(mark.start, mark.end)[-1])


def cleared(tagger: Tagger, draft: Draft, new: Mark) -> Draft:
    """Make room for the mark. What it cuts keeps its other words, if they still make sense."""
    cut = draft.over(new.start, new.end)
    held = new._replace(label=UNKNOWN)  # so that nothing grows into the room
    result = draft.minus(cut).plus([held])
    for old in cut:
        words = draft.words(old)
        for own in ([w for w in words if w[0] < new.start], [w for w in words if w[1] > new.end]):
            if not own:
                continue
            rest = Mark(own[0][0], own[-1][1], old.label)
            pattern = pattern_of(own, draft.parts(old))
            is_kept = _is_a_name(own, pattern) if is_person(old) else _is_apart(draft, rest, new)
            if is_person(old) and not (has_both_parts(pattern) and pattern[0] in "FG"):
                pattern = as_read(tagger, draft.text, own)
            placed = _placed(result, rest, pattern) if is_kept else None
            result = placed or result.plus([rest._replace(label=UNKNOWN)])
    return result.minus([held])


def with_part(draft: Draft, part: Mark) -> Draft:
    person = _person_at(draft, part.start, part.end)
    words, own = draft.words(person), draft.words(part)
    if not set(own) <= set(words):
        raise AuthxError(f"{part.label} must lie inside one person. Mark the whole name first.")
    if own == words and part.label == "GIVEN":
        raise AuthxError("A person needs a family name, so not all of it can be GIVEN.")
    first = words.index(own[0])
    pattern = person_parts.with_part(draft.pattern(person), first, first + len(own), part.label[0])
    return _reparted(draft, person, pattern)


def swapped(draft: Draft, at: int) -> Draft:
    person = _person_at(draft, at, at + 1)
    if "G" not in (pattern := draft.pattern(person)):
        raise AuthxError("This person has no given name to swap. Mark it as GIVEN.")
    return _reparted(draft, person, person_parts.swapped(pattern))


def read_alone(draft: Draft, whole: Mark, limit: int | None = None) -> Reference:
    """The record of one mark, which can take in nothing from `limit` on."""
    # The stop after an initial belongs to it or not, as the person before shows.
    before = [own for own in draft.names if own.end <= whole.start] if is_person(whole) else []
    before = [own for own in before if role_of(own) == role_of(whole)][-1:]
    return assemble_reference(draft.text[:limit], [draft.stretch(own) for own in (*before, whole)])


def value_of(draft: Draft, field: Mark) -> str | None:
    return getattr(read_alone(draft, field, field.end), field.label.lower())


def _person_at(draft: Draft, start: int, end: int) -> Mark:
    if not (persons := list(filter(is_person, draft.over(start, end)))):
        raise AuthxError("No person is marked there. Mark the whole name first.")
    return persons[0]


def _reparted(draft: Draft, person: Mark, pattern: Pattern) -> Draft:
    return _placed(draft.minus([person]), person, pattern) or draft


def _is_a_name(words: list[Range], pattern: Pattern) -> bool:
    """A single given name is no person, and nor are bare initials."""
    return "F" in pattern or (len(words) > 1 and any(end - start > 1 for start, end in words))


def _is_apart(draft: Draft, rest: Mark, new: Mark) -> bool:
    """Whether the rest of a cut mark is a value of its own.

    If the new mark has the same label, it only corrects the old one's ends, except in "Bonn/Wien".
    """
    gap = draft.text[min(rest.end, new.end) : max(rest.start, new.start)]
    may_be_several = rest.label in _SEVERAL or is_name(rest)
    return rest.label != new.label or (may_be_several and any(sign in gap for sign in "/;,&"))


def _placed(draft: Draft, mark: Mark, pattern: Pattern) -> Draft | None:
    """With the mark as far as its span reaches. None if its words give no value."""
    if not (is_name(mark) or is_field(mark)):
        return draft.plus([mark])
    if is_person(mark) and not any(map(str.isalpha, draft.printed(mark))):
        return None
    parts = parts_of(draft.words(mark), pattern) if is_person(mark) else []
    earliest = max((own.end for own in draft.wholes if own.end <= mark.start), default=0)
    limit = min((own.start for own in draft.wholes if own.start >= mark.end), default=None)
    if not (spans := read_alone(draft.plus([mark, *parts]), mark, limit).spans):
        return None
    start, end, _ = spans[-1]
    whole = Mark(max(start, earliest), end, mark.label)
    return draft.plus(
        [whole, *(part._replace(end=min(part.end, end)) for part in parts if part.start < end)]
    )


def _without_rivals(draft: Draft, new: Mark) -> Draft:
    """What was taken for this field, and says something else, could be anything."""
    if not is_field(new) or new.label in _SEVERAL:
        return draft
    value = value_of(draft, new)
    rivals = [
        old for old in draft.marks if old.label == new.label and value_of(draft, old) != value
    ]
    return draft.minus(rivals).plus(old._replace(label=UNKNOWN) for old in rivals)
