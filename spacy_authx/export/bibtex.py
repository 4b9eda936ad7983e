"""BibTeX in UTF-8."""

import re
from collections.abc import Iterable
from typing import BinaryIO
from urllib.parse import quote

from bibtexparser import BibtexFormat, Library, writer
from bibtexparser.model import Entry, Field

from ..plumbing.plain_text import printable
from ..records.reference import Name, Reference
from ..records.result import Result
from .fields import container_and_series, filled_fields, page_range
from .keys import Chunk, keyed_chunks

# Where BibTeX has no type or field, these are biblatex's.
_TYPES = {
    "article": "article", "chapter": "incollection", "book": "book",
    "conference-paper": "inproceedings", "thesis": "phdthesis", "report": "techreport",
    "webpage": "online", "newspaper": "article", "dataset": "dataset", "software": "software",
    "case": "jurisdiction", "law": "legislation",
}  # fmt: skip
_RENAMED = {
    "container_author": "bookauthor", "issue": "number", "series_number": "number",
    "place": "address", "original_year": "origdate", "accessed": "urldate", "genre": "type",
    "arxiv": "eprint",
}  # fmt: skip
_CONTAINERS = {"article": "journal", "newspaper": "journal", "webpage": "organization"}
_BELOW_DOCTORATE = re.compile(
    r"(?i)master|magist|diplom|bachelor|mémoire|maestr|mestrado|^M\.? ?(?:A|Sc)\b"
)
_PUBLISHERS = {"thesis": "school", "report": "institution"}
_SPECIAL_FIELDS = ("title", "container", "series", "pages", "doi", "url")
# BibTeX counts braces even after a backslash, so they are spelled out.
_ESCAPES = {sign: "\\" + sign for sign in "&%$#_"} | {
    "\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "@": "{@}",
}  # fmt: skip
_SPECIAL = re.compile(r"[&%$#_\\{}~^]|@(?=\w*\s*\()")
_NEEDS_BRACES = re.compile(r",|\b(?:and|AND|And)\b|^others$")
_NOT_IN_LINK = re.compile(r"[\\{}^ ]")
LAYOUT = BibtexFormat()
LAYOUT.indent, LAYOUT.block_separator = "  ", "\n"


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    write_entries(keyed_chunks(results), stream)


def write_entries(chunks: Iterable[Chunk], stream: BinaryIO) -> None:
    for chunk in chunks:
        library = Library([entry_of(key, reference) for key, reference in chunk])
        stream.write((writer.write(library, LAYOUT) + "\n").encode())


def entry_of(key: str, reference: Reference) -> Entry:
    values: dict[str, str] = {}
    roles = dict(reference.roles())
    for role, names in roles.items():
        if names:
            values[_RENAMED.get(role, role)] = " and ".join(map(_name, names))
    # Zotero would make a person of "and others".
    if cut_short := [role for role, names in roles.items() if reference.is_cut_short(names)]:
        values["etal"] = ", ".join(cut_short)
    # The extra braces keep the capitals.
    for field, title in _titles(reference).items():
        if title:
            values[field] = _braced(_escaped(title))
    if reference.pages:
        values["pages"] = _escaped("--".join(filter(None, page_range(reference.pages))))
    for field, link in (("doi", reference.doi), ("url", reference.url)):
        if link:  # Styles print these as they are, so LaTeX's escapes would show.
            values[field] = _NOT_IN_LINK.sub(lambda sign: quote(sign[0]), printable(link))
    renamed = _RENAMED | {"publisher": _PUBLISHERS.get(reference.type or "", "publisher")}
    if reference.issue and reference.series_number:
        renamed["series_number"] = "seriesnumber"
    for name, value in filled_fields(reference, but=_SPECIAL_FIELDS).items():
        values[renamed.get(name, name)] = _escaped(value)
    if reference.arxiv:
        values["archiveprefix"] = "arXiv"
    if reference.type in ("newspaper", "archival"):
        values["entrysubtype"] = reference.type
    if reference.text:
        values["annote"] = _escaped(reference.text)  # Styles would print a `note`.
    fields = [Field(name, _braced(value)) for name, value in values.items()]
    is_masters = reference.type == "thesis" and _BELOW_DOCTORATE.search(reference.genre or "")
    return Entry(
        "mastersthesis" if is_masters else _TYPES.get(reference.type or "", "misc"), key, fields
    )


def _titles(reference: Reference) -> dict[str, str | None]:
    title, (container, series) = reference.title, container_and_series(reference)
    if reference.type == "book" and not title:
        title, container = reference.container, None
    field = _CONTAINERS.get(reference.type or "", "booktitle")
    return {"title": title, field: container, "series": series}


def _name(name: Name) -> str:
    if not name.given:
        return _braced(_escaped(name.literal or " ".join(filter(None, (name.family, name.suffix)))))
    parts = map(_escaped, filter(None, (name.family, name.suffix, name.given)))
    return ", ".join(_braced(part) if _NEEDS_BRACES.search(part) else part for part in parts)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda sign: _ESCAPES[sign[0]], printable(text))


def _braced(text: str) -> str:
    return "{" + text + "}"
