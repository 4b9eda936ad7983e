"""The one place that normalises a person's name: to print it, to store it, and to compare it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ..words.particles import PARTICLES, TRAILING_PARTICLES
from ..words.spelling import without_umlauts, words_in

MAX_NAME = 200
# With the signs that catalogues put around what is not sorted on.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\ufeff\x98\x9c¬]")
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"((?:[^\W\d_]|[\u0300-\u036f])+)(\.?)")
_HYPHEN = re.compile(r"\w\.? ?[-‐‑–] ?\w")
_VOWEL = re.compile("[aeiouy]")
_TITLES = frozenset(["dr", "prof", "sir", "jr", "sr"])
_SOUNDS = {"ph": "f", "th": "t", "ck": "k", "c": "k", "y": "i"}
_SOUND = re.compile(r"ph|th|ck|c(?![heiy])|(?<=[^aeiou])y")
_DOUBLED = re.compile(r"([^aeiou])\1")
MAX_GIVEN = 3


class GivenNames(NamedTuple):
    """Each is a whole name or an initial."""

    parts: tuple[str, ...]
    is_compound: bool  # as "Hans-Jörg" is

    @property
    def first(self) -> str:
        return self.parts[0] if self.parts else ""

    @property
    def are_initials(self) -> bool:
        return all(len(part) == 1 for part in self.parts)

    def fit(self, other: "GivenNames") -> bool:
        """Whether nothing that both say differs."""
        return "".join(self.parts) == "".join(other.parts) or all(
            one == two or (one[0] == two[0] and min(len(one), len(two)) == 1)
            for one, two in zip(self.parts, other.parts, strict=False)
        )


def particles_first(family: str, given: str, particle: str = "") -> tuple[str, str]:
    """Move "von" from the end of the given names, or from after them, before the family name."""
    if " " in given and (found := TRAILING_PARTICLES.search(given)):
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
def family_word(family: str) -> str:
    """Without particles, which stand on either side or are left out."""
    words = list(map(_folded, words_in(family)))
    return "".join([word for word in words if word not in PARTICLES and len(word) > 1] or words)


@lru_cache(1 << 18)
def given_names(given: str) -> GivenNames:
    parts: list[str] = []
    for word, stop in _WORD.findall(given):
        letters = _folded("".join(words_in(word)))
        is_particle = word.lower() in PARTICLES if len(word) > 1 else word in "vd"
        is_small = word.islower() and not given.islower()
        if (
            not letters
            or letters in _TITLES
            or (is_particle and (is_small or _is_later_word_in_capitals(given, parts)))
        ):
            continue
        if word.isupper() and len(word) > 1 and _are_initials(letters):
            parts += letters
        elif (len(word) == 1 and word.isupper()) or _is_abbreviated(letters, stop):
            parts.append(letters[0])
        else:
            parts.append(_as_it_sounds(letters))
    return GivenNames(tuple(parts[:MAX_GIVEN]), bool(_HYPHEN.search(given)))


def _folded(word: str) -> str:
    """A last "e" is no umlaut, and tells Xue from Xu."""
    return without_umlauts(word[:-1].encode()).decode() + word[-1:]


def _is_later_word_in_capitals(given: str, earlier: list[str]) -> bool:
    """As in "KLAUS VON"."""
    return bool(earlier) and given.isupper()


def _are_initials(capitals: str) -> bool:
    """As "HJ" and "RKM" are, while "UTE" is a name."""
    return len(capitals) == 2 or (len(capitals) <= 4 and not _VOWEL.search(capitals[1:]))


def _is_abbreviated(letters: str, stop: str) -> bool:
    """As "Th." and "Chr" are."""
    return len(letters) < 4 and (not _VOWEL.search(letters) or (bool(stop) and len(letters) < 3))


def _as_it_sounds(name: str) -> str:
    """So that Stephan is Stefan, and Mathias is Matthias. The initial stays."""
    return name[0] + _DOUBLED.sub(r"\1", _SOUND.sub(lambda old: _SOUNDS[old[0]], name[1:]))


def _tidied(part: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", part).split()))


def spelling_rank(family: str, given: str, count: int) -> tuple:
    """Of the spellings of one name, that with the highest is shown."""
    is_whole = not given_names(given).are_initials
    return (
        is_whole,
        bool(given),
        not family.isupper(),
        count,
        not family.isascii(),
        len(given),
        family,
        given,
    )
