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


def issued(reference: Reference) -> str | None:
    """The date, or the year if there is no date or a user has corrected only the year."""
    date, year = reference.date, reference.year
    return date if date and date.startswith(year or "") else year


def container_and_series(reference: Reference) -> tuple[str | None, str | None]:
    """A model that knows no series gives that of a book as its container."""
    is_series = reference.type == "book" and reference.title
    series = reference.series or (reference.container if is_series else None)
    return None if reference.container == series else reference.container, series


def page_range(pages: str) -> tuple[str, str | None]:
    """The last page of "284-7" is 287."""
    if not (found := _RANGE.fullmatch(pages)):
        return pages, None
    first, last = found.groups()
    whole = first[: -len(last)] + last
    return first, whole if (first + last).isdecimal() and whole > first else last
