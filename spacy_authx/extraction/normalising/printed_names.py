"""From the words of a person to the name as printed."""

import re

from ...names.persons import particles_first
from ...records.reference import Name
from ..tagging import facts as f
from ..tagging.decoding import Word
from .field_values import with_brackets

_ABBREVIATIONS = frozenset("Th Ch Chr Ph St Fr Wm Joh Friedr Wilh Heinr Jr Sr Jun Jnr Yu".split())
_BRACKETED_WORDS = re.compile(r"\([\w .,'’-]+\)")
_LONGEST_ABBREVIATION = max(map(len, _ABBREVIATIONS))


def persons_among(text: str, words: list[Word]) -> list[list[Word]]:
    """Usually one person. If family and given names each come twice, it is two.

    That is unless what divides the given names is in lower case, and so only a particle.
    """
    turns = [n for n in range(1, len(words)) if words[n][2] != words[n - 1][2]]
    parts = [words[n][2] for n in (0, *turns)]
    if parts not in ([f.FAMILY, f.GIVEN] * 2, [f.GIVEN, f.FAMILY] * 2):
        return [words]
    first, stop = turns[1:] if parts[0] == f.FAMILY else turns[:2]
    if not text[words[first][0] : words[stop - 1][1]].islower():
        return [words[: turns[1]], words[turns[1] :]]
    return [[*words[:first], *((a, b, f.GIVEN) for a, b, _ in words[first:stop]), *words[stop:]]]


def person(text: str, words: list[Word], previous: Name | None) -> Name:
    """`previous` is the name before it in its list."""
    family = given = suffix = particle = ""
    for start, last_start, end, part in _parts(_without_stray_bracket(text, words)):
        if end - last_start <= _LONGEST_ABBREVIATION and (part != f.FAMILY or family):
            # In "Ng TW, Wu X. Title", the stop is not the initial's.
            is_bare = _has_bare_initials(previous) and "." not in text[start:end]
            end = name_end(text, last_start, end, bare_initials=is_bare)
        printed = text[start:end]
        if part == f.GIVEN:
            given = f"{given} {printed}" if given else printed
        elif part == f.SUFFIX:
            suffix = printed
        elif part == f.DEGREE:
            continue
        elif family:
            particle = printed
        else:
            family = printed
    family, given = particles_first(family, given, particle)
    if not family:
        family, given = given, ""
    span = with_brackets(text, words[0][0], end)
    return Name(family or None, given or None, suffix or None, span=span)


def name_end(text: str, word_start: int, end: int, *, bare_initials: bool) -> int:
    """Take in the full stop of an initial or abbreviation, but not one that ends a sentence."""
    length, following = end - word_start, text[end : end + 1]
    if following != ".":
        goes_on = length == 1 and following in ("'", "’") and text[word_start].islower()  # "d'"
    elif length == 1:
        goes_on = not bare_initials
    else:
        is_inside_list = length <= 4 and text[end + 1 : end + 2] in (",", ";", "/", ":")
        goes_on = is_inside_list or text[word_start:end] in _ABBREVIATIONS
    return end + 1 if goes_on else end


def _without_stray_bracket(text: str, words: list[Word]) -> list[Word]:
    """A part of a name does not run on into a bracket, unless it fills that bracket."""
    bracket = text.rfind("(", words[0][0], words[-1][0])
    if bracket < 0 or _BRACKETED_WORDS.match(text, bracket, words[-1][1] + len(".)")):
        return words
    before = [word for word in words if word[0] < bracket]
    return before if before[-1][2] == words[len(before)][2] else words


def _parts(words: list[Word]) -> list[tuple[int, int, int, int]]:
    """For each run of one part: its start, the start of its last word, its end, and the part."""
    runs: list[tuple[int, int, int, int]] = []
    for start, end, part in words:
        first = runs.pop()[0] if runs and runs[-1][3] == part else start
        runs.append((first, start, end, part))
    return runs


def _has_bare_initials(name: Name | None) -> bool:
    return bool(name and name.given and name.given.isalpha() and name.given.isupper())
