"""A row for each name, for each reference without names, and for each file without references."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import attrgetter, itemgetter
from typing import Any, BinaryIO

from ..records.reference import FIELDS, Reference
from ..records.result import Result

_NAME = ("family", "given", "suffix", "literal", "confidence")
_MAIN = (
    "page", "origin", "type", "year", "title", "container", "volume", "issue", "pages", "publisher",
    "place", "doi", "url", "text",
)  # fmt: skip
# Further columns go last, so that those of users' spreadsheets stay where they are.
_FURTHER = tuple(name for name in FIELDS if name not in _MAIN)
_NAME_COLUMNS = ("role", *_NAME, "inherited")
COLUMNS = (
    "source", "reference", *_NAME_COLUMNS, *_MAIN, "status", "message", "et_al",
    "record_confidence", *_FURTHER, "note", "mentions",
)  # fmt: skip
# A longer cell stands in its reference's first row only. Else 3,000 authors would take 150 MB.
MAX_REPEATED = 2000
CHUNK = 100  # rows
_FORMULA = frozenset("=+-@\t\r\n＝＋－＠")
_name_cells, _reference_cells = attrgetter(*_NAME), attrgetter(*_MAIN, "confidence", *_FURTHER)


def write(results: Iterable[Result], stream: BinaryIO, separator: str = ";") -> None:
    write_table(COLUMNS, (row for result in results for row in _rows(result)), stream, separator)


def write_with_commas(results: Iterable[Result], stream: BinaryIO) -> None:
    write(results, stream, ",")


def write_table(
    header: Iterable[str], rows: Iterable[Iterable[Any]], stream: BinaryIO, separator: str
) -> None:
    stream.write(head(header, separator).encode())
    rows = iter(rows)
    while lines := _lines(islice(rows, CHUNK), separator):
        stream.write(lines.encode(errors="backslashreplace"))


def head(header: Iterable[str] = COLUMNS, separator: str = ";") -> str:
    return "\ufeff" + _lines([header], separator)  # Excel needs the mark to read UTF-8.


def rows_by_reference(result: Result) -> Iterator[str]:
    return (_lines(rows, ";") for _, rows in groupby(_rows(result), itemgetter(1)))


def _lines(rows: Iterable[Iterable[Any]], separator: str) -> str:
    """Where Excel expects semicolons, it expects decimal commas too."""
    decimal_mark, text = "," if separator == ";" else ".", io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [None if cell is None else _shown(cell, decimal_mark) for cell in row] for row in rows
    )
    return text.getvalue()


def no_formula(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    return "'" + cell if cell.lstrip(" ")[:1] in _FORMULA else cell


def _shown(cell: Any, decimal_mark: str) -> Any:
    if isinstance(cell, str):
        return no_formula(cell)
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return str(cell).replace(".", decimal_mark) if isinstance(cell, float) else cell


def _rows(result: Result) -> Iterator[tuple]:
    source, outcome, n_main = result.source, (result.status, result.message), len(_MAIN)
    if not result.references:
        known = {"source": source, "status": result.status, "message": result.message}
        yield tuple(known.get(column) for column in COLUMNS)
    n_mentions = Counter(mention.reference for mention in result.mentions)
    for number, reference in enumerate(result.references, 1):
        fields = (*_reference_cells(reference), reference.note, n_mentions[number - 1])
        for name, is_cut_short in _names(reference):
            yield source, number, *name, *fields[:n_main], *outcome, is_cut_short, *fields[n_main:]
            if len(reference.text) > MAX_REPEATED:
                fields = tuple(None if len(str(cell)) > MAX_REPEATED else cell for cell in fields)


def _names(reference: Reference) -> Iterator[tuple[tuple, bool | None]]:
    if not reference.all_names():
        yield (None,) * len(_NAME_COLUMNS), None
    for role, names in reference.roles():
        for name in names:
            yield (role, *_name_cells(name), name.inherited), reference.is_cut_short(names)
