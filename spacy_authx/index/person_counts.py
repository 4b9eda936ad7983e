"""The persons and bodies of an index, counted and ranked. Of a paper's copies, one counts."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..errors import is_failure
from ..names.persons import given_names, particles_first, spelling_rank
from ..records.result import Result
from .matching.model import packaged_model
from .rows import Person
from .store.annotated import COUNTED, IS_CITATION, OWN_AUTHORS, Links
from .store.changes import Changes
from .store.clusters import settle
from .store.database import Database, scratch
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
    """With no index to keep, and the most often named first."""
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
        FROM names JOIN refs ON refs.id = ref WHERE role < 2 AND {COUNTED} ORDER BY person"""
    )
    persons = []
    for number, names in groupby(map(_Named._make, rows), attrgetter("person")):
        person = _person(sorted(names), authors)
        if link := links.persons.get(number):
            person.gnd, person.orcid, person.link_confidence = link
        persons.append(person)
    return sorted((person for person in persons if person.name), key=_place)


def _person(names: list[_Named], authors: set[tuple[int, int]]) -> Person:
    counts = Counter((own.family, own.given, own.suffix, own.literal) for own in names)
    spellings = sorted(
        counts,
        key=lambda own: (spelling_rank(own[0] or own[3], own[1], counts[own]), own),
        reverse=True,
    )
    family, given, _, literal = spellings[0]
    person = Person(PERSON.id(names[0].person), *particles_first(family, given), literal)
    person.forms = [", ".join(filter(None, spelling)) for spelling in spellings]
    person.ambiguous = not literal and given_names(given).are_initials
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


def _place(own: Person) -> tuple:
    counts = -own.papers, -own.as_author - own.as_editor, -own.mentions
    return bool(own.literal), *counts, own.family, own.given, own.forms
