"""The persons and bodies of an index, counted and ranked. Of a paper's copies, one counts."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ..errors import is_failure
from ..names.persons import given_names, particles_first, spelling_rank
from ..records.result import Result
from .matching.model import packaged_model
from .rows import Person
from .store.annotated import COUNTED, IS_AUTHOR_OR_EDITOR, IS_CITATION, OWN_AUTHORS, Links
from .store.changes import Changes
from .store.clusters import settle
from .store.database import Database, among, scratch
from .store.ids import PERSON


class _Named(NamedTuple):
    person: int
    ref: int
    is_editor: int
    file: int
    work: int
    mentions: int
    is_citation: int
    family: str
    given: str
    suffix: str
    literal: str


def cited_persons(results: Iterable[Result]) -> list[Person]:
    """The persons that results cite, by way of a temporary index. The most named come first."""
    with scratch() as database:
        changes = Changes(database, packaged_model())
        for result in results:
            if not is_failure(result.status):
                changes.add(result)
        settle(changes)
        cited = [own for own in persons_in(database, Links(database)) if own.papers]
    return sorted(cited, key=lambda own: (bool(own.literal), -own.as_author - own.as_editor))


def persons_in(database: Database, links: Links) -> list[Person]:
    """The authors and editors. Persons come before bodies."""
    authors = set(database.execute(OWN_AUTHORS))
    rows = database.execute(
        f"""SELECT person, ref, role, file, work, mentions, {IS_CITATION},
            family, given, suffix, literal
        FROM names JOIN refs ON refs.id = ref
        WHERE {IS_AUTHOR_OR_EDITOR} AND {COUNTED} ORDER BY person"""
    )
    persons = []
    for number, names in groupby(map(_Named._make, rows), attrgetter("person")):
        own = sorted(names)
        counts = Counter((name.family, name.given, name.suffix, name.literal) for name in own)
        persons.append(_counted(_spelled(number, counts, links), own, authors))
    return sorted((person for person in persons if person.name), key=_sort_key)


def named_persons(
    database: Database, links: Links, only: Collection[int] | None = None
) -> Iterator[Person]:
    """The same persons in no order and without their counts, which is much quicker."""
    rows = database.execute(
        f"""SELECT person, family, given, suffix, literal FROM names JOIN refs ON refs.id = ref
        WHERE {IS_AUTHOR_OR_EDITOR} AND {COUNTED} AND {among("person", only)} ORDER BY person"""
    )
    for number, names in groupby(rows, itemgetter(0)):
        if (person := _spelled(number, Counter(row[1:] for row in names), links)).name:
            yield person


def _spelled(number: int, counts: Counter[tuple[str, str, str, str]], links: Links) -> Person:
    """A person under the best of their spellings, and not yet counted."""

    def rank(spelling: tuple[str, str, str, str]) -> tuple:
        family, given, _, literal = spelling
        return spelling_rank(family or literal, given, counts[spelling]), spelling

    spellings = sorted(counts, key=rank, reverse=True)
    family, given, _, literal = spellings[0]
    person = Person(PERSON.id(number), *particles_first(family, given), literal)
    person.forms = [", ".join(filter(None, spelling)) for spelling in spellings]
    person.ambiguous = not literal and given_names(given).are_initials
    if link := links.persons.get(number):
        person.gnd, person.orcid, person.link_confidence = link
    return person


def _counted(person: Person, names: list[_Named], authors: set[tuple[int, int]]) -> Person:
    person.works = len({own.work for own in names})
    # One who both wrote a chapter and edited its book counts once, as its author.
    citations = {own.ref: own for own in reversed(names) if own.is_citation}.values()
    person.papers = len({own.file for own in citations})
    for own in citations:
        person.as_author += not own.is_editor
        person.as_editor += own.is_editor
        person.mentions += own.mentions
        person.self_citations += (own.file, own.person) in authors
    return person


def _sort_key(own: Person) -> tuple:
    counts = -own.papers, -own.as_author - own.as_editor, -own.mentions
    return bool(own.literal), *counts, own.family, own.given, own.forms
