"""The one place that normalises a person's name: to print it, to store it, and to compare it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ..words.particles import PARTICLES, TRAILING_PARTICLES

MAX_NAME = 200
# With the signs that catalogues put around what is not sorted on.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\ufeff\x98\x9c¬]")
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"([^\W\d_]+)(\.?)")
_SHORT_PARTICLES = {"v": "von", "d": "der"}


class GivenName(NamedTuple):
    letters: str
    is_abbreviated: bool


class PersonKey(NamedTuple):
    """Equal for the spellings of a name that differ in case, punctuation or a particle's place."""

    family: str
    suffix: str
    given: tuple[GivenName, ...]

    @property
    def is_abbreviated(self) -> bool:
        return all(name.is_abbreviated for name in self.given)


def particles_first(
    family: str, given: str, particle: str = "", *, any_case: bool = False
) -> tuple[str, str]:
    """Move "von" from the end of the given names, or from after them, before the family name."""
    if " " in given and (found := TRAILING_PARTICLES.search(given.lower() if any_case else given)):
        given, particle = given[: found.start()], f"{found[0]} {particle}".strip()
    if particle:
        space = "" if particle.endswith(("'", "’")) else " "
        family = f"{particle}{space}{family}".strip()
    return family, given


def normalised(family: str, given: str) -> tuple[str, str] | None:
    """A name from a list, in NFC and with its particles first. None if this is no name."""
    family, given = particles_first(_tidied(family), _tidied(given))
    is_name = _LETTER.search(family) and len(family) + len(given) <= MAX_NAME
    return (family, given) if is_name and family.isprintable() and given.isprintable() else None


@lru_cache(1 << 18)
def person_key(family: str, given: str, suffix: str) -> PersonKey:
    family, given = unicodedata.normalize("NFC", family), unicodedata.normalize("NFC", given)
    family, given = particles_first(family, given, any_case=given.isupper() and "." not in given)
    return PersonKey(_family_key(family), suffix.casefold().rstrip("."), _given_key(given, family))


def _tidied(part: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", part).split()))


def _family_key(family: str) -> str:
    words = [word for word, _ in _WORD.findall(family.casefold())]
    if len(words) > 1 and words[-1] in PARTICLES and family.split()[-1].islower():  # "Beyme von"
        words.insert(0, words.pop())
    if "." in family:
        words[:-1] = [_SHORT_PARTICLES.get(word, word) for word in words[:-1]]
    return "".join(words)


def _given_key(given: str, family: str) -> tuple[GivenName, ...]:
    max_initials = 2 if family.isupper() else 4  # "UTE" beside "MEIER" is a name.
    names = []
    for word, stop in _WORD.findall(given):
        if word.isupper() and len(word) <= max_initials:
            names += [GivenName(letter, True) for letter in word.casefold()]
        else:
            is_abbreviated = bool(stop) or (len(word) == 1 and word.islower())
            names.append(GivenName(word.casefold(), is_abbreviated))
    return tuple(names)
