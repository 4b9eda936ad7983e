"""The format that holds everything, and that every other can be made from."""

import io
import json
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import BAD_RECORD, AuthxError
from ..reading.files import head_of, naming, opened
from ..reading.folders import files_in
from ..records import FIELDS, Name, Reference, Result
from ..words.others import others_follow

VERSION = 2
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
    if result.sha256:
        record["sha256"] = result.sha256
    record["version"] = VERSION
    if result.settings:
        record["settings"] = dict(sorted(result.settings.items()))
    # One reference at a time, so that a long list's records are never all in memory.
    references = ", ".join([_dumps(to_record(reference)) for reference in result.references])
    line = f'{_dumps(record)[:-1]}, "references": [{references}]}}\n'
    return line.encode(errors="backslashreplace")


def to_json(reference: Reference) -> str:
    """One record that stands alone, and so has its own version."""
    record = _dumps(to_record(reference) | {"version": VERSION})
    return record.encode(errors="backslashreplace").decode()


def from_json(text: str) -> Reference:
    record = json.loads(text)
    return from_record(record, record["version"])


def to_record(reference: Reference) -> dict[str, Any]:
    record: dict[str, Any] = {"text": reference.text}
    if reference.page:
        record["page"] = reference.page
    record["origin"] = reference.origin
    record["authors"] = list(map(_name_record, reference.authors))
    record["editors"] = list(map(_name_record, reference.editors))
    if reference.et_al:
        record["et_al"] = True
    if reference.editors_et_al:
        record["editors_et_al"] = True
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


def renamed(line: str, source: str) -> bytes:
    """A saved line with another source. Keys that we do not know stay."""
    return (_dumps(json.loads(line) | {"source": source}) + "\n").encode(errors="backslashreplace")


def read_results(path: Path) -> Iterator[Result]:
    for file in files_in(path, {".jsonl"}):
        yield from read_file(file)


def read_file(file: Path, *, may_be_torn: bool = False) -> Iterator[Result]:
    """A torn line is a last one that a kill or a full disk has cut."""
    for number, line in saved_lines(file):
        try:
            result = from_line(line.encode())
        except BAD_RECORD as error:
            if may_be_torn and not line.endswith("\n"):
                return
            cause = "it is not UTF-8" if isinstance(error, UnicodeError) else repr(error)
            raise AuthxError(
                f"{file}, line {number}: this is not the jsonl of `extract` or `parse` ({cause})."
            ) from None
        yield result


def saved_lines(file: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. A bad byte spoils only its own line."""
    with naming(file), opened(file) as stream:
        # PowerShell saves a redirected output as UTF-16.
        encoding = json.detect_encoding(head_of(stream)[:4])
        try:
            for number, line in enumerate(io.TextIOWrapper(stream, encoding, "surrogateescape"), 1):
                if line.strip():
                    yield number, line.lstrip("\ufeff")  # Joined files have a mark each.
        except UnicodeError as error:
            raise AuthxError(
                f"{file} is not the jsonl of `extract` or `parse` ({error})."
            ) from None


def from_line(line: bytes) -> Result:
    record = json.loads(line)
    if "references" not in record and "status" not in record:
        raise KeyError("references")
    version = record.get("version", 1)
    return Result(
        _text(record["source"]) or "",
        _text(record.get("status", "ok")),
        _text(record.get("message")),
        [from_record(reference, version) for reference in record.get("references") or ()],
        record.get("unread_pages") or [],
        _text(record.get("sha256")),
        dict(record.get("settings", {})),
    )


def from_record(record: dict[str, Any], version: int = VERSION) -> Reference:
    if version > VERSION:
        raise ValueError("a later release wrote it; upgrade spacy-authx")
    reference = Reference(
        _text(record["text"]) or "",
        page=int(record["page"]) if record.get("page") else None,
        origin=_text(record.get("origin", "list")),
        authors=list(map(_name, record.get("authors") or ())),
        editors=list(map(_name, record.get("editors") or ())),
        et_al=bool(record.get("et_al")),
        editors_et_al=bool(record.get("editors_et_al")),
        spans=[
            (int(start), int(end), label.upper()) for start, end, label in record.get("spans", ())
        ],
        readings=[from_record(reading, version) for reading in record.get("readings", ())],
        probability=record.get("probability"),
        **{key: _text(record[key]) for key in _TEXT_KEYS if key in record},
    )
    _place_names(reference)
    if version == 1 and reference.et_al and reference.editors and "editors_et_al" not in record:
        _divide_et_al(reference)
    return reference


def _divide_et_al(reference: Reference) -> None:
    """Version 1 had one flag for both lists. The text shows which it meant."""
    authors, editors = (
        any(name.span and others_follow(reference.text, name.span[1]) for name in names)
        for names in (reference.authors, reference.editors)
    )
    reference.editors_et_al = editors or not reference.authors
    reference.et_al = authors or not reference.editors_et_al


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
    bodies: dict[str, deque[tuple[int, int]]] = defaultdict(deque)
    for start, end, label in reference.spans:
        if label == "CORPORATE":
            bodies[reference.text[start:end]].append((start, end))
    for role, names in (("AUTHOR", reference.authors), ("EDITOR", reference.editors)):
        persons = ((start, end) for start, end, label in reference.spans if label == role)
        for name in names:
            if name.inherited:
                continue
            if not name.literal:
                name.span = next(persons, None)
            elif bodies[name.literal]:
                name.span = bodies[name.literal].popleft()
