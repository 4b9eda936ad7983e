"""Results as JSON: the format that holds everything, and that every other can be made from."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import compress, islice
from operator import attrgetter
from typing import Any, TypeVar

import msgspec

from ..plumbing.json_text import json_bytes, json_line
from ..words.others import others_follow
from .labels import NAME_LABELS, ROLE_LABELS
from .mention import Mention
from .paper import PAPER_FIELDS, Paper
from .reference import FIELDS, Name, Reference
from .result import Result

VERSION = 3  # Version 2 has no mentions.
Record = TypeVar("Record", Result, Reference, Mention, Paper)

_NAME_KEYS = ("family", "given", "suffix", "literal", "person", "gnd", "orcid")
_FLAG_AND_TEXT_KEYS = ("et_al", "editors_et_al", "type", *FIELDS, "note", "work", "record")
_MENTION_KEYS = ("text", "page", "note", "locator", "reference", "context")
_TEXT_KEYS = {"source", "text", "note", "record", *_NAME_KEYS, *FIELDS}
_flags_and_texts = attrgetter(*_FLAG_AND_TEXT_KEYS)
_AT_ONCE = 200  # references


def to_line(result: Result) -> bytes:
    return b"".join(line_pieces(result, iter(result.references)))


def line_pieces(result: Result, references: Iterator[Reference]) -> Iterator[bytes]:
    """The result's line, with these references in place of its own. Few are held at a time."""
    head = {
        "source": result.source,
        "folder": result.folder,
        "status": result.status,
        "message": result.message,
        "unread_pages": result.unread_pages,
        "sha256": result.sha256,
        "sketch": result.sketch,
        "version": VERSION,
        "settings": dict(sorted(result.settings.items())),
        "paper": result.paper and paper_record(result.paper),
    }
    opening = json_bytes({key: value for key, value in head.items() if value or key == "source"})
    yield opening.removesuffix(b"}") + b', "references": ['
    comma = b""
    while records := list(map(to_record, islice(references, _AT_ONCE))):
        yield comma + json_bytes(records)[1:-1]
        comma = b", "
    yield b'], "mentions": %b}\n' % json_bytes(list(map(mention_record, result.mentions)))


def from_line(line: bytes) -> Result:
    record = json.loads(line)
    if not isinstance(record, dict) or ("references" not in record and "status" not in record):
        raise ValueError('it has no "references"')
    version = _version_of(record)
    result = _validated(record, Result)
    for reference in result.references:
        _complete(reference, version)
    for mention in result.mentions:
        if mention.reference not in range(len(result.references)):
            mention.reference = None  # A user has taken references out.
    return result


def head_of_line(line: bytes) -> Result:
    """Of a line that `to_line` wrote, without its references and mentions."""
    return from_line(line.partition(b', "references": [')[0] + b', "references": []}')


def renamed(line: str, source: str, folder: str | None) -> bytes:
    """A saved line with another source. Keys that we do not know stay."""
    place = {"source": source, "folder": folder} if folder else {"source": source}
    rest = {k: value for k, value in json.loads(line).items() if k not in ("source", "folder")}
    return json_line(place | rest)


def to_json(reference: Reference) -> str:
    """One reference that stands alone, and so has its own version."""
    return json_bytes(to_record(reference) | {"version": VERSION}).decode()


def from_record(record: dict[str, Any]) -> Reference:
    """One reference that stands alone."""
    version = _version_of(record)
    reference = _validated(record, Reference)
    _complete(reference, version)
    return reference


def to_record(reference: Reference) -> dict[str, Any]:
    record: dict[str, Any] = {"text": reference.text}
    if reference.page:
        record["page"] = reference.page
    record["origin"] = reference.origin
    record["authors"] = list(map(_name_record, reference.authors))
    record["editors"] = list(map(_name_record, reference.editors))
    if reference.translators:
        record["translators"] = list(map(_name_record, reference.translators))
    if reference.container_authors:
        record["container_authors"] = list(map(_name_record, reference.container_authors))
    values = _flags_and_texts(reference)
    record.update(compress(zip(_FLAG_AND_TEXT_KEYS, values, strict=False), values))
    if reference.confidence is not None:
        record["confidence"] = reference.confidence
    if reference.link_confidence is not None:
        record["link_confidence"] = reference.link_confidence
    record["spans"] = reference.spans
    if reference.probability is not None:
        record["probability"] = round(reference.probability, 6)
    if reference.readings:
        record["readings"] = list(map(to_record, reference.readings))
    return record


