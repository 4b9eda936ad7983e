"""RIS, which EndNote, Citavi and Zotero read."""

import re
from collections.abc import Iterable
from typing import Any, BinaryIO

import rispy

from ..plumbing.plain_text import printable
from ..records.reference import Name, Reference
from ..records.result import Result
from .fields import filled_fields, page_range
from .keys import keyed_chunks

_TYPES = {"article": "JOUR", "chapter": "CHAP", "book": "BOOK"}
# A field that has no tag goes into a note.
_TAGS = {
    "year": "PY", "title": "TI", "container": "T2", "volume": "VL", "issue": "IS",
    "publisher": "PB", "place": "CY", "doi": "DO",
}  # fmt: skip
_COMMA = re.compile(" ?, ?")


class _Unnumbered(rispy.RisWriter):
    def set_header(self, count: int) -> str:
        return ""


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    writer = _Unnumbered()
    for chunk in keyed_chunks(results):
        stream.write((writer.formats([_record(*keyed) for keyed in chunk]) + "\n").encode())


def _record(key: str, reference: Reference) -> dict[str, Any]:
    record: dict[str, Any] = {
        "type_of_reference": _TYPES.get(reference.type or "", "GEN"),
        "id": key,
        "authors": list(map(_name, reference.authors)),
    }
    # A book's A2 are the editors of its series.
    editors = "tertiary_authors" if reference.type == "book" else "secondary_authors"
    record[editors] = list(map(_name, reference.editors))
    notes = [reference.text]
    for name, value in filled_fields(reference, but=("pages", "url")).items():
        if name in _TAGS:
            record[rispy.TAG_KEY_MAPPING[_TAGS[name]]] = printable(value)
        else:
            notes.append(f"{name}: {value}")
    if reference.pages:
        pages = filter(None, page_range(printable(reference.pages)))
        record |= zip(("start_page", "end_page"), pages, strict=False)
    record["urls"] = [printable(reference.url)] if reference.url else []
    record["notes"] = list(map(printable, notes))
    return record


def _name(name: Name) -> str:
    """Importers split a name at its first comma, and RIS has no way to escape one."""
    head = _COMMA.sub(" ", name.literal or name.family or "").strip()
    separator = ", " if name.given else " "
    return printable(separator.join(filter(None, (head, name.given, name.suffix))))
