"""What the words of a line say about it, without a look at the lines around it."""

import re
from functools import cache, cached_property
from typing import Any

import numpy as np

from ..chain.positions import step_of
from ..plumbing.hashing import HashIndex, finished, folded
from ..plumbing.jit import inlined, kernel
from ..words import signs
from ..words.kinds import KIND_RANGE, Kind, kind_bits, kinds_of
from ..words.tokens import Tokens
from .line_cues import heading_of

_SURE_WORD = re.compile("[0-9A-Za-zА-я]")
_PROSE = kind_bits([Kind.LOWER_CASE, Kind.FUNCTION, Kind.PARTICLE, Kind.IN])
# `contents` has a bit for each of these groups.
_CONTENTS = kind_bits(
    [Kind.YEAR], [Kind.INITIAL], [Kind.EDITED], [Kind.PAGES, Kind.VOLUME, Kind.ISSUE],
    [Kind.CITY, Kind.PUBLISHER], [Kind.JOURNAL, Kind.COLLECTION, Kind.REPORT], [Kind.LINK],
)  # fmt: skip
_NAME_LIKE = kind_bits(
    [Kind.CAPITALISED, Kind.CAPITALS, Kind.FEW_CAPITALS, Kind.INITIAL, Kind.PARTICLE, Kind.AND]
)
_TELLING = signs.COLON | signs.OPEN | signs.QUOTE | signs.SEMICOLON | signs.SLASH | signs.SYMBOL
_DIVIDING, _DASHES = signs.STOP | signs.COMMA | signs.COLON, signs.DASH | signs.HYPHEN

# Stored models know these attributes by other names.
STORED_NAMES = {
    "label": "marker", "last_label": "last_marker", "labelled_near": "markers_near",
    "label_habit": "marker_habit",
}  # fmt: skip
SENTENCE_WORDS = """ist sind war waren hat haben hatte wird werden wurde wurden kann können dass daß
    sich nicht auch sie er es wir sehr aber diese dieser dieses zeigt is are was were has have had
    that which this these we it be been not also they their can shows found"""

_HASH, _NUMBER = np.uint64, np.int64
_LINE = np.dtype(
    [
        # How it begins.
        ("lead", _HASH),  # the punctuation before the first word
        ("first_word", _HASH),
        ("second_word", _HASH),
        ("first_kind", _NUMBER),
        *((f"start{n}", _HASH) for n in (1, 2, 3, 4)),  # so many kinds, with their punctuation
        ("names_length", _NUMBER),  # how many words could be names
        ("after_names", _HASH),
        ("first_year", _NUMBER),  # the punctuation around it
        ("year_place", _NUMBER),
        ("after_year", _HASH),  # a title, or a verb
        # How it ends.
        ("last_word", _HASH),
        ("close", _HASH),  # the punctuation after the last word
        *((f"end{n}", _HASH) for n in (1, 2, 3)),
        # What is in it.
        ("length", _NUMBER),
        ("contents", _NUMBER),
        ("clues", _NUMBER),  # how many kinds of word it has that references have
        ("signs", _NUMBER),
        ("prose", _NUMBER),  # This and the next two are shares of its words.
        ("punctuation", _NUMBER),
        ("digits", _NUMBER),
        ("longest_prose", _NUMBER),  # words in lower case, with no punctuation among them
        ("verbs", _NUMBER),  # words that sentences need and titles do without
        ("has_year", bool),
        ("stops", bool),
        ("looks_first", bool),  # It begins with a name and a comma, or with initials.
    ],
    align=True,
)
_WORD = np.dtype(
    [(name, _HASH) for name in ("word", "gap_before", "gap_after")]
    + [(name, _NUMBER) for name in ("kind", "before", "after", "is_verb")]
)
Line = Any  # a row of `_LINE`. Numba offers its fields as attributes.


@cache
def _sentence_words() -> HashIndex:
    return HashIndex(np.unique(Tokens([SENTENCE_WORDS]).words))


class Wording:
    """Each field of `_LINE` and each public property is an integer for each line."""

    def __init__(self, texts: list[str]) -> None:
        self._texts = texts
        self._tokens = tokens = Tokens(list(map(_with_a_word, texts)))
        words = np.empty(len(tokens), _WORD)
        words["kind"] = self._kinds = kinds_of(tokens)
        words["word"], words["is_verb"] = tokens.words, _sentence_words().find(tokens.words) >= 0
        words["gap_before"], words["gap_after"] = tokens.gap_before, tokens.gap_after
        words["before"], words["after"] = tokens.signs_before, tokens.signs_after
        self._rows = np.zeros(len(texts), _LINE)
        _describe(words, tokens.offsets, self._rows)

    def __getitem__(self, name: str) -> np.ndarray:
        return self._rows[name] if name in _FIELDS else getattr(self, STORED_NAMES.get(name, name))

    def __getattr__(self, name: str) -> np.ndarray:
        if name not in _FIELDS:
            raise AttributeError(name)
        return self._rows[name]

    @cached_property
    def heading(self) -> np.ndarray:
        return np.array([heading_of(text) for text in self._texts], np.int64)


