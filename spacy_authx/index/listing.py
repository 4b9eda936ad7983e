"""An index in brief: what the page needs to search, count and rank it in the browser."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import Status
from ..records.jsonl import from_record
from .person_counts import named_persons
from .store.annotated import IS_AUTHOR_OR_EDITOR, Links, sources_of
from .store.changes import head_of_result
from .store.corrected import LATEST
from .store.database import Database, among, column
from .store.ids import PERSON, REFERENCE, WORK


class ListedReference(NamedTuple):
    id: str
    text: str
    confidence: float | None
    work: str
    persons: list[str]  # its authors and editors
    mentions: int
    correction: int  # the number of its last, or 0
    inherited: str  # the names that "ders." or a dash stands for


@dataclass(slots=True)
class ListedPaper:
    id: int
    source: str
    status: Status
    message: str | None
    unread_pages: list[int]
    also: list[str] = field(default_factory=list)  # other names of the same bytes
    copy_of: int | None = None  # the paper that is counted in its place
    work: str | None = None
    title: str | None = None
    year: str | None = None
    authors: list[str] = field(default_factory=list)
    references: list[ListedReference] = field(default_factory=list)
    rejected: list[tuple[int, str]] = field(default_factory=list)  # the correction, and the text


@dataclass(slots=True)
class ListedPerson:
    id: str
    name: str
    forms: list[str]
    is_body: bool
    gnd: str | None
    orcid: str | None


def listed_papers(
    database: Database, files: Collection[int] | None = None
) -> Iterator[ListedPaper]:
    """In the order in which they were added."""
    steps, rejected = _corrections(database)
    query = f"SELECT id, counted_as FROM files WHERE {among('id', files)} ORDER BY id"
    for file, counted_as in database.execute(query):
        sources = sources_of(database, file)
        head = head_of_result(database, file)
        paper = ListedPaper(file, sources[0], head.status, head.message, head.unread_pages)
        paper.also, paper.rejected = sources[1:], rejected[file]
        paper.copy_of = None if counted_as == file else counted_as
        _add_references(database, paper, steps)
        yield paper


def listed_persons(
    database: Database, persons: Collection[int] | None = None
) -> Iterator[ListedPerson]:
    for own in named_persons(database, Links(database, persons=persons), persons):
        yield ListedPerson(own.id, own.name, own.forms, bool(own.literal), own.gnd, own.orcid)


def persons_of(database: Database, files: Collection[int]) -> list[int]:
    query = "SELECT DISTINCT person FROM names JOIN refs ON refs.id = ref"
    return column(database, f"{query} WHERE {among('file', files)}")


def _corrections(database: Database) -> tuple[dict[int, int], dict[int, list[tuple[int, str]]]]:
    """The last correction of each reference, and each file's rejected ones."""
    rejected = defaultdict(list)
    gone = f"FROM ({LATEST}) WHERE length(labels) AND ref NOT IN (SELECT id FROM refs)"
    for file, step, labels in database.execute(f"SELECT file, step, labels {gone} ORDER BY step"):
        rejected[file].append((step, json.loads(labels)["text"]))
    return dict(database.execute(f"SELECT ref, step FROM ({LATEST})")), rejected


def _add_references(database: Database, paper: ListedPaper, steps: dict[int, int]) -> None:
    """Building each `Reference` would take three times as long as reading its JSON."""
    persons: dict[int, dict[str, None]] = defaultdict(dict)
    query = f"""SELECT ref, person FROM refs JOIN names ON ref = refs.id
        WHERE file = ? AND {IS_AUTHOR_OR_EDITOR} ORDER BY names.id"""
    for ref, person in database.execute(query, (paper.id,)):
        persons[ref][PERSON.id(person)] = None
    query = """SELECT id, position, work, mentions, json FROM refs JOIN records ON ref = id
        WHERE file = ? ORDER BY position"""
    for ref, position, work, mentions, content in database.execute(query, (paper.id,)):
        record = json.loads(content)
        if position == 0:  # the paper itself
            paper.work, paper.authors = WORK.id(work), list(persons[ref])
            paper.title, paper.year = record.get("title"), record.get("year")
            continue
        facts = record["text"], record.get("confidence"), WORK.id(work), list(persons[ref])
        inherited = _inherited(record) if b'"inherited"' in content else ""
        paper.references.append(
            ListedReference(REFERENCE.id(ref), *facts, mentions, steps.get(ref, 0), inherited)
        )


def _inherited(record: dict[str, Any]) -> str:
    names = (name for name in from_record(record).all_names() if name.inherited)
    return "; ".join(dict.fromkeys(name.inverted() for name in names))
