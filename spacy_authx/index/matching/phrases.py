"""Phrases as arrays of words, which kernels can compare."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...plumbing.hashing import mix
from ...plumbing.jit import inlined, kernel
from ...words.spelling import SEPARATOR

_SPACE, _SEPARATOR, _NINE = ord(" "), ord(SEPARATOR), ord("9")
_SEED, _ONE, _BITS = np.uint64(7), np.uint64(1), np.uint64(58)
_PAIRS, _FOURS = np.uint64(0x5555555555555555), np.uint64(0x3333333333333333)
_BYTES, _SUM = np.uint64(0x0F0F0F0F0F0F0F0F), np.uint64(0x0101010101010101)
_SPREAD = np.uint64(0x9E3779B97F4A7C15)
STEM = 3
ONE_SLIP = np.uint64(4)  # the bits of a shape that a wrong letter changes


class Phrases(NamedTuple):
    """The words of phrase n are those from `offsets[n]` to `offsets[n + 1]`."""

    offsets: np.ndarray
    hashes: np.ndarray
    # A bit for each pair of letters, so that a misspelt word has nearly the same. Numbers have 0.
    shapes: np.ndarray
    stems: np.ndarray  # the first letters, as an abbreviation keeps them. The first is lowest.

    @classmethod
    def of(cls, phrases: Sequence[str]) -> "Phrases":
        """Of phrases that are `plain`."""
        return cls.of_letters(SEPARATOR.join([*phrases, ""]).encode("ascii"))

    @classmethod
    def of_letters(cls, text: bytes) -> "Phrases":
        """Each phrase ends in a separator."""
        letters = np.frombuffer(text, np.uint8)
        most = np.count_nonzero(letters <= _SPACE)
        offsets = np.zeros(np.count_nonzero(letters == _SEPARATOR) + 1, np.int64)
        words = np.empty(most, np.uint64), np.empty(most, np.uint64), np.empty(most, np.int32)
        _split(letters, offsets, *words)
        return cls(offsets, *words).trimmed()

    def trimmed(self) -> "Phrases":
        return Phrases(self.offsets, *(column[: self.offsets[-1]] for column in self[1:]))


@kernel
def _split(
    letters: np.ndarray,
    offsets: np.ndarray,
    hashes: np.ndarray,
    shapes: np.ndarray,
    stems: np.ndarray,
) -> None:
    phrase = word = length = 0
    stem = np.int64(0)
    hashed, shape, previous, has_digit = _SEED, np.uint64(0), np.uint64(_SPACE), False
    for letter in letters:
        code = np.uint64(max(letter, _SPACE))
        shape |= _ONE << ((previous << np.uint64(8) | code) * _SPREAD >> _BITS)
        if letter > _SPACE:
            hashed, has_digit = hashed * _SPREAD + code, has_digit or letter <= _NINE
            stem |= np.int64(letter) << 8 * length if length < STEM else 0
            length += 1
        else:
            if length:
                hashes[word], stems[word] = mix(_SEED, hashed), stem
                shapes[word] = np.uint64(0) if has_digit else shape
                word += 1
            hashed, shape, has_digit, length, stem = _SEED, np.uint64(0), False, 0, np.int64(0)
        if letter == _SEPARATOR:
            phrase += 1
            offsets[phrase] = word
        previous = code


@inlined
def _bits_in(x: np.uint64) -> np.uint64:
    """LLVM knows this idiom, and makes one instruction of it."""
    x = x - ((x >> _ONE) & _PAIRS)
    x = (x & _FOURS) + ((x >> np.uint64(2)) & _FOURS)
    return (((x + (x >> np.uint64(4))) & _BYTES) * _SUM) >> np.uint64(56)


@inlined
def is_number(phrases: Phrases, word: int) -> bool:
    return phrases.stems[word] & 255 <= _NINE


@kernel
def next_number(phrases: Phrases, start: int, end: int) -> int:
    while start < end and not is_number(phrases, start):
        start += 1
    return start


@kernel
def is_among(phrases: Phrases, word: int, start: int, end: int) -> bool:
    """Whether the word, or one that is spelled much like it, is among those from start to end."""
    hashes, shapes = phrases.hashes, phrases.shapes
    for other in range(start, end):
        if hashes[other] == hashes[word]:
            return True
    shape = shapes[word]
    if _bits_in(shape) >= np.uint64(6):
        for other in range(start, end):
            if (phrases.stems[word] ^ phrases.stems[other]) & 255:
                continue  # Another first letter is seldom a slip: "Ostberlin", "Westberlin".
            differing = _bits_in(shape ^ shapes[other])
            if differing <= ONE_SLIP and _bits_in(shape & shapes[other]) > differing:
                return True
    return False


@kernel
def count_shared(values: np.ndarray, start: int, end: int, other_start: int, other_end: int) -> int:
    """How many of one range's values the other has."""
    count = 0
    for one in range(start, end):
        for other in range(other_start, other_end):
            if values[one] == values[other]:
                count += 1
                break
    return count
