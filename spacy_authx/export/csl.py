"""CSL-JSON, which Zotero and pandoc read."""

from collections.abc import Iterable
from typing import Any, BinaryIO

from ..plumbing.json_text import json_bytes
from ..records.reference import Name, Reference
from ..records.result import Result
from .fields import filled_fields
from .keys import keyed_chunks

_TYPES = {"article": "article-journal", "chapter": "chapter", "book": "book"}
# Any other field has its own name, with hyphens.
_RENAMED = {
    "container": "container-title", "pages": "page", "place": "publisher-place", "doi": "DOI",
    "url": "URL",
}  # fmt: skip


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    stream.write(b"[")
    separator = b"\n"
    for chunk in keyed_chunks(results):
        items = b",\n".join(json_bytes(_item(key, reference)) for key, reference in chunk)
        stream.write(separator + items)
        separator = b",\n"
    stream.write(b"\n]\n")


def _item(key: str, reference: Reference) -> dict[str, Any]:
    item: dict[str, Any] = {"id": key, "type": _TYPES.get(reference.type or "", "document")}
    for role, names in reference.roles():
        if names:
            item[role] = list(map(_name, names))
    if reference.year and reference.year.isdecimal():
        item["issued"] = {"date-parts": [[int(reference.year)]]}
    for name, value in filled_fields(reference, but=("year",)).items():
        item[_RENAMED.get(name, name.replace("_", "-"))] = value
    if reference.text:
        item["note"] = reference.text
    return item


def _name(name: Name) -> dict[str, str]:
    """Zotero ignores `suffix`. It and CSL's processors find one after the given names."""
    parts = {"family": name.family, "given": name.given, "literal": name.literal}
    if name.suffix and name.given:
        parts["given"] = f"{name.given}, {name.suffix}"
    elif name.suffix:
        parts["family"] = f"{name.family} {name.suffix}"
    return {key: value for key, value in parts.items() if value}
