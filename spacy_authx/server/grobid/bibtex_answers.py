"""Answers in BibTeX, with GROBID's keys and fields."""

from collections.abc import Iterable

from bibtexparser import Library, writer
from bibtexparser.model import Entry, Field

from ...export.bibtex import LAYOUT, entry_of
from ...export.fields import issued
from ...records.reference import Reference

# Any other is "misc": clients know biblatex's unevenly, and CoLRev knows no "mastersthesis".
_TYPES = ("article", "book", "incollection", "inproceedings", "phdthesis", "techreport")
# These say how the work was cited, and would be clutter in a library of works.
_LEFT_OUT = ("etal", "label", "locator")
# Clients would take the braces that keep their capitals for a part of these.
_TITLES = ("title", "journal", "booktitle", "organization", "series")


def citation(reference: Reference) -> str:
    return _text(_entry("-1", reference))


def citations(references: Iterable[Reference]) -> str:
    return "\n".join(_text(_entry(str(n), own)) for n, own in enumerate(references))


def _entry(key: str, reference: Reference) -> Entry:
    entry = entry_of(key, reference)
    values = {
        field.key: field.value[1:-1] if field.key in _TITLES else field.value
        for field in entry.fields
        if field.key not in _LEFT_OUT
    }
    raw = values.pop("annote", None)
    if date := issued(reference):
        month_and_day = (part.lstrip("0") for part in date.split("-")[1:])
        parts = zip(("date", "month", "day"), (date, *month_and_day), strict=False)
        values |= {name: f"{{{part}}}" for name, part in parts}
    entry_type = entry.entry_type if values and entry.entry_type in _TYPES else "misc"
    values = values or {"author": "{}"}  # JabRef knows by this that nothing was found.
    if raw:
        values["raw"] = raw
    return Entry(entry_type, key, [Field(name, value) for name, value in values.items()])


def _text(entry: Entry) -> str:
    return writer.write(Library([entry]), LAYOUT)
