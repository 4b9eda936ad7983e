"""A row for each mention, with the work that it means."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ..records.result import Result
from .csv import write_table

COLUMNS = (
    "source", "page", "note", "text", "locator", "full", "reference", "names", "year", "title",
    "context",
)  # fmt: skip


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    write_table(COLUMNS, (row for result in results for row in _rows(result)), stream, ";")


def _rows(result: Result) -> Iterator[tuple]:
    """References are counted from 1, as in the table of names."""
    for mention in result.mentions:
        work: tuple = (None,) * 4
        if mention.reference is not None:
            reference = result.references[mention.reference]
            names = "; ".join(
                name.inverted() for name in (reference.authors or reference.editors)[:3]
            )
            work = mention.reference + 1, names, reference.year, reference.title
        place = result.source, mention.page, mention.note
        yield *place, mention.text, mention.locator, mention.full, *work, mention.context
