"""One row for each name, and one for each file that gave no references."""

import csv
import io
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any, BinaryIO

from ..records import FIELDS, Result

_NAME = ("family", "given", "suffix", "literal", "confidence")
_REFERENCE = ("page", "origin", "type", *FIELDS, "text")
COLUMNS = ("source", "reference", "role", *_NAME, "inherited", *_REFERENCE, "status", "message")
_FORMULA = frozenset("=+-@\t\r\n＝＋－＠")
_of_name, _of_reference = attrgetter(*_NAME), attrgetter(*_REFERENCE)


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    write_table(COLUMNS, (row for result in results for row in _rows(result)), stream)


def write_table(header: Iterable[str], rows: Iterable[Iterable[Any]], stream: BinaryIO) -> None:
    """Excel needs the byte-order mark to read UTF-8."""
    stream.write("\ufeff".encode())
    text = io.TextIOWrapper(stream, "utf-8", "backslashreplace", newline="")
    try:
        table = csv.writer(text)
        table.writerow(header)
        table.writerows(rows)
    finally:
        text.detach()


def inert(cells: Iterable[Any]) -> list[Any]:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    return ["'" + c if type(c) is str and c.lstrip(" ")[:1] in _FORMULA else c for c in cells]


def _rows(result: Result) -> Iterator[list[Any]]:
    source, outcome = inert([result.source]), inert([result.status, result.message])
    if not result.references:
        yield [*source, *[None] * (len(COLUMNS) - 3), *outcome]
    for number, reference in enumerate(result.references, 1):
        rest = inert(_of_reference(reference)) + outcome
        for role, names in (("author", reference.authors), ("editor", reference.editors)):
            for name in names:
                yield [
                    *source,
                    number,
                    role,
                    *inert(_of_name(name)),
                    "true" if name.inherited else "false",
                    *rest,
                ]
