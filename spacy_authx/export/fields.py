"""Give a format every field, so that a new one is never left out."""

import re
from collections.abc import Collection

from ..records.reference import FIELDS, Reference

_RANGE = re.compile(r"(\w+) ?[-–—‐]+ ?(\w+)")


def filled_fields(reference: Reference, but: Collection[str] = ()) -> dict[str, str]:
    """In the order of the table. `but` are those that the format has a place of its own for."""
    return {
        name: value for name in FIELDS if name not in but and (value := getattr(reference, name))
    }


def page_range(pages: str) -> tuple[str, str | None]:
    found = _RANGE.fullmatch(pages)
    return (found[1], found[2]) if found else (pages, None)
