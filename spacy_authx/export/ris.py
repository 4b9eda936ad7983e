"""RIS, which EndNote, Citavi and Zotero read."""

import re
from collections.abc import Iterable
from typing import Any, BinaryIO

import rispy

from ..plumbing.plain_text import printable
from ..records.reference import Name, Reference
from ..records.result import Result
from .fields import filled_fields, page_range
from .keys import Chunk, keyed_chunks

_TYPES = {
    "article": "JOUR", "chapter": "CHAP", "book": "BOOK", "conference-paper": "CPAPER",
    "thesis": "THES", "report": "RPRT", "webpage": "ELEC", "newspaper": "NEWS", "dataset": "DATA",
    "software": "COMP", "case": "CASE", "law": "STAT", "archival": "MANSCPT",
}  # fmt: skip
# As EndNote uses them. A field that has no tag, or whose tag is taken, goes into a note.
_TAGS = {
    "year": "PY", "title": "TI", "container": "T2", "volume": "VL", "issue": "IS",
    "publisher": "PB", "place": "CY", "doi": "DO", "url": "UR", "date": "DA", "accessed": "Y2",
    "original_year": "OP", "edition": "ET", "series": "T3", "series_number": "SV", "genre": "M3",
    "isbn": "SN", "pmid": "AN", "label": "LB", "author": "AU", "editor": "A2", "translator": "A4",
}  # fmt: skip
_TAGS_OF_TYPES = {
    # A book's A2 are the editors of its series.
    "book": {"editor": "A3", "series": "T2", "series_number": "M1"},
    "report": {"series": "T2", "series_number": "SN"},
}
_ALL_TAGS = ["ID", "SP", "EP", "N1", "A3", "M1", *_TAGS.values()]
_NAMES_OF_TAGS = {"TY": "type_of_reference"} | {tag: tag.lower() for tag in _ALL_TAGS}
_COMMA = re.compile(" ?, ?")


class _Unnumbered(rispy.RisWriter):
    def set_header(self, count: int) -> str:
        return ""


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    write_entries(keyed_chunks(results), stream)


def write_entries(chunks: Iterable[Chunk], stream: BinaryIO) -> None:
    writer = _Unnumbered(mapping=_NAMES_OF_TAGS, list_tags=_ALL_TAGS)
    for chunk in chunks:
        stream.write((writer.formats([_record(*keyed) for keyed in chunk]) + "\n").encode())


def _record(key: str, reference: Reference) -> dict[str, Any]:
    tags, notes = _TAGS | _TAGS_OF_TYPES.get(reference.type or "", {}), [reference.text]
    record = {"ID": [key]}
    values = {role: list(map(_name, names)) for role, names in reference.roles() if names}
    for name, value in filled_fields(reference, but=("pages",)).items():
        values[name] = [value.replace("-", "/") if name in ("date", "accessed") else value]
    for name, texts in values.items():
        if name in tags and tags[name] not in record:
            record[tags[name]] = texts
        else:
            notes += [f"{name}: {text}" for text in texts]
    if reference.pages:
        first, last = page_range(printable(reference.pages))
        record |= {"SP": [first], "EP": [last] if last else []}
    lines = {tag: list(map(printable, texts)) for tag, texts in (record | {"N1": notes}).items()}
    return {"type_of_reference": _TYPES.get(reference.type or "", "GEN"), **lines}


def _name(name: Name) -> str:
    """Importers split a name at its first comma, and RIS has no way to escape one."""
    head = _COMMA.sub(" ", name.literal or name.family or "").strip()
    separator = ", " if name.given else " "
    return printable(separator.join(filter(None, (head, name.given, name.suffix))))
