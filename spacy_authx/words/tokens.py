"""Texts to tokens, as arrays.

A token is a run of letters or of digits. Punctuation makes none: it is a property of the gaps
between tokens. So "G./Baethge" needs no special case, and a chain's transitions run from word to
word.
"""

from collections.abc import Sequence

import numpy as np

from ..chain.sequences import offsets_of
from ..plumbing.hashing import finished, folded, hash_range
from ..plumbing.jit import inlined, kernel
from .characters import ACCENT, DIGIT, DIVIDER, LAST_CODE, LOWER, UPPER, tables

# The columns of the table that `_split` fills.
_START, _END, _OWNER, _SIGNS_BEFORE, _SIGNS_AFTER, _WORD, _GAP_BEFORE, _GAP_AFTER = range(8)


class Tokens:
    """The tokens of several texts. Positions count through all the texts, laid end to end."""

    def __init__(self, texts: Sequence[str], whole_words: bool = False) -> None:
        """With `whole_words`, only white space and slashes divide tokens, as in the thesis."""
        self.texts, self.text_starts = texts, offsets_of(list(map(len, texts)))
        codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
        # Each character's class, and the character in lower case or 0 if it is no letter or digit.
        self.characters, self.letters = np.empty(len(codes), np.uint8), np.empty_like(codes)
        self.offsets = np.zeros(len(texts) + 1, np.int64)  # text n has offsets[n]:offsets[n + 1]
        table = np.empty((len(codes), _GAP_AFTER + 1), np.int64)
        _split(
            codes, self.text_starts, whole_words, *tables(),
            self.characters, self.letters, self.offsets, table,
        )  # fmt: skip
        del codes  # That of a book is large, and so is the copy.
        columns = table[: self.offsets[-1]].T.copy()
        # `owners` are the tokens' texts, and the next two the sets of `signs` beside each.
        self.starts, self.ends, self.owners, self.signs_before, self.signs_after = columns[:_WORD]
        # The hashes of each token's letters, and of the punctuation beside it.
        self.words, self.gap_before, self.gap_after = columns[_WORD:].view(np.uint64)

    def __len__(self) -> int:
        return len(self.starts)

    def spans(self) -> tuple[np.ndarray, np.ndarray]:
        """Each token's start and end within its own text."""
        origins = self.text_starts[self.owners]
        return self.starts - origins, self.ends - origins

    @property
    def sizes(self) -> list[int]:
        """How many tokens each text has."""
        return (self.offsets[1:] - self.offsets[:-1]).tolist()

    @property
    def first_characters(self) -> np.ndarray:
        """What each token begins with: DIGIT, LOWER, UPPER or UNCASED."""
        return self.characters[self.starts]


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
    codes: np.ndarray,
    text_starts: np.ndarray,
    whole_words: bool,
    classes: np.ndarray,
    lower_case: np.ndarray,
    punctuation: np.ndarray,
    signs: np.ndarray,
    characters: np.ndarray,
    letters: np.ndarray,
    offsets: np.ndarray,
    table: np.ndarray,
) -> None:
    t, word = -1, np.uint64(0)
    for n in range(len(text_starts) - 1):
        is_open, gap, bits, last_sign = False, 0, 0, 0
        for position in range(text_starts[n], text_starts[n + 1]):
            code = codes[position] if codes[position] < LAST_CODE else LAST_CODE
            current = characters[position] = classes[code]
            letters[position] = lower_case[code]
            if current < DIGIT:
                is_open = is_open and whole_words and current != DIVIDER
                if punctuation[code] != last_sign:  # "..." or a run of spaces counts as one.
                    last_sign = punctuation[code]
                    gap, bits = gap * 131_101 + last_sign, bits | signs[code]
                continue
            if not (is_open and (whole_words or _joins(characters[position - 1], current))):
                if t >= offsets[n]:
                    table[t, _GAP_AFTER], table[t, _SIGNS_AFTER] = gap, bits
                t, is_open, word = t + 1, True, np.uint64(0)
                table[t, _START], table[t, _OWNER] = position, n
                table[t, _GAP_BEFORE], table[t, _SIGNS_BEFORE] = gap, bits
            word, gap, bits, last_sign = folded(word, lower_case[code]), 0, 0, 0
            table[t, _END], table[t, _WORD] = position + 1, finished(word)
        if t >= offsets[n]:
            table[t, _GAP_AFTER], table[t, _SIGNS_AFTER] = gap, bits
        offsets[n + 1] = t + 1
