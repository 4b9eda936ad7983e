"""Lists of names and catalogue exports, as TSV or CSV, in the ways that spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

import numpy as np

from ...errors import ReadError
from ...words.particles import particle_in
from ...words.tokens import Tokens
from ..lexicon import Lexicon
from ..persons import particles_first
from .counted_names import CountedName, Skipped, inverted_names
from .headers import Columns, columns_of

_SEPARATORS = "\t;,|"
_COUNT = re.compile(r"(\d{1,3}(?:[., '\xa0\u202f]\d{3})+|\d{1,15})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE]\+?0?\d")
_TOTAL = re.compile(r"total|sum|summe|gesamt\w*", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '’‐\u0300-\u036f\xa0-]|\.(?![a-z]))*")
_INVERTED = re.compile(rf"{_NAME.pattern},\s*{_NAME.pattern}(?:[,;(\[].*)?")
HEADER_ROWS = 30


class Layout(NamedTuple):
    separator: str
    columns: Columns
    first: int  # line of data


def read_table(text: str, skipped: Skipped) -> Iterator[CountedName]:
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
        if count is None or (columns.parts and columns.parts[0][1] not in cells):
            skipped.add(separator.join(row))
            continue
        for column in columns.persons:
            for family, given, _ in inverted_names(cells.get(column, ""), skipped):
                yield family, given, count
        for number, (family_column, given_column) in enumerate(columns.parts):
            family, given = cells.get(family_column, ""), cells.get(given_column, "")
            if number == 0 and columns.particles in cells and family[:1].isupper():
                family, given = particles_first(
                    family, given, particle_in(cells[columns.particles])
                )
            if given or (family and not _TOTAL.fullmatch(family)):
                yield family, given, count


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


def _layout(top: list[str]) -> Layout:
    # A title such as "Autoren" looks like the header of one column, so all else is tried first.
    narrow = None
    for number, line in enumerate(top):
        for separator in sorted(_SEPARATORS, key=lambda separator: -line.count(separator)):
            row = next(_rows([line], separator, Skipped()), [])
            if columns := columns_of(row):
                if sum(map(bool, row)) > 1:
                    return Layout(separator, columns, number + 1)
                narrow = Layout(separator, columns, number + 1)
                break
    if layout := _without_header(top, narrow.first if narrow else 0) or narrow:
        return layout
    raise ReadError(
        "unreadable",
        'Its names cannot be told apart. Give it the headers "family" and "given", or write '
        'each name as "Family, Given".',
    )


def _without_header(top: list[str], first: int) -> Layout | None:
    """Family, given and perhaps count, or "Family, Given" in one column."""
    tables = {
        separator: [row for row in _rows(top[first:], separator, Skipped()) if any(row)]
        for separator in _SEPARATORS
    }
    for separator, rows in tables.items():
        pairs = [row for row in rows if len(row) > 1 and all(map(_NAME.fullmatch, row[:2]))]
        counted = any(len(row) > 2 and _count(row[2]) for row in pairs)
        # Names that are only divided by a comma may carry dates, or be several on a line.
        if _most(pairs, rows) and (separator != "," or counted or '"' in top[-1]):
            _require_family_first(pairs)
            columns = Columns(((0, 1),), 2 if counted else None)
            return Layout(separator, columns, first + _count_titles(top[first:], separator))
    rows = tables["\t"]
    if _most(inverted := [row for row in rows if _INVERTED.fullmatch(row[0])], rows):
        _require_family_first([row[0].split(",") for row in inverted])
        counted = any(len(row) == 2 and _count(row[1]) for row in rows)
        return Layout("\t", Columns(counts=1 if counted else None, persons=(0,)), first)
    return None


def _count_titles(lines: list[str], separator: str) -> int:
    """How many of the first lines fill one cell at most."""
    rows = (next(_rows([line], separator, Skipped()), []) for line in lines)
    return sum(1 for _ in takewhile(lambda row: sum(map(bool, row)) < 2, rows))


def _require_family_first(rows: list[list[str]]) -> None:
    """No header that we know says which column is which, so the packaged names are asked."""
    leans_given = []
    for column in (0, 1):
        words = Tokens([row[column] for row in rows])
        as_given, as_family = np.log1p(Lexicon.packaged().frequencies(words)).T
        leans_given.append(np.bincount(words.owners, as_given - as_family, len(rows)) > 0)
    if np.count_nonzero(leans_given[0] & ~leans_given[1]) >= max(len(rows) / 2, 2):
        raise ReadError(
            "unreadable",
            'Its given names seem to come first. Give it the headers "given" and "family".',
        )


def _most(some: list[list[str]], rows: list[list[str]]) -> bool:
    """A title above the names, or a few bad rows, change nothing."""
    return bool(some) and len(some) >= 0.6 * (len(rows) - (len(rows) > 2))
