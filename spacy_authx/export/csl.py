"""CSL-JSON, which Zotero and pandoc read."""

from collections.abc import Iterable
from typing import Any, BinaryIO

from ..plumbing.json_text import json_bytes
from ..records.reference import Name, Reference
from ..records.result import Result
from .fields import filled_fields, issued
from .keys import Chunk, keyed_chunks

TYPES = {
    "article": "article-journal", "chapter": "chapter", "book": "book",
    "conference-paper": "paper-conference", "thesis": "thesis", "report": "report",
    "webpage": "webpage", "newspaper": "article-newspaper", "dataset": "dataset",
    "software": "software", "case": "legal_case", "law": "legislation", "archival": "manuscript",
    "other": "document",
}  # fmt: skip
# Any other field has its own name, with hyphens.
_RENAMED = {
    "container": "container-title", "pages": "page", "place": "publisher-place", "doi": "DOI",
    "url": "URL", "series": "collection-title", "series_number": "collection-number",
    "isbn": "ISBN", "pmid": "PMID", "arxiv": "archive_location", "label": "citation-label",
}  # fmt: skip
_DATES = ("year", "date", "original_year", "accessed")


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    write_entries(keyed_chunks(results), stream)


def write_entries(chunks: Iterable[Chunk], stream: BinaryIO) -> None:
    stream.write(b"[")
    separator = b"\n"
    for chunk in chunks:
        items = b",\n".join(json_bytes(_item(key, reference)) for key, reference in chunk)
        stream.write(separator + items)
        separator = b",\n"
    stream.write(b"\n]\n")


def _item(key: str, reference: Reference) -> dict[str, Any]:
    item: dict[str, Any] = {"id": key, "type": TYPES.get(reference.type or "", "document")}
    for role, names in reference.roles():
        if names:
            item[role.replace("_", "-")] = list(map(_name, names))
    dates = issued(reference), reference.original_year, reference.accessed
    for variable, date in zip(("issued", "original-date", "accessed"), dates, strict=True):
        if date:
            item[variable] = _date(date)
    for name, value in filled_fields(reference, but=_DATES).items():
        item[_RENAMED.get(name, name.replace("_", "-"))] = value
    if reference.arxiv:
        item["archive"] = "arXiv"
    if reference.type == "report" and reference.series_number:
        item["number"] = item.pop("collection-number")
    if reference.text:
        item["note"] = reference.text
    return item


def _date(iso: str) -> dict[str, Any]:
    parts = iso.split("-")
    is_valid = all(part.isdecimal() and len(part) <= 4 for part in parts)
    return {"date-parts": [list(map(int, parts))]} if is_valid else {"literal": iso}


def _name(name: Name) -> dict[str, str]:
    """Zotero ignores `suffix`. It and CSL's processors find one after the given names."""
    parts = {"family": name.family, "given": name.given, "literal": name.literal}
    if name.suffix and name.given:
        parts["given"] = f"{name.given}, {name.suffix}"
    elif name.suffix:
        parts["family"] = f"{name.family} {name.suffix}"
    return {key: value for key, value in parts.items() if value}
