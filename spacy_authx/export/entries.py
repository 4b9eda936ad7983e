"""Each reference as text in several formats. The static view joins these to export a selection."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from typing import BinaryIO, NamedTuple

from ..records.result import Result
from . import bibtex, csl, csv, ris
from .keys import Chunk, keyed_chunks


class Frame(NamedTuple):
    """A file is its head, its entries with separators between them, and its tail."""

    suffix: str
    head: str = ""
    separator: str = ""
    tail: str = ""


FRAMES = {
    "bibtex": Frame(".bib"),
    "ris": Frame(".ris"),
    "csl-json": Frame(".json", "[\n", ",\n", "\n]\n"),
    "csv": Frame(".csv", csv.head()),
}
# No value holds a line break, so only an entry can begin a line in these ways.
_WRITERS = {
    "bibtex": (bibtex.write_entries, re.compile(r"@.*\n(?:[^@].*\n|\n)*?\}\n+")),
    "ris": (ris.write_entries, re.compile(r"TY  - .*\n(?:.+\n)+\n")),
    "csl-json": (csl.write_entries, re.compile(r"\{.*\}")),
}


def entries_of(result: Result, uses: Counter[str]) -> Iterator[dict[str, str]]:
    """For each reference, by format. `uses` counts the keys that have been given."""
    rows = csv.rows_by_reference(result)
    for chunk in keyed_chunks([result], uses):
        texts = [entry.findall(_written(write, chunk)) for write, entry in _WRITERS.values()]
        for entries in zip(*texts, strict=True):
            yield dict(zip(_WRITERS, entries, strict=True), csv=next(rows))


def _written(write: Callable[[Iterable[Chunk], BinaryIO], None], chunk: Chunk) -> str:
    stream = BytesIO()
    write([chunk], stream)
    return stream.getvalue().decode()
