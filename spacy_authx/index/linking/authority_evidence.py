"""What speaks for and against a person being the one of an authority record."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import log, log1p
from typing import NamedTuple

import numpy as np

from ...names.persons import GivenNames, family_word
from ...plumbing.jit import kernel
from ...records.reference import Reference
from ..matching.model import IndexModel
from ..matching.phrases import Phrases
from ..persons.person_evidence import shared_subject
from ..persons.signatures import Signature
from ..works.form_table import FormTable
from ..works.forms import Form, form_of, numbers_in

MAX_TITLES = 30  # of each side
# Beyond this many namesakes, only those with titles are looked at, and only so many of them.
MAX_CANDIDATES = 200
YOUNGEST, OLDEST = 15, 120  # years from a birth to the first works that are cited


@dataclass(slots=True)
class Authority:
    gnd: str
    titles: list[str] = field(default_factory=list)
    active: list[int] = field(default_factory=list)  # years
    born: int | None = None
    died: int | None = None
    orcid: str | None = None


class Heading(NamedTuple):
    """One of a record's names."""

    given: GivenNames
    is_preferred: bool
    authority: Authority


class Cited(NamedTuple):
    """A person of the index."""

    given: GivenNames  # the fullest
    signatures: list[Signature]


class Candidate(NamedTuple):
    person: int
    heading: Heading
    n_fitting: int


def persons_among(signatures: Sequence[Signature]) -> list[Cited]:
    groups = defaultdict(list)
    for own in signatures:
        groups[own.block, own.occurrences[0].person].append(own)
    return [
        Cited(max((own.given for own in group), key=_fullness), group) for group in groups.values()
    ]


def _fullness(given: GivenNames) -> tuple:
    return len(given.first) > 1, len(given.parts), len("".join(given.parts)), given


def candidates_for(
    persons: Sequence[Cited], headings: Mapping[int, list[Heading]]
) -> list[Candidate]:
    """`headings` are by block."""
    by_first: dict[tuple[int, str], list[Heading]] = defaultdict(list)
    for block, own in headings.items():
        for heading in own:
            by_first[block, heading.given.first].append(heading)
    fitting: dict[tuple[int, GivenNames], tuple[list[Heading], int]] = {}
    candidates = []
    for n, (given, signatures) in enumerate(persons):
        block = signatures[0].block
        if (block, given) not in fitting:
            firsts = {given.first, given.first[:1], "".join(given.parts)}
            whole = [own for first in sorted(firsts) for own in by_first.get((block, first), ())]
            near = whole if len(given.first) > 1 else headings.get(block, [])
            fitting[block, given] = _fitting(given, near)
        chosen, n_fitting = fitting[block, given]
        candidates += [Candidate(n, heading, n_fitting) for heading in chosen]
    return candidates


def _fitting(given: GivenNames, headings: list[Heading]) -> tuple[list[Heading], int]:
    """The best name of each record that has a fitting one, and how many records have."""
    best: dict[str, Heading] = {}
    for own in sorted(headings, key=lambda own: (own.is_preferred, _fullness(own.given))):
        # "Ost, U." is a variant of Uta Ost, and so says nothing for Uwe.
        if own.given.fit(given) and (own.is_preferred or len(own.given.first) > 1):
            best[own.authority.gnd] = own
    ranked = sorted(best.values(), key=lambda own: (-len(own.authority.titles), own.authority.gnd))
    return ranked[:MAX_CANDIDATES], len(ranked)


def evidence_on(
    candidates: Sequence[Candidate],
    persons: Sequence[Cited],
    forms: Mapping[int, Form],
    model: IndexModel,
) -> np.ndarray:
    families = [family_word(own.signatures[0].occurrences[0].family) or "0" for own in persons]
    firsts = [own.given.first or "0" for own in persons]
    family_rarities = model.rarities["families"].of(Phrases.of(families).hashes).tolist()
    given_rarities = model.rarities["givens"].of(Phrases.of(firsts).hashes).tolist()
    years = [_years_of(own, forms) for own in persons]
    # The GND has many namesakes of other centuries, who are no rivals.
    n_untimely = Counter(n for n, own, _ in candidates if _is_untimely(years[n], own.authority))
    rows = [
        [
            *_of_names(persons[n].given, heading, family_rarities[n], given_rarities[n]),
            *_of_years(years[n], heading.authority),
            log(max(n_fitting - n_untimely[n], 1)) / 2,
            log(min(len(persons[n].signatures), 20)) / 2,
            not heading.authority.titles,
            log1p(min(len(heading.authority.titles), 10)) / 2,
        ]
        for n, heading, n_fitting in candidates
    ]
    return np.column_stack([np.array(rows, float), _of_titles(candidates, persons, forms, model)])


