"""The cells of TSV and CSV, in the ways that spreadsheets save them."""

import csv
import re
from collections.abc import Iterable, Iterator

from .skipped import Skipped

_COUNT = re.compile(r"(\d{1,3}(?:[., '\xa0\u202f]\d{3})+|\d{1,15})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE]\+?0?\d")
_QUOTED = re.compile(r'"(?:[^"\t]|"")*"')
# It may hold tabs or line breaks. With both, it is more likely two stray quotes.
_QUOTED_CELL = re.compile(r'"(?<![^\t\r\n]")(?:(?:[^"\t]|"")*|(?:[^"\r\n]|"")*)"(?![^\t\r\n])')
_BREAK = re.compile(r"\r\n?|\n")
# It stands for a line break in a cell of TSV until the row is split.
_HELD_BREAK = "\u2028"


def rows_of(lines: Iterable[str], separator: str, skipped: Skipped) -> Iterator[list[str]]:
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
        yield [(_unquoted(cell) if cell[:1] == '"' else cell).strip() for cell in row]


def with_whole_rows(tsv: str) -> str:
    """Each row on one line, though a spreadsheet has quoted a cell with tabs or breaks."""
    return _QUOTED_CELL.sub(lambda cell: _BREAK.sub(_HELD_BREAK, cell[0].replace("\t", " ")), tsv)


def count_in(cell: str) -> int | None:
    if found := _COUNT.fullmatch(cell):
        return int(re.sub(r"\D", "", found[1]))
    return round(float(cell.replace(",", "."))) if _EXPONENT.fullmatch(cell) else None


def _unquoted(cell: str) -> str:
    if not _QUOTED.fullmatch(cell):
        return cell
    return cell[1:-1].replace('""', '"').replace(_HELD_BREAK, "\n")
