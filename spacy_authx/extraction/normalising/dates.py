"""Printed dates to ISO 8601."""

import datetime
import re
from collections import defaultdict
from functools import cache

from .ordinals import ROMAN

# Where two languages give one word to different months, the earlier has it.
_LANGUAGES = "en de de_AT fr es pt it nl ru uk pl cs sv da nb fi tr el hu id ca ro".split()
_PIECE = re.compile(r"\d+|[^\W\d_]+")
_NOT_ENGLISH = re.compile(
    r"\b(?:le|du|am|vom|stand|zugriff|abgerufen|abruf|el|em|il|op|acceso|consulta\w*|visita\w*|"
    r"обращения)\W*$",
    re.IGNORECASE,
)
_SHORTEST_MONTH = 3


def iso_date(printed: str, before: str = "") -> str | None:
    """As precise as is certain, or None if it has no year.

    "3/4/2021" may be American, and gives only its year, unless a foreign cue is `before` it.
    """
    pieces = _PIECE.findall(printed)
    numbers = [piece for piece in pieces if piece.isdecimal()]
    years = [number for number in numbers if len(number) == 4 and "1000" < number < "2100"]
    named = [month for piece in pieces if (month := month_of(piece))]
    small = [int(number) for number in numbers if len(number) <= 2]
    if len(pieces) == 3 and pieces[1].lower() in ROMAN:  # "3.IV.1921"
        named = [ROMAN[pieces[1].lower()]]
    if years:
        year = int(years[0])
    elif len(small) + bool(named) == 3:
        this_year = datetime.date.today().year
        year = this_year - (this_year - small.pop()) % 100  # the latest that is not in the future
    else:
        return None
    if named:
        return _checked(year, named[0], *small[:1])
    if len(small) != 2 or years[:1] == numbers[:1]:
        return _checked(year, *small[:2])
    return _of_two_numbers(
        year, small[0], small[1], "." in printed or bool(_NOT_ENGLISH.search(before))
    )


def month_of(word: str) -> int | None:
    """Of a month's name, or of its beginning."""
    return _months().get(word.casefold()) if word.isalpha() else None


def _of_two_numbers(year: int, first: int, second: int, day_leads: bool) -> str:
    if second > 12:
        return _checked(year, first, second)
    if day_leads or first > 12 or first == second:
        return _checked(year, second, first)
    return str(year)


def _checked(*parts: int) -> str:
    """Without the parts that the calendar lacks."""
    try:
        date = datetime.date(*(*parts, 1, 1)[:3])
    except ValueError:
        return _checked(*parts[:-1])
    return "-".join(date.isoformat().split("-")[: len(parts)])


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names  # Many lists have no month, and need not wait for it.

    months: dict[str, int] = {}
    for language in _LANGUAGES:
        meanings = defaultdict(set)
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                for month, name in get_month_names(width, context, language).items():
                    word = max(_PIECE.findall(name.casefold()), key=len)
                    for length in range(_SHORTEST_MONTH, len(word) + 1):
                        meanings[word[:length]].add(month)
        months = {word: min(own) for word, own in meanings.items() if len(own) == 1} | months
    return months