def _years_of(person: Cited, forms: Mapping[int, Form]) -> list[int]:
    dated = numbers_in([forms[own.form] for own in person.signatures])
    return sorted(filter(None, (int(own["original_year"] or own["year"]) for own in dated)))


def _is_untimely(years: list[int], authority: Authority) -> bool:
    if not years or authority.born is None:
        return False
    return not YOUNGEST <= years[len(years) // 10] - authority.born <= OLDEST


def _of_names(given: GivenNames, heading: Heading, family: float, first: float) -> list[float]:
    theirs = heading.given
    is_whole = min(len(given.first), len(theirs.first)) > 1
    extra = len(given.parts) - len(theirs.parts)
    return [
        is_whole,
        (family - 9) / 3,
        (first - 7) / 3 * is_whole,
        min(len(given.parts), len(theirs.parts)) > 1,
        extra > 0,
        extra < 0,
        extra != 0 and (given.is_compound or theirs.is_compound),
        not heading.is_preferred or len(theirs.first) < 2,
    ]


def _of_years(years: list[int], authority: Authority) -> list[float]:
    """A work may be printed long after its author's death, but never before their youth."""
    born, died, active = authority.born, authority.died, authority.active
    if not years:
        return [0] * 8
    early, middle = years[len(years) // 10], years[len(years) // 2]
    before = max(min(active) - middle, 0) if active else 0
    after = max(middle - max(active), 0) if active else 0
    age = early - born if born is not None else 45
    end = died if died is not None else born + 85 if born is not None else early
    return [
        bool(active),
        log1p(min(before, 100)) / 3,
        log1p(min(after, 100)) / 3,
        born is not None,
        _within(28 - age, 0, 20) / 5,
        _within(age - 60, 0, 40) / 40,
        log1p(_within(early - end, 0, 300)) / 3,
        _within(1990 - middle, 0, 60) / 60,
    ]


def _within(value: int, least: int, most: int) -> int:
    return min(max(value, least), most)


def _of_titles(
    candidates: Sequence[Candidate],
    persons: Sequence[Cited],
    forms: Mapping[int, Form],
    model: IndexModel,
) -> np.ndarray:
    """Each of the person's works against each title of the record."""
    titled: list[Form] = []
    places: dict[int | str, tuple[int, int]] = {}
    for n, (_, _, authority), _ in candidates:
        if n not in places:
            places[n] = len(titled), min(len(persons[n].signatures), MAX_TITLES)
            titled += [forms[own.form] for own in persons[n].signatures[:MAX_TITLES]]
        if authority.gnd not in places:
            places[authority.gnd] = len(titled), min(len(authority.titles), MAX_TITLES)
            titled += [form_of(Reference("", title=own)) for own in authority.titles[:MAX_TITLES]]
    bounds = [(*places[own.person], *places[own.heading.authority.gnd]) for own in candidates]
    evidence = np.zeros((len(candidates), 4))
    _closest(FormTable.of(titled, model), np.array(bounds), evidence)
    return evidence


@kernel
def _closest(table: FormTable, bounds: np.ndarray, evidence: np.ndarray) -> None:
    for n in range(len(bounds)):
        first_work, n_works, first_title, n_titles = bounds[n]
        out = evidence[n]
        for work in range(first_work, first_work + n_works):
            for title in range(first_title, first_title + n_titles):
                cosine, rarest, total = shared_subject(table, title, work)
                out[0], out[1] = max(out[0], np.sqrt(cosine)), max(out[1], cosine**2)
                out[2], out[3] = max(out[2], rarest / 10), max(out[3], min(total, 20) / 10)
