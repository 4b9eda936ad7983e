"""The ranked tables of `authors` and of an index, in their own few formats."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ..errors import AuthxError
from ..index.rows import CitingPaper, Member, Person, Work
from ..plumbing.json_text import json_line
from ..plumbing.plain_text import printable
from ..records.reference import Name, Reference
from .csv import write_table

Columns = dict[str, Callable[[Any], Any]]
_SEPARATORS = {"csv": ";", "csv-comma": ","}
_BY_SUFFIX = {"": "csv", ".csv": "csv", ".jsonl": "jsonl", ".txt": "table"}


def choose_ranking_format(name: str | None, path: Path | None, default: str) -> str:
    if not name and path:
        name = _BY_SUFFIX.get(path.suffix.lower(), path.suffix)
    name = (name or default).lower()
    if name not in (*_SEPARATORS, "jsonl", "table"):
        raise AuthxError(
            f"This table cannot be written as {name}. Choose csv, csv-comma, jsonl or table."
        )
    return name


class Ranking(NamedTuple):
    columns: Columns
    header: str  # for people
    line: Callable[[Any], str]

    def write(self, rows: Iterable, format: str, stream: BinaryIO) -> None:
        if format == "table":
            stream.write(f"{self.header}\n".encode())
            stream.writelines(f"{printable(self.line(row))}\n".encode() for row in rows)
            return
        values = ([value_of(row) for value_of in self.columns.values()] for row in rows)
        if format == "jsonl":
            stream.writelines(
                json_line(dict(zip(self.columns, row, strict=True))) for row in values
            )
        else:
            cells = ([_cell(value) for value in row] for row in values)
            write_table(self.columns, cells, stream, _SEPARATORS[format])


def _cell(value: Any) -> Any:
    return "; ".join(value) if isinstance(value, list) else value


def _columns(names: str, within: str = "") -> Columns:
    """A column for each of these attributes of a row, or of the row's attribute `within`."""
    return {name: attrgetter(f"{within}.{name}" if within else name) for name in names.split()}


def _names(path: str) -> Callable[[Any], list[str]]:
    return lambda row: list(map(Name.inverted, attrgetter(path)(row)))


def _cited(reference: Reference) -> str:
    names = reference.authors or reference.editors
    who = "; ".join(map(Name.inverted, names[:3])) + " et al." * (len(names) > 3)
    head = " ".join(filter(None, (who, reference.year and f"({reference.year})")))
    what = reference.title or reference.container
    return ": ".join(filter(None, (head, what))) if what else reference.text


def _counts(row: Work | Person) -> str:
    return f"{row.id:8} {row.papers:6}  {row.mentions:8}  {row.self_citations:4}"


def _name(person: Person) -> str:
    return person.name + " (ambiguous)" * person.ambiguous + " (body)" * bool(person.literal)


def _paper_line(paper: CitingPaper) -> str:
    what = _cited(paper.work.reference)
    source = "" if what == paper.source else f"  [{paper.source}]"
    return f"{_counts(paper.work)}  {len(paper.citations):5}  {what}{source}"


def _member_text(member: Member) -> str:
    """Number 0 is the paper itself, which has no printed reference."""
    return member.reference.text if member.number else _cited(member.reference)


def _member_line(member: Member) -> str:
    place = f"{member.source}, no. {member.number}" if member.number else f"{member.source} itself"
    return f"{member.id:8} {member.reference.work:8} {_member_text(member)}  [{place}]"


_COUNTS, _HEADER = "papers mentions self_citations", "Id       Papers  Mentions  Self"
_CITED = "family given as_author as_editor papers ambiguous forms literal"
_FIELDS = "year title container type volume issue pages publisher place doi record link_confidence"

AUTHORS = Ranking(
    _columns(_CITED),
    "Author  Editor  Papers  Name",
    lambda row: f"{row.as_author:6}  {row.as_editor:6}  {row.papers:6}  {_name(row)}",
)
PERSONS = Ranking(
    _columns(f"id family given literal {_COUNTS} as_author as_editor works ambiguous")
    | _columns("gnd orcid link_confidence forms"),
    f"{_HEADER}  Cited  Name",
    lambda row: f"{_counts(row)}  {row.as_author + row.as_editor:5}  {_name(row)}",
)
WORKS = Ranking(
    _columns(f"id {_COUNTS}")
    | {role: _names(f"reference.{role}") for role in ("authors", "editors")}
    | _columns(f"{_FIELDS} text", within="reference"),
    f"{_HEADER}  Work",
    lambda row: f"{_counts(row)}  {_cited(row.reference)}",
)
PAPERS = Ranking(
    _columns("id", within="work")
    | _columns("source")
    | _columns(_COUNTS, within="work")
    | {
        "cites": lambda row: len(row.citations),
        "cites_own": lambda row: sum(cited.is_self_citation for cited in row.citations),
        "authors": _names("work.reference.authors"),
    }
    | _columns("year title doi record", within="work.reference")
    | _columns("copies"),
    f"{_HEADER}  Cites  Paper",
    _paper_line,
)
MEMBERS = Ranking(
    _columns("id source number")
    | _columns("work page", within="reference")
    | {"text": _member_text},
    "Id       Work     Reference",
    _member_line,
)
