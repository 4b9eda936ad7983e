"""Texts to tokens, as arrays.

A token is a run of letters or of digits. Punctuation makes none: it is a property of the gaps
between tokens. So "G./Baethge" needs no special case, and a chain's transitions run from word to
word.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..chain.sequences import offsets_of
from ..plumbing.hashing import hash_range
from ..plumbing.jit import inlined, kernel
from .characters import ACCENT, DIGIT, DIVIDER, LAST_CODE, LOWER, UPPER, tables

# The rows of the table that `_split` fills.
_START, _END, _OWNER, _GAP_START, _GAP_END = range(5)


class _Gaps(NamedTuple):
    hashes: np.ndarray
    signs: np.ndarray


class Tokens:
    """The tokens of several texts. Positions count through all the texts, laid end to end."""

    def __init__(self, texts: Sequence[str], whole_words: bool = False) -> None:
        """With `whole_words`, only white space and slashes divide tokens, as in the thesis."""
        self.texts = texts
        joined = "".join(texts).encode("utf-32-le", "surrogatepass")
        self._codes = np.minimum(np.frombuffer(joined, np.uint32), LAST_CODE)
        self.text_starts = offsets_of(list(map(len, texts)))
        self.characters = tables().classes.take(self._codes)
        self.offsets = np.zeros(len(texts) + 1, np.int64)  # text n has offsets[n]:offsets[n + 1]
        table = np.empty((5, len(self._codes)), np.int64)
        _split(self.characters, self.text_starts, whole_words, self.offsets, table)
        # `owners` are the tokens' texts. The gap before a token begins at its `gap_start`, and
        # the one after it reaches to its `gap_end`.
        filled = table[:, : self.offsets[-1]].copy()
        self.starts, self.ends, self.owners, self._gap_starts, self._gap_ends = filled

    def __len__(self) -> int:
        return len(self.starts)

    def spans(self) -> tuple[np.ndarray, np.ndarray]:
        """Each token's start and end within its own text."""
        origins = self.text_starts[self.owners]
        return self.starts - origins, self.ends - origins

    @cached_property
    def letters(self) -> np.ndarray:
        """Each character in lower case, or 0 if it is no letter or digit."""
        return tables().folded.take(self._codes)

    @cached_property
    def words(self) -> np.ndarray:
        """The hash of each token's letters, without case."""
        return hash_ranges(self.letters, self.starts, self.ends)

    @cached_property
    def first_characters(self) -> np.ndarray:
        """What each token begins with: DIGIT, LOWER, UPPER or UNCASED."""
        return self.characters[self.starts]

    @property
    def gap_before(self) -> np.ndarray:
        """The hash of the punctuation before each token."""
        return self._gaps[0].hashes

    @property
    def gap_after(self) -> np.ndarray:
        return self._gaps[1].hashes

    @property
    def signs_before(self) -> np.ndarray:
        """The set of `signs` before each token."""
        return self._gaps[0].signs

    @property
    def signs_after(self) -> np.ndarray:
        return self._gaps[1].signs

    @cached_property
    def _gaps(self) -> tuple[_Gaps, _Gaps]:
        return self._read(self._gap_starts, self.starts), self._read(self.ends, self._gap_ends)

    def _read(self, starts: np.ndarray, ends: np.ndarray) -> _Gaps:
        gaps = _Gaps(np.empty(len(self), np.uint64), np.empty(len(self), np.int64))
        _read_gaps(self._codes, tables().punctuation, tables().signs, starts, ends, *gaps)
        return gaps


def hash_ranges(values: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The hash of each range of a uint32 array."""
    hashes = np.empty(len(starts), np.uint64)
    _hash_ranges(values, starts, ends, hashes)
    return hashes


@kernel
def _hash_ranges(
    values: np.ndarray, starts: np.ndarray, ends: np.ndarray, hashes: np.ndarray
) -> None:
    for i in range(len(starts)):
        hashes[i] = hash_range(values, starts[i], ends[i])


@kernel
def _read_gaps(
    codes: np.ndarray,
    punctuation: np.ndarray,
    signs: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    hashes: np.ndarray,
    found: np.ndarray,
) -> None:
    """A sign that is repeated, as in "..." or a run of spaces, counts once."""
    for i in range(len(starts)):
        spelling, bits, previous = 0, 0, 0
        for position in range(starts[i], ends[i]):
            sign = punctuation[codes[position]]
            if sign != previous:
                spelling, previous = spelling * 131_101 + sign, sign
                bits |= signs[codes[position]]
        hashes[i], found[i] = spelling, bits


@inlined
def _joins(previous: int, current: int) -> bool:
    """A token ends where digits meet letters, and at the capital in "andMüller"."""
    if current == ACCENT:
        return True
    return (previous == DIGIT) == (current == DIGIT) and not (
        previous == LOWER and current == UPPER
    )


@kernel
def _split(
    classes: np.ndarray,
    text_starts: np.ndarray,
    whole_words: bool,
    offsets: np.ndarray,
    table: np.ndarray,
) -> None:
    t = -1
    for n in range(len(text_starts) - 1):
        end, is_open = text_starts[n], False
        for position in range(text_starts[n], text_starts[n + 1]):
            current = classes[position]
            if current < DIGIT:
                is_open = is_open and whole_words and current != DIVIDER
                continue
            if not (is_open and (whole_words or _joins(classes[position - 1], current))):
                if t >= offsets[n]:
                    table[_GAP_END, t] = position
                t += 1
                table[_START, t], table[_OWNER, t], table[_GAP_START, t] = position, n, end
                table[_GAP_END, t], is_open = text_starts[n + 1], True
            end = table[_END, t] = position + 1
        offsets[n + 1] = t + 1
