"""The commands that work on saved results: `authors` and `convert`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

from typer import Argument, Option

from ..errors import AuthxError
from ..formats import writer_of
from ..records import Result
from . import options as o

if TYPE_CHECKING:
    from ..authors import Author

Results = Annotated[
    list[Path], Argument(metavar="RESULTS...", help="The jsonl of `extract` or `parse`, or -.")
]
_AUTHOR_FORMATS = {".csv": "csv", ".jsonl": "jsonl", ".txt": "table"}
_SEPARATORS = {"csv": ";", "csv-comma": ","}


def convert(results: Results, output: o.Output = None, format: o.Format = None) -> None:
    """Turn saved results into another format."""
    from .output import file_of, format_for, opened_output

    output = file_of(output)
    format, read = format_for(format, output), _read(results, output)
    with opened_output(output, for_people=format == "table") as stream:
        writer_of(format)(read, stream)


def authors(
    results: Results,
    output: o.Output = None,
    format: Annotated[
        str | None, Option(help="csv, csv-comma, jsonl or table. By default, as -o says.")
    ] = None,
) -> None:
    """Count who is cited: one row for each person."""
    from ..authors import Census
    from .output import file_of, opened_output

    output = file_of(output)
    if not format and output:
        format = _AUTHOR_FORMATS.get(output.suffix.lower() or ".csv", output.suffix)
    format = (format or ("table" if sys.stdout.isatty() else "csv-comma")).lower()
    if format not in (*_SEPARATORS, "jsonl", "table"):
        choices = "csv, csv-comma, jsonl or table"
        raise AuthxError(f"Authors cannot be written as {format}. Choose {choices}.")
    census = Census()
    for result in _read(results, output):
        census.add(result)
    with opened_output(output, for_people=format == "table") as stream:
        _write_authors(census.authors(), format, stream)


def _read(paths: list[Path], output: Path | None) -> Iterator[Result]:
    from ..batch.job import collect_garbage_rarely
    from ..export.jsonl import read_results
    from ..reading.folders import files_in
    from ..replacing import require_apart

    collect_garbage_rarely()
    files = [file for path in paths for file in files_in(path, {".jsonl"})]
    if not files:
        raise AuthxError(f"There is no jsonl in {', '.join(map(str, paths))}. Run `extract` first.")
    require_apart(output, files)
    return (result for file in files for result in read_results(file))


def _write_authors(rows: list["Author"], format: str, stream: BinaryIO) -> None:
    from ..authors import Author
    from ..export.citations import printable
    from ..export.csv import write_table

    if format in _SEPARATORS:
        cells = (
            (a.family, a.given, a.as_author, a.as_editor, a.papers, a.ambiguous, "; ".join(a.forms))
            for a in rows
        )
        write_table((column.name for column in fields(Author)), cells, stream, _SEPARATORS[format])
        return
    if format == "jsonl":
        lines = [json.dumps(asdict(row), ensure_ascii=False) for row in rows]
    else:
        lines = ["Author  Editor  Papers  Name"] + [
            printable(
                f"{a.as_author:6}  {a.as_editor:6}  {a.papers:6}  {a.family}, {a.given}".rstrip(
                    ", "
                )
                + " (ambiguous)" * a.ambiguous
            )
            for a in rows
        ]
    stream.write("".join(line + "\n" for line in lines).encode(errors="backslashreplace"))
