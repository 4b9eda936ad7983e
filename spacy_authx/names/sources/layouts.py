"""How a table is laid out: its separator, its header, and the titles above that."""

import re
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ...errors import ReadError
from .cells import count_in, rows_of
from .headers import Columns, WorkColumns, columns_of, work_columns_of
from .skipped import Skipped
from .written_names import leanings

_SEPARATORS = "\t;,|"
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '’‐\u0300-\u036f\xa0-]|\.(?![a-z]))*")
_INVERTED = re.compile(rf"{_NAME.pattern},\s*{_NAME.pattern}(?:[,;(\[].*)?")


class Layout(NamedTuple):
    separator: str
    columns: Columns
    first: int  # line of data
    works: WorkColumns | None = None


def layout_of_works(top: list[str]) -> Layout:
    """The header is the row that names most columns: one above it may say "File: list.csv"."""
    best, most = None, 0
    for number, line in enumerate(top):
        for separator in sorted(_SEPARATORS, key=lambda separator: -line.count(separator)):
            row = next(rows_of([line], separator, Skipped()), [])
            columns = columns_of(row) or Columns()
            if (works := work_columns_of(row, columns)) and works.count_known() > most:
                best = Layout(separator, columns._replace(counts=None), number + 1, works)
                most = works.count_known()
    if best is None:
        raise ReadError(
            "unreadable",
            'This is no catalogue. A table needs a header with a "title" or a "file" column. '
            "Other formats are MARCXML, CSL-JSON, BibTeX, RIS, and Crossref's and OpenAlex's JSON.",
        )
    return best


def layout_of_names(top: list[str]) -> Layout:
    # A title such as "Autoren" looks like the header of one column, so all else is tried first.
    narrow = None
    for number, line in enumerate(top):
        for separator in sorted(_SEPARATORS, key=lambda separator: -line.count(separator)):
            row = next(rows_of([line], separator, Skipped()), [])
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
        separator: [row for row in rows_of(top[first:], separator, Skipped()) if any(row)]
        for separator in _SEPARATORS
    }
    for separator, rows in tables.items():
        pairs = [row for row in rows if len(row) > 1 and all(map(_NAME.fullmatch, row[:2]))]
        counted = any(len(row) > 2 and count_in(row[2]) for row in pairs)
        # Names that are only divided by a comma may carry dates, or be several on a line.
        if _most(pairs, rows) and (separator != "," or counted or '"' in top[-1]):
            _require_family_first(pairs)
            columns = Columns(((0, 1),), 2 if counted else None)
            return Layout(separator, columns, first + _count_titles(top[first:], separator))
    rows = tables["\t"]
    if _most(inverted := [row for row in rows if _INVERTED.fullmatch(row[0])], rows):
        _require_family_first([row[0].split(",") for row in inverted])
        counted = any(len(row) == 2 and count_in(row[1]) for row in rows)
        return Layout("\t", Columns(counts=1 if counted else None, persons=(0,)), first)
    return None


def _count_titles(lines: list[str], separator: str) -> int:
    """How many of the first lines fill one cell at most."""
    rows = (next(rows_of([line], separator, Skipped()), []) for line in lines)
    return sum(1 for _ in takewhile(lambda row: sum(map(bool, row)) < 2, rows))


def _require_family_first(rows: list[list[str]]) -> None:
    """No header that we know says which column is which, so the packaged names are asked."""
    leans_given = [leanings([row[column] for row in rows]) > 0 for column in (0, 1)]
    if np.count_nonzero(leans_given[0] & ~leans_given[1]) >= max(len(rows) / 2, 2):
        raise ReadError(
            "unreadable",
            'Its given names seem to come first. Give it the headers "given" and "family".',
        )


def _most(some: list[list[str]], rows: list[list[str]]) -> bool:
    """A title above the names, or a few bad rows, change nothing."""
    return bool(some) and len(some) >= 0.6 * (len(rows) - (len(rows) > 2))
