"""The format that holds everything, and that every other can be made from."""

import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import BAD_RECORD, AuthxError
from ..reading.files import files_in, head_of, naming, opened
from ..records import FIELDS, Name, Reference, Result

_NAME_KEYS = ("family", "given", "suffix", "literal")
_TEXT_KEYS = ("type", *FIELDS)
# The name of a file may hold what UTF-8 cannot. JSON's own escapes can.
_dumps = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    for result in results:
        stream.write(to_line(result))


def to_line(result: Result) -> bytes:
    record: dict[str, Any] = {"source": result.source, "status": result.status}
    if result.message:
        record["message"] = result.message
    if result.unread_pages:
        record["unread_pages"] = result.unread_pages
    # One reference at a time, so that a long list's records are never all in memory.
    references = ", ".join([_dumps(to_record(reference)) for reference in result.references])
    line = f'{_dumps(record)[:-1]}, "references": [{references}]}}\n'
    return line.encode(errors="backslashreplace")


def to_record(reference: Reference) -> dict[str, Any]:
    record: dict[str, Any] = {"text": reference.text}
    if reference.page:
        record["page"] = reference.page
    record["origin"] = reference.origin
    record["authors"] = list(map(_name_record, reference.authors))
    record["editors"] = list(map(_name_record, reference.editors))
    if reference.et_al:
        record["et_al"] = True
    for key in _TEXT_KEYS:
        if value := getattr(reference, key):
            record[key] = value
    record["spans"] = reference.spans
    if reference.probability is not None:
        record["probability"] = round(reference.probability, 6)
    if reference.readings:
        record["readings"] = list(map(to_record, reference.readings))
    return record


def _name_record(name: Name) -> dict[str, Any]:
    record: dict[str, Any] = {key: value for key in _NAME_KEYS if (value := getattr(name, key))}
    if name.confidence is not None:
        record["confidence"] = name.confidence
    if name.inherited:
        record["inherited"] = True
    return record


def read_results(path: Path) -> Iterator[Result]:
    for file in files_in(path, {".jsonl"}):
        with naming(file), opened(file) as stream:
            number = 0
            try:
                # PowerShell saves a redirected output as UTF-16.
                lines = io.TextIOWrapper(stream, json.detect_encoding(head_of(stream)[:4]))
                for line in lines:
                    number += 1
                    if line.strip():
                        yield from_line(line)
            except BAD_RECORD as error:
                raise AuthxError(
                    f"{file}, line {max(number, 1)}: this is not the jsonl of `extract` or "
                    f"`parse` ({type(error).__name__}: {error})."
                ) from None


def from_line(line: bytes | str) -> Result:
    record = json.loads(line)
    references = list(map(from_record, record.get("references") or ()))
    source, status, message = (
        _text(record["source"]),
        _text(record.get("status", "ok")),
        _text(record.get("message")),
    )
    return Result(source or "", status, message, references, record.get("unread_pages") or [])


def from_record(record: dict[str, Any]) -> Reference:
    reference = Reference(
        _text(record["text"]) or "",
        page=int(record["page"]) if record.get("page") else None,
        origin=_text(record.get("origin", "list")),
        authors=list(map(_name, record.get("authors") or ())),
        editors=list(map(_name, record.get("editors") or ())),
        et_al=bool(record.get("et_al")),
        spans=[(int(start), int(end), label + "") for start, end, label in record.get("spans", ())],
        readings=list(map(from_record, record.get("readings", ()))),
        probability=record.get("probability"),
        **{key: _text(record[key]) for key in _TEXT_KEYS if key in record},
    )
    _place_names(reference)
    return reference


def _text(value: Any) -> Any:
    if value is None or type(value) is str:
        return value
    if type(value) is int:
        return str(value)
    raise TypeError(f"{value!r:.40} is no text")


def _name(record: dict[str, Any]) -> Name:
    get = record.get
    confidence = None if get("confidence") is None else float(record["confidence"])
    parts = _text(get("family")), _text(get("given")), _text(get("suffix")), _text(get("literal"))
    return Name(*parts, confidence, bool(get("inherited")))


def _place_names(reference: Reference) -> None:
    """Printed names have their spans in the same order."""
    bodies = [(start, end) for start, end, label in reference.spans if label == "CORPORATE"]
    for role, names in (("AUTHOR", reference.authors), ("EDITOR", reference.editors)):
        persons = ((start, end) for start, end, label in reference.spans if label == role)
        for name in names:
            if name.inherited:
                continue
            if not name.literal:
                name.span = next(persons, None)
            elif found := [span for span in bodies if reference.text[slice(*span)] == name.literal]:
                name.span = bodies.pop(bodies.index(found[0]))
