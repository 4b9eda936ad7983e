"""Read any name source, as what its content says that it is."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ...errors import ReadError
from ...plumbing.files import is_pdf
from ...plumbing.folders import suffix_of
from ...plumbing.plain_text import ascii_in, decode
from ..persons import normalised
from .counted_names import CountedName, Skipped
from .tables import read_table

SUFFIXES = frozenset(
    ".tsv .csv .txt .ttl .nt .rdf .jsonld .json .xml .marcxml .bib .bibtex .ris .kb".split()
)
_SIGNS = {
    "rdf": r"\A\s*<(?s:.*)<?\w*:?RDF\s[^>]*xmlns",
    # An element's name has no slash, as an address in angle brackets does.
    "xml": r"\A\s*<(?:[?!]|[\w.-]+(?::[\w.-]+)?(?:\s|/?>))",
    "ttl": r"^\s*(?:@prefix\s|@base\s|PREFIX\s+\w*:|(?:<[^>\s]+>|_:\S+)\s+(?:<[^>\s]+>|a)\s)",
    "jsonld": r'\A\s*[\[{](?s:.*)"@(?:id|graph|context)"',
    "csl": r"\A\s*(?:\[\s*[{\]]|\{)",
    "bibtex": r"^\s*@[A-Za-z]+\s*[{(]",
    "ris": r"^\s*TY\s*(?:- |\s[A-Z]{3,})",
}
_RDF = ("ttl", "nt", "rdf", "jsonld")
# Where no sign is found, a damaged file must not be taken for a table.
_BY_SUFFIX = {".json": "csl", ".bib": "bibtex", ".ris": "ris", ".xml": "xml"} | {
    f".{s}": s for s in _RDF
}


@dataclass(frozen=True)
class SourceOptions:
    all_persons: bool = False  # of the GND, not only the differentiated ones
    variants: bool = False
    query: str | None = None


def read_source(
    stream: BinaryIO, head: bytes, path: Path, options: SourceOptions
) -> Iterator[CountedName]:
    """`head` is how the stream begins."""
    skipped = Skipped()
    for family, given, count in _entries(stream, _syntax(head, path), options, skipped):
        if name := normalised(family, given):
            yield *name, count
        else:
            skipped.add(f"{family}, {given}")
    if skipped.count:
        examples = ", ".join(map(repr, skipped.examples))
        warnings.warn(
            f"{path}: skipped {skipped.count:,} bad record(s), such as {examples}.", stacklevel=2
        )


def _syntax(head: bytes, path: Path) -> str:
    if is_pdf(head):
        raise ReadError("unreadable", "This is a PDF, where names were expected.")
    text = ascii_in(head).replace("\r", "\n")
    syntax = next(
        (syntax for syntax, sign in _SIGNS.items() if re.search(sign, text, re.MULTILINE)),
        _BY_SUFFIX.get(suffix_of(path), "table"),
    )
    if syntax in ("ttl", "xml") and suffix_of(path) in (".ttl", ".nt") and "<?xml" not in text:
        return _BY_SUFFIX[suffix_of(path)]
    return syntax


def _entries(
    stream: BinaryIO, syntax: str, options: SourceOptions, skipped: Skipped
) -> Iterator[CountedName]:
    # Each library is imported only by those who have its format.
    if syntax in _RDF and options.query:
        from .sparql import read_query

        return read_query(stream, syntax, options.query, skipped)
    if syntax in _RDF:
        from .gnd import read_gnd

        return read_gnd(
            stream, syntax, skipped, all_persons=options.all_persons, variants=options.variants
        )
    if syntax == "xml":
        from .catalogues import read_catalogue

        return read_catalogue(stream, skipped)
    if syntax == "table":
        return read_table(decode(stream.read()), skipped)
    from .bibliographies import read_bibtex, read_csl, read_ris

    return {"bibtex": read_bibtex, "ris": read_ris, "csl": read_csl}[syntax](
        decode(stream.read()), skipped
    )
