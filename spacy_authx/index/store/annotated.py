"""References as they were added, with the ids and links that the index has given them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ...plumbing.plain_text import printable
from ...records.paper import Paper
from ...records.reference import Reference
from ...records.result import Result
from ..rows import Member
from .changes import decode_record, unpack_result
from .database import Database, among, column
from .ids import PERSON, REFERENCE, WORK, Named
from .papers import UNTITLED

# Of the copies of a paper, only one counts.
COUNTED = "refs.file IN (SELECT counted_as FROM files)"
# A paper that cites itself has had its cover sheet taken for a reference.
IS_CITATION = "refs.work != (SELECT work FROM refs own WHERE own.file = refs.file AND position = 0)"
IS_AUTHOR_OR_EDITOR = "names.role < 2"  # the first two of `ROLES`
OWN_AUTHORS = """SELECT file, person FROM files JOIN refs ON file = files.id AND position = 0
    JOIN names ON ref = refs.id WHERE counted_as = files.id"""


class Link(NamedTuple):
    id: str | None  # of the record, or in the GND
    other_id: str | None  # the record's DOI, or the ORCID
    confidence: float


class Links:
    """Links are stored for references and names. A work or person gets the best-supported one."""

    def __init__(
        self,
        database: Database,
        works: Collection[int] | None = None,
        persons: Collection[int] | None = None,
    ) -> None:
        """Of these works and persons, or else of all."""
        self._database, self._works, self._persons = database, works, persons

    @classmethod
    def of_refs(cls, database: Database, refs: Collection[int]) -> "Links":
        works = column(database, f"SELECT DISTINCT work FROM refs WHERE {among('id', refs)}")
        persons = column(database, f"SELECT DISTINCT person FROM names WHERE {among('ref', refs)}")
        return cls(database, works, persons)

    @cached_property
    def records(self) -> dict[int, Link]:
        tables = f"record_links JOIN refs ON id = ref WHERE {among('work', self._works)}"
        return self._best("work, 0 AS is_stated, record, doi", tables)

    @cached_property
    def persons(self) -> dict[int, Link]:
        tables = f"name_links JOIN names ON id = name WHERE {among('person', self._persons)}"
        return self._best("person, is_stated, gnd, orcid", tables)

    def _best(self, columns: str, tables: str) -> dict[int, Link]:
        rows = self._database.execute(f"SELECT {columns}, confidence FROM {tables} ORDER BY 1, 5")
        return {owner: _chosen(own) for owner, own in groupby(rows, itemgetter(0))}


def _chosen(rows: Iterable[tuple]) -> Link:
    links = [(is_stated, Link(*link)) for _, is_stated, *link in rows]
    support: dict[str | None, float] = defaultdict(float)
    for _, link in links:
        support[link.id] += link.confidence

    def rank(is_stated: bool, link: Link) -> tuple:
        return bool(link.id), is_stated, support[link.id], link.confidence, link.id or ""

    _, best = max(links, key=lambda own: rank(*own))
    other_id = max(own.other_id or "" for _, own in links if own.id in (best.id, None))
    return Link(best.id, other_id or None, round(best.confidence, 3))


def annotated(
    database: Database, links: Links, condition: str, *parameters: object
) -> Iterator[Reference]:
    """The references that the rest of a query on `refs` selects."""
    names = "SELECT person FROM names WHERE ref = ? ORDER BY id"
    query = f"SELECT id, work, json FROM refs JOIN records ON ref = id {condition}"
    for ref, work, content in database.execute(query, parameters):
        reference = decode_record(content)
        reference.work = WORK.id(work)
        if link := links.records.get(work):
            reference.record, reference.link_confidence = link.id, link.confidence
        for name, person in zip(reference.all_names(), column(database, names, ref), strict=True):
            name.person = PERSON.id(person)
            if link := links.persons.get(person):
                name.gnd, name.orcid, name.link_confidence = link
        yield reference


def results_in(database: Database) -> Iterator[Result]:
    """One for each paper, in the order in which they were added."""
    links = Links(database)
    for file in column(database, "SELECT id FROM files WHERE counted_as = id ORDER BY id"):
        yield result_of_file(database, links, file)


def results_with(database: Database, refs: Collection[int]) -> Iterator[Result]:
    """The papers that have these references, without their others."""
    links = Links(database)
    query = f"SELECT file, position FROM refs WHERE position AND {among('id', refs)} ORDER BY 1, 2"
    for file, rows in groupby(database.execute(query), itemgetter(0)):
        positions = [position for _, position in rows]
        result = result_of_file(database, links, file, [0, *positions])
        numbers: dict[int | None, int] = {position - 1: n for n, position in enumerate(positions)}
        result.mentions = [own for own in result.mentions if own.reference in numbers]
        for mention in result.mentions:
            mention.reference = numbers[mention.reference]
        yield result


def result_of_file(
    database: Database, links: Links, file: int, positions: Collection[int] | None = None
) -> Result:
    condition = f"WHERE file = ? AND {among('position', positions)} ORDER BY position"
    own, *references = annotated(database, links, condition, file)
    result = unpack_result(database, file)
    if (source := sources_of(database, file)[0]) != printable(result.source):
        result.source, result.folder = source, None
    result.paper, result.references = Paper.of(own), references
    # A note's full citation is the reference itself, and goes when that is rejected.
    result.mentions = [m for m in result.mentions if not (m.full and m.reference is None)]
    return result


def members_of(database: Database, named: Named) -> Iterator[Member]:
    """The references to a work, or those that name a person."""
    kind = named.kind
    chosen = f"SELECT {kind.ref} FROM {kind.table} WHERE {kind.name} = ?"
    condition = f"WHERE refs.id IN ({chosen}) ORDER BY work, refs.id"
    rows = database.execute(f"SELECT id, file, position FROM refs {condition}", (named.current,))
    references = annotated(database, Links(database), condition, named.current)
    for (ref, file, position), reference in zip(rows, references, strict=True):
        source = sources_of(database, file)[0]
        if reference.text.startswith(UNTITLED):
            reference.text = source
        yield Member(REFERENCE.id(ref), source, position, reference)


def sources_of(database: Database, file: int) -> list[str]:
    """The names under which it was added. The first is the one that is shown."""
    return column(database, "SELECT source FROM sources WHERE file = ? ORDER BY rowid", file)