def mention_record(mention: Mention) -> dict[str, Any]:
    record = {key: value for key in _MENTION_KEYS if (value := getattr(mention, key)) is not None}
    return record | {"full": True} if mention.full else record


def mention_from_record(record: dict[str, Any]) -> Mention:
    return _validated(record, Mention)


def paper_record(paper: Paper) -> dict[str, Any]:
    record = {key: value for key in PAPER_FIELDS if (value := getattr(paper, key))}
    return record | {"authors": list(map(_name_record, paper.authors))} if paper.authors else record


def paper_from_record(record: dict[str, Any]) -> Paper:
    return _validated(record, Paper)


def _name_record(name: Name) -> dict[str, Any]:
    record: dict[str, Any] = {key: value for key in _NAME_KEYS if (value := getattr(name, key))}
    if name.confidence is not None:
        record["confidence"] = name.confidence
    if name.link_confidence is not None:
        record["link_confidence"] = name.link_confidence
    if name.inherited:
        record["inherited"] = True
    return record


def _version_of(record: dict[str, Any]) -> int:
    version = int(record.get("version") or 1)
    if version > VERSION:
        raise ValueError("a later release wrote it; upgrade spacy-authx")
    return version


def _validated(record: dict[str, Any], wanted: type[Record]) -> Record:
    try:
        return msgspec.convert(record, wanted)
    except msgspec.ValidationError:
        return msgspec.convert(_tidied(record), wanted, strict=False)


def _tidied(data: Any, key: str = "") -> Any:
    """Undo what a pass through a data frame does: nulls for missing keys, and 1997 for "1997"."""
    if isinstance(data, dict):
        return {name: _tidied(value, name) for name, value in data.items() if value is not None}
    if isinstance(data, list):
        return list(map(_tidied, data))
    return str(data) if key in _TEXT_KEYS and type(data) is int else data


def _complete(reference: Reference, version: int) -> None:
    """Add what the JSON does not hold."""
    if not all(label.isupper() for _, _, label in reference.spans):
        reference.spans = [(start, end, label.upper()) for start, end, label in reference.spans]
    _place_names(reference)
    if version == 1 and reference.et_al and reference.editors and not reference.editors_et_al:
        _divide_et_al(reference)
    for reading in reference.readings:
        _complete(reading, version)


def _place_names(reference: Reference) -> None:
    """Printed names have their spans in the same order."""
    # Names wait under their role. Authors and editors that are bodies wait under their text.
    waiting: dict[str, deque[tuple[int, int]]] = defaultdict(deque)
    for start, end, label in reference.spans:
        if label in ROLE_LABELS:
            waiting[label].append((start, end))
        elif label == "CORPORATE":
            waiting[reference.text[start:end]].append((start, end))
    for role, names in reference.roles():
        label = role.upper()
        keyed = [
            (name.literal if name.literal and label in NAME_LABELS else label, name)
            for name in names
            if not name.inherited
        ]
        # A record that came without spans has some once it is corrected.
        lacks_spans = 0 < len(waiting[label]) < sum(key == label for key, _ in keyed)
        for key, name in keyed:
            spans = waiting.get(key)
            if spans and (not lacks_spans or _is_printed(name, reference.text[slice(*spans[0])])):
                name.span = spans.popleft()


def _is_printed(name: Name, printed: str) -> bool:
    return all(word in printed for word in re.findall(r"\w+", name.inverted()))


def _divide_et_al(reference: Reference) -> None:
    """Version 1 had one flag for both lists. The text shows which it meant."""
    authors, editors = (
        any(name.span and others_follow(reference.text, name.span[1]) for name in names)
        for names in (reference.authors, reference.editors)
    )
    reference.editors_et_al = editors or not reference.authors
    reference.et_al = authors or not reference.editors_et_al
