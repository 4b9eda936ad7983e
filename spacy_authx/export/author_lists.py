"""The rows of `authors`, in its own few formats."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import BinaryIO

from ..errors import AuthxError
from ..names.authors import Author
from ..plumbing.json_text import json_line
from ..plumbing.plain_text import printable
from .csv import write_table

_SEPARATORS = {"csv": ";", "csv-comma": ","}
_BY_SUFFIX = {"": "csv", ".csv": "csv", ".jsonl": "jsonl", ".txt": "table"}


def choose_author_format(name: str | None, path: Path | None, default: str) -> str:
    if not name and path:
        name = _BY_SUFFIX.get(path.suffix.lower(), path.suffix)
    name = (name or default).lower()
    if name not in (*_SEPARATORS, "jsonl", "table"):
        raise AuthxError(
            f"Authors cannot be written as {name}. Choose csv, csv-comma, jsonl or table."
        )
    return name


def write_authors(rows: list[Author], format: str, stream: BinaryIO) -> None:
    if format == "jsonl":
        stream.writelines(json_line(asdict(row)) for row in rows)
    elif format == "table":
        lines = ["Author  Editor  Papers  Name", *map(_line, rows), ""]
        stream.write("\n".join(lines).encode())
    else:
        cells = (
            (a.family, a.given, a.as_author, a.as_editor, a.papers, a.ambiguous, "; ".join(a.forms))
            for a in rows
        )
        write_table((column.name for column in fields(Author)), cells, stream, _SEPARATORS[format])


def _line(author: Author) -> str:
    name = ", ".join(filter(None, (author.family, author.given)))
    remark = " (ambiguous)" if author.ambiguous else ""
    return printable(
        f"{author.as_author:6}  {author.as_editor:6}  {author.papers:6}  {name}{remark}"
    )
