"""Which words of a person are the family name, and which the given names."""

import re
from itertools import groupby

import numpy as np

from ...extraction.tagging import facts as f
from ...extraction.tagging.tagger import Tagger
from ...records.labelled import Mark, name_parts
from ...records.reference import Name
from .selection import Range

# For each word of a person: the first letter of its part, or "-" if it is left out, as a degree is.
Pattern = str
_LABELS = {"F": "FAMILY", "G": "GIVEN", "S": "SUFFIX"}
_LETTERS = {f.PART[label]: letter for letter, label in _LABELS.items()} | {f.DEGREE: "-"}
_SWAP = str.maketrans("FG", "GF")
_BOTH_PARTS = re.compile("F+G+|G+F+")
# The model is asked about a name where it expects one, since it may have missed it where it stands.
_SETTING = "{} (2001): A short history. London: Routledge."


def pattern_of(words: list[Range], parts: list[Mark]) -> Pattern:
    return "".join(
        next((part.label[0] for part in parts if part.start < b and a < part.end), "-")
        for a, b in words
    )


def parts_of(words: list[Range], pattern: Pattern) -> list[Mark]:
    parts = []
    for letter, run in groupby(zip(pattern, words, strict=True), lambda pair: pair[0]):
        own = [word for _, word in run]
        if letter in _LABELS:
            parts.append(Mark(own[0][0], own[-1][1], _LABELS[letter]))
    return parts


def as_recorded(text: str, words: list[Range], name: Name) -> Pattern:
    """A record holds a name's parts, but not where they are printed."""
    given = name.given and name.given.rstrip(".")
    found = pattern_of(words, name_parts(text, words[0][0], words[-1][1], given))
    values = {"F": name.family, "S": name.suffix, "G": name.given}
    pattern = ""
    for (start, end), letter in zip(words, found, strict=True):
        fitting = [own for own, value in values.items() if text[start:end] in (value or "")]
        pattern += letter if letter in fitting else next(iter(fitting), "-")
    return _sound(pattern)


def as_read(tagger: Tagger, text: str, words: list[Range]) -> Pattern:
    """The model's best reading of these words as one person."""
    start, end = words[0][0], words[-1][1]
    ends_in_initial = text[end : end + 1] == "." and end - words[-1][0] <= 2
    printed = text[start : end + ends_in_initial]
    tokens, lattice, *_ = tagger.analyse([_SETTING.format(printed)])
    starts, ends = tokens.spans()
    facts = np.where(starts < end - start, f.PERSON | f.CONTINUES, f.ANY_CATEGORY & ~f.PERSON)
    facts[0] = f.PERSON | f.BEGINS
    allowed = tagger.scheme.allowed(np.array([f.completed(own) for own in facts.tolist()]))
    paths = lattice.restricted(allowed).ranked_paths(0, 1)
    for _, states in paths:  # There is none if the model knows no name of this form.
        parts = tagger.scheme.facts[lattice.labels[states]] & f.ANY_PART
        own = parts[ends.searchsorted([first - start for first, _ in words], "right")]
        return _sound("".join(_LETTERS.get(part, "F") for part in own.tolist()))
    return "F" * len(words)


def swapped(pattern: Pattern) -> Pattern:
    return _sound(pattern.translate(_SWAP))


def with_part(pattern: Pattern, first: int, stop: int, letter: str) -> Pattern:
    """These words are added to the part, or else they alone are that part."""
    marked = letter * (stop - first)
    added = pattern[:first] + marked + pattern[stop:]
    if added != pattern and has_both_parts(added):
        return _sound(added)
    rest = re.sub("[FG]", letter.translate(_SWAP), pattern)
    return _sound(rest[:first] + marked + rest[stop:])


def has_both_parts(pattern: Pattern) -> bool:
    return bool(_BOTH_PARTS.fullmatch(re.sub("[S-]", "", pattern)))


def _sound(pattern: Pattern) -> Pattern:
    """One person begins with a name, has a family name, and has its given names side by side."""
    pattern = pattern if pattern[0] in "FG" else ("G" if "F" in pattern else "F") + pattern[1:]
    if "F" not in pattern:
        return pattern.replace("G", "F")
    if pattern[0] == "G":
        given, family, rest = pattern.partition("F")
        return given + family + rest.replace("G", "F")
    return re.sub("G.*G", lambda found: found[0].replace("F", "G"), pattern)