_FIELDS = frozenset(_LINE.names or ())


def _with_a_word(text: str) -> str:
    """A line with no word is given one, so that it has a first and a last."""
    return text if _SURE_WORD.search(text) or len(Tokens([text])) else text + "0"


@kernel
def _describe(tokens: np.ndarray, offsets: np.ndarray, lines: np.ndarray) -> None:
    for n in range(len(lines)):
        words = tokens[offsets[n] : offsets[n + 1]]
        _describe_contents(lines[n], words)
        _describe_ends(lines[n], words)
        _describe_names_and_year(lines[n], words)


@inlined
def _describe_contents(line: Line, words: np.ndarray) -> None:
    n_prose = n_divided = n_numbers = n_verbs = flow = longest = 0
    for t in range(len(words)):
        word = words[t]
        line.clues += _CONTENTS[word.kind] & ~line.contents > 0
        line.contents |= _CONTENTS[word.kind]
        line.signs |= word.after & _TELLING
        n_prose += _PROSE[word.kind]
        n_divided += word.after & _DIVIDING > 0
        n_numbers += word.kind == Kind.NUMBER
        n_verbs += word.is_verb
        flow = flow + 1 if t and _PROSE[word.kind] and word.before == signs.SPACE else 0
        longest = max(longest, flow)
    size = len(words)
    line.length, line.longest_prose = step_of(size // 3), step_of(longest)
    line.prose, line.punctuation = _share(n_prose, size, 8), _share(n_divided, size, 8)
    line.digits, line.verbs = _share(n_numbers, size, 5), min(n_verbs, 5)


@inlined
def _describe_ends(line: Line, words: np.ndarray) -> None:
    size = len(words)
    first, last = words[0], words[size - 1]
    line.lead, line.first_word, line.first_kind = first.gap_before, first.word, first.kind
    line.second_word = words[min(1, size - 1)].word
    line.start1, line.start2 = _pattern(words, 0, 1), _pattern(words, 0, 2)
    line.start3, line.start4 = _pattern(words, 0, 3), _pattern(words, 0, 4)
    line.close, line.last_word, line.stops = last.gap_after, last.word, last.after & signs.STOP
    line.end1, line.end2 = _pattern(words, size - 1, 1), _pattern(words, size - 2, 2)
    line.end3 = _pattern(words, size - 3, 3)


@inlined
def _describe_names_and_year(line: Line, words: np.ndarray) -> None:
    size = len(words)
    n_names = year = 0
    while n_names < size and _NAME_LIKE[words[n_names].kind]:
        n_names += 1
    while year < size and words[year].kind != Kind.YEAR:
        year += 1
    beyond = min(n_names, size - 1)
    line.names_length = step_of(n_names)
    line.after_names = _pattern(words, beyond, 1) + np.uint64(words[beyond].before)
    line.has_year, line.year_place = year < size, -1
    if line.has_year:
        line.first_year = words[year].before * signs.SIGNS_RANGE + words[year].after
        line.year_place = step_of(year)
    line.after_year = _pattern(words, year + 1, 1) + np.uint64(line.first_year)

    first, second = words[0], words[min(1, size - 1)]
    has_initials = second.kind == Kind.INITIAL or second.kind == Kind.FEW_CAPITALS
    if n_names >= 2 and first.kind != Kind.AND and (has_initials or first.after & signs.COMMA):
        line.looks_first = True
    elif year == 0:
        line.looks_first = first.before & _DASHES
    elif line.has_year:
        line.looks_first = year == n_names or first.kind == Kind.REPEATED


@inlined
def _pattern(words: np.ndarray, first: int, length: int) -> np.uint64:
    """The hash of the words' kinds, and of the signs after each, spaces aside."""
    total = np.uint64(0)
    for t in range(max(first, 0), min(first + length, len(words))):
        total = folded(total, (words[t].after >> 1) * KIND_RANGE + words[t].kind + 1)
    return finished(total)


@inlined
def _share(part: int, whole: int, steps: int) -> int:
    """In steps, of which the first is for none at all."""
    return (part * steps + whole - 1) // whole
