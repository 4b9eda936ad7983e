"""Texts to tokens, as arrays.

A token is a run of letters or of digits. Punctuation makes none: it is a property of the gaps
between tokens. So "G./Baethge" needs no special case, and a chain's transitions run from word to
word.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..chain.sequences import offsets_of
from ..hashing import hash_range
from ..jit import inlined, kernel
from .characters import ACCENT, DIGIT, DIVIDER, LAST_CODE, LOWER, UPPER, tables


class Tokens:
    """The tokens of several texts. Positions count through all the texts, laid end to end."""

    def __init__(self, texts: Sequence[str], whole_words: bool = False) -> None:
        """With `whole_words`, only white space and slashes divide tokens, as in the thesis."""
        self.texts = texts
        joined = "".join(texts).encode("utf-32-le", "surrogatepass")
        self._codes = np.minimum(np.frombuffer(joined, np.uint32), LAST_CODE)
        self.text_starts = offsets_of(list(map(len, texts)))
        self.characters = tables().kinds.take(self._codes)
        self.offsets = np.zeros(len(texts) + 1, np.int64)  # text n has offsets[n]:offsets[n + 1]
        table = np.empty((5, len(self._codes)), np.int64)
        _split(self.characters, self.text_starts, whole_words, self.offsets, table)
        # `owners` are the tokens' texts. The gap before a token begins at its `gap_start`, and
        # the one after it reaches to its `gap_end`.
        self.starts, self.ends, self.owners, self._gap_starts, self._gap_ends = table[
            :, : self.offsets[-1]
        ].copy()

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

    @cached_property
    def gaps(self) -> np.ndarray:
        """Four rows: the hash of the punctuation before and after each token, then its marks."""
        gaps = np.empty((4, len(self)), np.uint64)
        signs, marks = tables().punctuation, tables().marks
        _read_gaps(self._codes, signs, marks, self._gap_starts, self.starts, gaps[0], gaps[2])
        _read_gaps(self._codes, signs, marks, self.ends, self._gap_ends, gaps[1], gaps[3])
        return gaps

    @property
    def marks_before(self) -> np.ndarray:
        """The kinds of punctuation before each token, as bits."""
        return self.gaps[2].view(np.int64)

    @property
    def marks_after(self) -> np.ndarray:
        return self.gaps[3].view(np.int64)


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
    signs: np.ndarray,
    marks: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    hashes: np.ndarray,
    found: np.ndarray,
) -> None:
    """A sign that is repeated, as in "..." or a run of spaces, counts once."""
    for i in range(len(starts)):
        spelling, bits, previous = 0, 0, 0
        for position in range(starts[i], ends[i]):
            sign = signs[codes[position]]
            if sign != previous:
                spelling, previous = spelling * 131_101 + sign, sign
                bits |= marks[codes[position]]
        hashes[i], found[i] = spelling, bits


@inlined
def _joins(previous: int, kind: int) -> bool:
    """A token ends where digits meet letters, and at the capital in "andMüller"."""
    if kind == ACCENT:
        return True
    return (previous == DIGIT) == (kind == DIGIT) and not (previous == LOWER and kind == UPPER)


@kernel
def _split(
    kinds: np.ndarray,
    text_starts: np.ndarray,
    whole_words: bool,
    offsets: np.ndarray,
    table: np.ndarray,
) -> None:
    t = -1
    for n in range(len(text_starts) - 1):
        end, is_open = text_starts[n], False
        for position in range(text_starts[n], text_starts[n + 1]):
            kind = kinds[position]
            if kind < DIGIT:
                is_open = is_open and whole_words and kind != DIVIDER
                continue
            if not (is_open and (whole_words or _joins(kinds[position - 1], kind))):
                if t >= offsets[n]:
                    table[4, t] = position
                t += 1
                table[0, t], table[2, t], table[3, t] = position, n, end
                table[4, t], is_open = text_starts[n + 1], True
            end = table[1, t] = position + 1
        offsets[n + 1] = t + 1
