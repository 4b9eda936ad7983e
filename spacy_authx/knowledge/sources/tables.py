"""Lists of names and catalogue exports, as TSV or CSV, in the ways that spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ...errors import ReadError
from .names import Entry, Skipped, inverted_names

_HEADERS = {
    "family": r"(family|last|sur|nach|familien|zu)(name|names|namen)?",
    "given": r"(given|first|fore|vor|ruf)(name|names|namen)?",
    "count": r"count|n|freq|frequency|anzahl|häufigkeit|haeufigkeit",
    "persons": r"(dc|dcterms|main|first|added|haupt|weitere)?(creator|contributor|author|editor"
    r"|autor|verfasser|herausgeber|person)+(s|en|in|innen|str|names?|fullnames)?(de|en\w*)?|(full)?name[ns]?",
}
_SEPARATORS = "\t;,|"
_COUNT = re.compile(r"(\d{1,3}(?:[., '\xa0\u202f]\d{3})+|\d{1,15})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE]\+?0?\d")
_TOTAL = re.compile(r"total|sum|summe|gesamt\w*", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '’‐\u0300-\u036f\xa0-]|\.(?![a-z]))*")
_INVERTED = re.compile(rf"{_NAME.pattern}, ?{_NAME.pattern}(?:[,;(\[].*)?")
HEADER_ROWS = 30


class Columns(NamedTuple):
    family: int | None = None
    given: int | None = None
    counts: int | None = None
    persons: tuple[int, ...] = ()


def read_table(text: str, skipped: Skipped) -> Iterator[Entry]:
    lines = io.StringIO(text.replace("\0", ""), newline=None)
    top = list(islice(filter(str.strip, lines), HEADER_ROWS))
    separator, columns, first = _layout(top)
    header = next(_rows(top[first - 1 : first], separator, skipped), None)
    for row in _rows(chain(top[first:], lines), separator, skipped):
        # Lists that were joined end to end repeat their header.
        if not any(row) or row == header or row[0].startswith("#"):
            continue
        cells: dict[int | None, str] = dict(enumerate(row))
        count = _count(cells.get(columns.counts) or "1")
        if count is None or (columns.given is not None and columns.given not in cells):
            skipped.add(separator.join(row))
        elif columns.given is None:
            for column in columns.persons:
                for family, given, _ in inverted_names(cells.get(column, ""), skipped):
                    yield family, given, count
        elif cells[columns.given] or not _TOTAL.fullmatch(cells.get(columns.family, "")):
            yield cells.get(columns.family, ""), cells[columns.given], count


def _count(cell: str) -> int | None:
    if found := _COUNT.fullmatch(cell):
        return int(re.sub(r"\D", "", found[1]))
    return round(float(cell.replace(",", "."))) if _EXPONENT.fullmatch(cell) else None


def _rows(lines: Iterable[str], separator: str, skipped: Skipped) -> Iterator[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    if separator == "\t":  # Quotes are ordinary characters here, so a stray one swallows nothing.
        rows = csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    while True:
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            skipped.add(str(error))
            continue
        yield [(cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell).strip() for cell in row]


def _columns(row: list[str]) -> Columns | None:
    """What a row says if it is a header."""
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in row]
    found = {
        kind: [n for n, name in enumerate(names) if re.fullmatch(pattern, name)]
        for kind, pattern in _HEADERS.items()
    }
    count = found["count"][0] if found["count"] else None
    if found["given"] and (families := found["family"] or found["persons"]):
        return Columns(families[0], found["given"][0], count)
    if found["count"] and bool(found["family"]) != bool(found["given"]) and not found["persons"]:
        raise ReadError("unreadable", 'Its header needs both a "family" and a "given" column.')
    return Columns(counts=count, persons=tuple(found["persons"])) if found["persons"] else None


def _layout(top: list[str]) -> tuple[str, Columns, int]:
    """The separator, the columns, and the first line of data."""
    tables = {mark: list(_rows(top, mark, Skipped())) for mark in _SEPARATORS}
    for number, line in enumerate(top):
        for mark in sorted(_SEPARATORS, key=lambda mark: -line.count(mark)):
            row = next(_rows([line], mark, Skipped()), [])
            if columns := _columns(row):
                return mark, columns, number + 1
    # Without a header: family, given and perhaps count, or "Family, Given" in one column.
    for mark, rows in tables.items():
        rows = [row for row in rows if any(row)]
        pairs = [row for row in rows if len(row) > 1 and all(map(_NAME.fullmatch, row[:2]))]
        counted = any(len(row) > 2 and _count(row[2]) for row in pairs)
        # Names that are only divided by a comma may carry dates, or be several on a line.
        if _most(pairs, rows) and (mark != "," or counted or '"' in top[-1]):
            return mark, Columns(0, 1, 2 if counted else None), 0
    rows = [row for row in tables["\t"] if any(row)]
    if _most([row for row in rows if _INVERTED.fullmatch(row[0])], rows):
        counted = any(len(row) == 2 and _count(row[1]) for row in rows)
        return "\t", Columns(counts=1 if counted else None, persons=(0,)), 0
    raise ReadError(
        "unreadable",
        'Its names cannot be told apart. Give it the headers "family" and "given", or write '
        'each name as "Family, Given".',
    )


def _most(some: list[list[str]], rows: list[list[str]]) -> bool:
    """A title above the names, or a few bad rows, change nothing."""
    return bool(some) and len(some) >= 0.6 * (len(rows) - (len(rows) > 2))
