"""CSL-JSON, which Zotero and pandoc read."""

import json
from collections.abc import Iterable
from typing import Any, BinaryIO

from ..records import Name, Reference, Result
from .citations import keyed_chunks

_TYPES = {"article": "article-journal", "chapter": "chapter", "book": "book"}
_FIELDS = {
    "title": "title", "container": "container-title", "volume": "volume", "issue": "issue",
    "pages": "page", "publisher": "publisher", "place": "publisher-place", "doi": "DOI",
    "url": "URL", "text": "note",
}  # fmt: skip
_dumps = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    stream.write(b"[")
    for number, chunk in enumerate(keyed_chunks(results)):
        items = ",\n".join(_dumps(_item(key, reference)) for key, reference in chunk)
        stream.write(f"{',' * bool(number)}\n{items}".encode(errors="backslashreplace"))
    stream.write(b"\n]\n")


def _item(key: str, reference: Reference) -> dict[str, Any]:
    item: dict[str, Any] = {"id": key, "type": _TYPES.get(reference.type or "", "document")}
    for role, names in (("author", reference.authors), ("editor", reference.editors)):
        if names:
            item[role] = list(map(_name, names))
    if reference.year and reference.year.isdecimal():
        item["issued"] = {"date-parts": [[int(reference.year)]]}
    for ours, theirs in _FIELDS.items():
        if value := getattr(reference, ours):
            item[theirs] = value
    return item


def _name(name: Name) -> dict[str, str]:
    """Zotero ignores `suffix`. It and CSL's processors find one after the given names."""
    parts = {"family": name.family, "given": name.given, "literal": name.literal}
    if name.suffix and name.given:
        parts["given"] = f"{name.given}, {name.suffix}"
    elif name.suffix:
        parts["family"] = f"{name.family} {name.suffix}"
    return {key: value for key, value in parts.items() if value}
