"""One record for a work, of the fields that its references best support."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar

from ...extraction.normalising.work_types import UNDIVIDED
from ...names.persons import spelling_rank
from ...records.reference import FIELDS, ROLES, Name, Reference
from ...words.spelling import plain

Value = TypeVar("Value")
# They belong to one citation, and not to the work.
_OF_A_CITATION = ("locator", "label", "accessed")
_OF_THE_WORK = ("title", "original_year")
_OF_AN_EDITION = tuple(name for name in FIELDS if name not in (*_OF_A_CITATION, *_OF_THE_WORK))
PAPERS_OWN_WEIGHT = 10**12  # What a paper says of itself outvotes all who cite it.
GOOD_SHARE = 0.35
MAX_VALUES = 30  # of a field, that are searched for being the beginning of each other


def consensus_of(references: Sequence[Reference]) -> Reference:
    """The imprint is that of the most cited edition, so that no two editions are mixed."""
    references = sorted(references, key=lambda own: (-_weight(own), -len(own.text), own.text))
    work = replace(references[0], page=None, note=None, origin="list", spans=[], readings=[])
    for name in (*_OF_A_CITATION, "probability"):
        setattr(work, name, None)
    if len(references) == 1:
        return work
    year = _voted(references, "year")
    edition = [own for own in references if own.year == year] or references
    # The text of an untitled paper begins with a control character, and is not for showing.
    shown = [own for own in (*edition, *references) if own.text[:1].isprintable() and own.text]
    work.type = _voted(edition, "type")
    if work.type in UNDIVIDED:
        # A law or a case has little but its text, and the longest citation is the full one.
        shown.sort(key=lambda own: (own.type != work.type, -len(own.text)))
    printed = (shown or edition)[0]
    work.text, work.confidence = printed.text, printed.confidence
    edition = [own for own in edition if own.type in (work.type, None)]
    for names, voters in ((_OF_THE_WORK, references), (_OF_AN_EDITION, edition)):
        for name in names:
            setattr(work, name, _field(voters, name))
    if work.type in UNDIVIDED:
        work.title = printed.title or work.title
    for role in ROLES:
        setattr(work, f"{role}s", _names(references if role == "author" else edition, role))
    # One reference may take a volume's editors for its authors.
    if {name.person for name in work.authors} == {name.person for name in work.editors}:
        if sum(_weight(own) * (1 if own.authors else -1) for own in references) <= 0:
            work.authors = []
        elif not work.container:
            work.editors = []
    work.et_al = _is_cut_short(references, work.authors, "authors")
    work.editors_et_al = _is_cut_short(edition, work.editors, "editors")
    return work


def _weight(reference: Reference) -> int:
    if reference.title and not reference.text:  # Only a paper's description has no text.
        return PAPERS_OWN_WEIGHT
    return 1000 if reference.confidence is None else 100 + round(900 * reference.confidence)


def _support(
    references: Sequence[Reference],
    value_of: Callable[[Reference], Value | None],
    key_of: Callable[[Value], Hashable],
) -> tuple[Counter, dict[Hashable, list[Value]]]:
    """For each key, the weight of the references that have it, and their values."""
    support, values = Counter[Hashable](), defaultdict(list)
    for reference in references:
        if value := value_of(reference):
            support[key := key_of(value)] += _weight(reference)
            values[key].append(value)
    return support, values


def _voted(references: Sequence[Reference], name: str) -> Any:
    support, values = _support(references, lambda own: getattr(own, name), str)
    return values[support.most_common(1)[0][0]][0] if support else None


def _fullest(support: Counter) -> Hashable:
    """The longest sequence that a good share of the references have, or begin with."""
    common, total = support.most_common(MAX_VALUES), support.total()

    def rank(key: Sequence) -> tuple[int, int]:
        begun = sum(weight for other, weight in common if other[: len(key)] == key)
        return len(key) if begun > GOOD_SHARE * total else 0, support[key]

    return max((key for key, _ in common), key=rank)


def _field(references: Sequence[Reference], name: str) -> str | None:
    if not any(getattr(own, name) for own in references):
        return None
    support, values = _support(references, lambda own: getattr(own, name), _words)
    spellings = Counter(values[_fullest(support)])
    return max(spellings, key=lambda own: (not own.isupper(), spellings[own]))


def _words(value: str) -> tuple[str, ...]:
    return tuple(plain(value).split())


def _names(references: Sequence[Reference], role: str) -> list[Name]:
    names_in = attrgetter(f"{role}s")
    whole = [own for own in references if names_in(own) and not own.is_cut_short(names_in(own))]
    references = whole or references
    support, lists = _support(references, names_in, lambda names: tuple(n.person for n in names))
    if not support:
        return []
    spellings = defaultdict(list)
    for name in (name for same in lists.values() for names in same for name in names):
        spellings[name.person].append(name)
    chosen = lists[_fullest(support)][0]
    if _weight(references[0]) == PAPERS_OWN_WEIGHT:
        return chosen
    return [_best_name(spellings[name.person]) for name in chosen]


def _best_name(names: list[Name]) -> Name:
    counts = Counter(name.inverted() for name in names)
    best = max(
        names,
        key=lambda own: spelling_rank(own.family or "", own.given or "", counts[own.inverted()]),
    )
    return replace(best, inherited=False, span=None)


def _is_cut_short(references: Sequence[Reference], names: list[Name], key: str) -> bool:
    as_long = [own for own in references if names and len(getattr(own, key)) == len(names)]
    return bool(as_long) and all(own.is_cut_short(getattr(own, key)) for own in as_long)
