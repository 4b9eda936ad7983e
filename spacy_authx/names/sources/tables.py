"""Lists of names and catalogue exports, as TSV or CSV."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from ...plumbing.streamed_text import lines_of
from ...records.reference import Name
from ...words.particles import particle_in
from ..persons import particles_first
from .attachments import listed_files
from .cells import count_in, rows_of, with_whole_rows
from .genres import work_type
from .headers import Columns, WorkColumns
from .layouts import Layout
from .record import Record, page_range
from .skipped import Skipped
from .tidying import text_of
from .written_names import names_in, person_or_body, with_semicolons

_TOTAL = re.compile(r"total|sum|summe|gesamt\w*", re.IGNORECASE)
_NO_VALUE = frozenset(("-", "–", "NULL", "N/A", "n/a", "#N/A", "#NV", "NA", "NaN", "nan", "\\N"))
_EDITED = re.compile(r"[(\[](?:Hrsg|Hg|Hgg|eds?|editors?)\.?[)\]]", re.IGNORECASE)
HEADER_ROWS = 30

Cells = dict[int | None, str]


def read_table(
    pieces: Iterator[str], skipped: Skipped, layout_of: Callable[[list[str]], Layout]
) -> Iterator[Record]:
    pieces = (piece.replace("\0", "") for piece in pieces)
    opening = next(pieces)
    top = list(islice(filter(str.strip, lines_of([opening])), HEADER_ROWS))
    separator, columns, first, works = layout_of(top)
    pieces = chain([opening], pieces)
    lines = lines_of(map(with_whole_rows, pieces) if works and separator == "\t" else pieces)
    above = list(islice(filter(str.strip, lines), first))
    header = next(rows_of(above[-1:], separator, skipped), None)
    for row in rows_of(lines, separator, skipped):
        # Lists that were joined end to end repeat their header.
        if not any(row) or row == header or _is_remark(row, works):
            continue
        cells: Cells = dict(enumerate(row))
        if works:
            record = None if any(row[works.width :]) else _work(cells, columns, works)
        else:
            record = _names(cells, columns)
        if record:
            yield record
        else:
            skipped.add(separator.join(row))


def _is_remark(row: list[str], works: WorkColumns | None) -> bool:
    """A work's title or id may begin with "#", but then more follows."""
    if not works:
        return row[0].startswith("#")
    if row[0].startswith("#"):
        return not any(row[1:])
    return bool(_TOTAL.fullmatch(row[0])) and all(count_in(cell) for cell in row[1:] if cell)


def _names(cells: Cells, columns: Columns) -> Record | None:
    count = count_in(cells.get(columns.counts) or "1")
    if count is None or (columns.parts and columns.parts[0][1] not in cells):
        return None
    names = [name for _, name in _names_in_parts(cells, columns)]
    for column in columns.persons:
        names += [name for _, name in names_in(cells.get(column, ""))]
    return Record(counted=names, count=count)


def _names_in_parts(cells: Cells, columns: Columns) -> Iterator[tuple[int, Name]]:
    """Each with the column of its family name."""
    for number, (family_column, given_column) in enumerate(columns.parts):
        family, given = cells.get(family_column, ""), cells.get(given_column, "")
        if number == 0 and columns.particles in cells and family[:1].isupper():
            family, given = particles_first(family, given, particle_in(cells[columns.particles]))
        if given or (family and not _TOTAL.fullmatch(family)):
            yield family_column, Name(family, given)


def _work(cells: Cells, columns: Columns, works: WorkColumns) -> Record:
    cells = {column: cell for column, cell in cells.items() if cell and cell not in _NO_VALUE}
    fields = {
        field: next(filter(None, map(cells.get, found)), "")
        for field, found in works.fields.items()
    }
    pages = page_range(fields.pop("first_page", ""), fields.pop("last_page", ""))
    fields["pages"] = fields.get("pages") or pages
    if year := count_in(fields.get("year", "")):  # A spreadsheet may show it as "1.998".
        fields["year"] = str(year)
    record = Record(fields, work_type(fields.pop("type", "")))
    record.files = [file for n in works.files if n in cells for file in listed_files(cells[n])]
    in_parts = dict(_names_in_parts(cells, columns))
    for column, role in works.roles.items():
        is_repeated = role == "author" and works.full_names in cells and column != works.full_names
        if column in in_parts:
            record.names.append((role, in_parts[column]))
        elif column in cells and not is_repeated:
            role = "editor" if _EDITED.search(cells[column]) else role
            names = names_in(with_semicolons(";".join(map(text_of, cells[column].split("\n")))))
            record.names += [(role, person_or_body(*name)) for name in names]
    return record
