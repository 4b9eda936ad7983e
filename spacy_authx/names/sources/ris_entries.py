"""RIS, a record at a time."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import rispy

from ...plumbing.streamed_text import lines_of
from .genres import work_type
from .record import Record, Role, page_range
from .skipped import Skipped
from .written_names import names_in, person_or_body

_TAG = re.compile(r"\s*([A-Z][A-Z\d])(?:\s+[-–]\s*|-(?:\s+|$))")
# The first tag that has a value is taken.
_FIELDS = {
    "record": "ID AN", "title": "TI T1 CT", "year": "PY Y1 DA", "container": "T2 JF BT JO JA J2",
    "volume": "VL", "issue": "IS", "publisher": "PB", "place": "CY PP", "series": "T3",
    "series_number": "SV", "edition": "ET", "doi": "DO", "isbn": "SN",
}  # fmt: skip
_OF_WHOLE_WORKS = {"title": "TI T1 BT CT", "container": "", "series": "T3 T2"}
_FIELDS_OF_TYPES = {
    "book": _FIELDS | _OF_WHOLE_WORKS | {"series_number": "SV M1"},
    "report": _FIELDS | _OF_WHOLE_WORKS | {"series_number": "SV SN"},
}
# A3 edit the series, and in a book A2 do if there are A3, who then edit the book itself.
_ROLES: dict[str, Role | None] = {
    "AU": "author", "A1": "author", "A2": "editor", "ED": "editor", "A3": None, "A4": "translator",
}  # fmt: skip
_ROLES_WITH_A3: dict[str, Role | None] = _ROLES | {"A2": None, "A3": "editor"}
_LISTS = [*_ROLES, "L1"]
_TAGS = ["TY", "SP", "EP", "M1", *_LISTS, *" ".join(_FIELDS.values()).split()]


def read_ris(pieces: Iterator[str], skipped: Skipped) -> Iterator[Record]:
    mapping = {tag: tag for tag in _TAGS}
    parser = rispy.RisParser(mapping=mapping, list_tags=_LISTS, skip_unknown_tags=True)
    for lines in filter(None, _records(lines_of(pieces))):
        if lines[0].startswith("TY"):
            yield from map(_record, parser.parse_lines(iter([*lines, "ER  - "])))
        else:
            skipped.add(lines[0].strip())


def _records(lines: Iterable[str]) -> Iterator[list[str]]:
    """The library would drop a record that lacks its ER, or join it to the next."""
    held: list[str] = []
    for line in filter(str.strip, lines):
        tag = _TAG.match(line)
        if tag and tag[1] in ("TY", "ER"):
            yield held
            held = []
        # The library takes a tag that is spaced in any other way for more of the line before.
        if tag and tag[1] != "ER":
            held.append(f"{tag[1]}  - {line[tag.end() :]}")
        elif held:
            held.append(line)
    yield held


def _record(values: dict[str, Any]) -> Record:
    kind = work_type(values["TY"])
    fields = {
        field: next(filter(None, map(values.get, tags.split())), "")
        for field, tags in _FIELDS_OF_TYPES.get(kind or "", _FIELDS).items()
    }
    if kind != "book":  # A book's SP is its length.
        fields["pages"] = page_range(values.get("SP", ""), values.get("EP", ""))
    record = Record(fields, kind, files=values.get("L1", ()))
    for tag, role in (_ROLES_WITH_A3 if kind == "book" and "A3" in values else _ROLES).items():
        for printed, name in names_in(";".join(values[tag])) if tag in values else ():
            if role:
                record.names.append((role, person_or_body(printed, name)))
            if role != "translator":
                record.counted.append(name)
    return record
