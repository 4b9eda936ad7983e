"""An item of CSL-JSON, or a work of Crossref, whose JSON is a dialect of it."""

from typing import Any

from ...records.reference import Name, WorkType
from .genres import work_type
from .person_ids import as_gnd, as_orcid
from .record import Record, Role

_FIELDS = {
    "id": "record", "title": "title", "subtitle": "subtitle", "container-title": "container",
    "volume": "volume", "issue": "issue", "page": "pages", "publisher": "publisher",
    "publisher-place": "place", "publisher-location": "place", "collection-title": "series",
    "collection-number": "series_number", "edition": "edition", "edition-number": "edition",
    "DOI": "doi", "doi": "doi", "ISBN": "isbn",
}  # fmt: skip
_ROLES: dict[str, Role] = {
    "author": "author", "editor": "editor", "contributor": "editor", "translator": "translator",
}  # fmt: skip
_COUNTED = ("author", "editor")
# Crossref's "issued" is the earlier date, but an article is cited by that of its printed issue.
_DATES = ("published-print", "issued", "published", "published-online")


def csl_record(item: dict[str, Any]) -> Record:
    fields = {
        _FIELDS[key]: value if isinstance(value, str) else _text(value)
        for key, value in item.items()
        if key in _FIELDS
    }
    for key in _DATES:
        if key in item and (date := _date(item[key])):
            fields["year"] = date
            break
    record = Record(fields, work_type(_text(item.get("type"))), [], _files(item.get("file")), [])
    if isinstance(containers := item.get("container-title"), list) and containers:
        fields |= _crossref_containers(containers, record.type)
    for key, role in _ROLES.items():
        for parts in item.get(key) or ():
            name = _name(parts)
            record.names.append((role, name))
            if key in _COUNTED and name.family:
                record.counted.append(name)
    return record


def _text(value: Any) -> str:
    if isinstance(value, list):
        value = value[0] if value else None
    return str(value) if isinstance(value, str | int | float) else ""


def _date(date: Any) -> str:
    if not isinstance(date, dict):
        return _text(date)
    parts = date.get("date-parts")
    return _text(parts[0] if parts else None) or _text(date.get("raw") or date.get("literal"))


def _files(value: Any) -> list[str]:
    return [] if not value else list(map(_text, value if isinstance(value, list) else [value]))


def _crossref_containers(titles: list[Any], kind: WorkType | None) -> dict[str, str]:
    """A book's only container is its series, and a chapter's series comes before its book."""
    if kind == "book":
        return {"container": "", "series": _text(titles)}
    if kind in ("chapter", "conference-paper") and len(titles) > 1:
        return {"container": _text(titles[-1]), "series": _text(titles)}
    return {}


def _name(parts: dict[str, Any]) -> Name:
    family, given = parts.get("family"), parts.get("given") or ""
    if not family:
        name = Name(literal=_text(parts.get("literal") or parts.get("name") or given))
    else:
        given, _, suffix = (given if isinstance(given, str) else "".join(given)).partition(",")
        name = Name(family, given, suffix.strip("! ") or None)
    if len(parts) == 2 and given and isinstance(family, str):  # Most have nothing else.
        return name
    if family:
        words = parts.get("dropping-particle"), parts.get("non-dropping-particle"), family
        name.family = " ".join(filter(None, words))
        name.suffix = _text(parts.get("suffix")) or name.suffix
    if orcid := parts.get("ORCID") or parts.get("orcid"):
        name.orcid = as_orcid(orcid)
    if gnd := parts.get("GND") or parts.get("gnd"):
        name.gnd = as_gnd(gnd)
    return name
