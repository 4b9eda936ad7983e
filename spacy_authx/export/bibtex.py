"""BibTeX in UTF-8."""

import re
from collections.abc import Iterable
from typing import BinaryIO
from urllib.parse import quote

from bibtexparser import BibtexFormat, Library, writer
from bibtexparser.model import Entry, Field

from ..records import Name, Reference, Result
from .citations import keyed_chunks, page_range, printable

_TYPES = {"article": "article", "chapter": "incollection", "book": "book"}
# The printed text is an `annote`, because styles print a `note`.
_FIELDS = {
    "year": "year", "volume": "volume", "issue": "number", "publisher": "publisher",
    "place": "address", "text": "annote",
}  # fmt: skip
# BibTeX counts braces even after a backslash, so they are spelled out.
_ESCAPES = {sign: "\\" + sign for sign in "&%$#_"} | {
    "\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "@": "{@}",
}  # fmt: skip
_SPECIAL = re.compile(r"[&%$#_\\{}~^]|@(?=\w*\s*\()")
_NEEDS_BRACES = re.compile(r",|\b(?:and|AND|And)\b|^others$")
_NOT_IN_LINK = re.compile(r"[\\{}^ ]")
_LAYOUT = BibtexFormat()
_LAYOUT.indent, _LAYOUT.block_separator = "  ", "\n"


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    for chunk in keyed_chunks(results):
        library = Library([_entry(key, reference) for key, reference in chunk])
        stream.write((writer.write(library, _LAYOUT) + "\n").encode())


def _entry(key: str, reference: Reference) -> Entry:
    values: dict[str, str] = {}
    roles = {"author": reference.authors, "editor": reference.editors}
    for role, names in roles.items():
        if names:
            values[role] = " and ".join(map(_name, names))
    # Zotero would make a person of "and others".
    if cut_short := [role for role, names in roles.items() if reference.is_cut_short(names)]:
        values["etal"] = ", ".join(cut_short)
    # The extra braces keep the capitals.
    if reference.title:
        values["title"] = f"{{{_escaped(reference.title)}}}"
    if reference.container:
        field = {"article": "journal", "book": "series"}.get(reference.type or "", "booktitle")
        values[field if reference.title or field != "series" else "title"] = (
            f"{{{_escaped(reference.container)}}}"
        )
    if reference.pages:
        values["pages"] = _escaped("--".join(filter(None, page_range(reference.pages))))
    for field, link in (("doi", reference.doi), ("url", reference.url)):
        if link:  # Styles print these as they are, so LaTeX's escapes would show.
            values[field] = _NOT_IN_LINK.sub(lambda sign: quote(sign[0]), printable(link))
    for ours, theirs in _FIELDS.items():
        if value := getattr(reference, ours):
            values[theirs] = _escaped(value)
    fields = [Field(name, f"{{{value}}}") for name, value in values.items()]
    return Entry(_TYPES.get(reference.type or "", "misc"), key, fields)


def _name(name: Name) -> str:
    if not name.given:
        return f"{{{_escaped(name.literal or ' '.join(filter(None, (name.family, name.suffix))))}}}"
    parts = map(_escaped, filter(None, (name.family, name.suffix, name.given)))
    return ", ".join(f"{{{part}}}" if _NEEDS_BRACES.search(part) else part for part in parts)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda sign: _ESCAPES[sign[0]], printable(text))
