"""Tell a source's syntax by its content, and choose its reader."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ...errors import ReadError
from ...plumbing.files import is_pdf
from ...plumbing.folders import suffix_of
from ...plumbing.plain_text import ascii_in
from ...plumbing.streamed_text import pieces_of
from .json_works import read_json
from .layouts import Layout
from .record import Record
from .skipped import Skipped
from .tables import read_table

RDF = ("ttl", "nt", "rdf", "jsonld")
RDF_SUFFIXES = frozenset(f".{syntax}" for syntax in RDF)
CATALOGUE_SUFFIXES = frozenset(
    ".tsv .csv .txt .json .jsonl .ndjson .xml .marcxml .bib .bibtex .ris".split()
)
SUFFIXES = CATALOGUE_SUFFIXES | RDF_SUFFIXES | {".kb"}
EMPTY = "The file is empty. Fetch or save it again."
_SIGNS = {
    "rdf": r"\A\s*<(?s:.*)<?\w*:?RDF\s[^>]*xmlns",
    # An element's name has no slash, as an address in angle brackets does.
    "xml": r"\A\s*<(?:[?!]|[\w.-]+(?::[\w.-]+)?(?:\s|/?>))",
    "ttl": r"^\s*(?:@prefix\s|@base\s|PREFIX\s+\w*:|(?:<[^>\s]+>|_:\S+)\s+(?:<[^>\s]+>|a)\s)",
    "jsonld": r'\A\s*[\[{](?s:.*)"@(?:id|graph|context)"',
    "json": r"\A\s*(?:\[\s*[{\]]|\{)",
    "bibtex": r"^\s*@[A-Za-z]+\s*[{(]",
    "ris": r"^\s*TY\s*(?:- |\s[A-Z]{3,})",
}
# Where no sign is found, a damaged file must not be taken for a table.
_BY_SUFFIX = {
    ".json": "json", ".jsonl": "json", ".ndjson": "json", ".bib": "bibtex", ".ris": "ris",
    ".xml": "xml", **{f".{syntax}": syntax for syntax in RDF},
}  # fmt: skip


@dataclass(frozen=True)
class SourceOptions:
    all_persons: bool = False  # of the GND, not only the differentiated ones
    variants: bool = False
    query: str | None = None


def syntax_of(head: bytes, path: Path, expected: str) -> str:
    """`head` is how the file begins."""
    if is_pdf(head):
        raise ReadError("unreadable", f"This is a PDF, where {expected} were expected.")
    text = ascii_in(head).replace("\r", "\n")
    syntax = next(
        (syntax for syntax, sign in _SIGNS.items() if re.search(sign, text, re.MULTILINE)),
        _BY_SUFFIX.get(suffix_of(path), "table"),
    )
    if syntax in ("ttl", "xml") and suffix_of(path) in (".ttl", ".nt") and "<?xml" not in text:
        return _BY_SUFFIX[suffix_of(path)]
    return syntax


def records_in(
    stream: BinaryIO, syntax: str, skipped: Skipped, layout_of: Callable[[list[str]], Layout]
) -> Iterator[Record]:
    """Of any syntax but RDF's. `layout_of` finds the columns that are wanted of a table."""
    # Each library is imported only by those who have its format.
    if syntax == "xml":
        from .xml_records import read_xml

        return read_xml(stream, skipped)
    if syntax == "bibtex":
        from .bibtex_entries import read_bibtex

        return read_bibtex(pieces_of(stream), skipped)
    if syntax == "ris":
        from .ris_entries import read_ris

        return read_ris(pieces_of(stream), skipped)
    if syntax == "json":
        return read_json(pieces_of(stream), skipped)
    return read_table(pieces_of(stream), skipped, layout_of)
