"""Many forms as arrays."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...plumbing.hashing import HashIndex, find_one
from ...plumbing.jit import inlined, kernel
from ..matching.model import IndexModel
from ..matching.phrases import Phrases
from .forms import N_PHRASES, NUMBERS, PERSONS, ROMAN_NUMERALS, TEXT, Form

_NO_GIVEN_NAME = ord("0")
_GERMAN = "erst zweit dritt viert funft sechst siebt acht neunt zehnt elft zwolft"
_ENGLISH = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMERALS = ROMAN_NUMERALS | {
    word: number
    for number, (german, english) in enumerate(
        zip(_GERMAN.split(), _ENGLISH.split(), strict=True), 1
    )
    for word in (english, *(german + ending for ending in ("e", "er", "es", "en")))
}


class FormTable(NamedTuple):
    # `N_PHRASES` for each form. Its `TEXT` has only the words that the phrases before it lack.
    words: Phrases
    rarities: np.ndarray  # of each word
    numbers: np.ndarray  # a record for each form

    @classmethod
    def of(cls, forms: Sequence[Form], model: IndexModel) -> "FormTable":
        size = NUMBERS.itemsize
        numbers = np.frombuffer(bytearray().join([form[:size] for form in forms]), NUMBERS)
        words = Phrases.of_letters(b"".join([form[size:] for form in forms]))
        numerals, digits = _numerals()
        _tidy(words, numerals.keys, numerals.buckets, numerals.shift, digits)
        words = words.trimmed()
        return cls(words, model.rarities["words"].of(words.hashes), numbers)


@cache
def _numerals() -> tuple[HashIndex, np.ndarray]:
    hashes = Phrases.of(list(_NUMERALS)).hashes
    order = np.argsort(hashes)
    return HashIndex(hashes[order]), Phrases.of(list(map(str, _NUMERALS.values()))).hashes[order]


@kernel
def _tidy(
    words: Phrases, numerals: np.ndarray, buckets: np.ndarray, shift: np.uint64, digits: np.ndarray
) -> None:
    """Drop what a text repeats, and make digits of numerals, which tell the parts of a series."""
    offsets, hashes, shapes, stems = words
    kept = start = 0
    for phrase in range(len(offsets) - 1):
        end, kind = offsets[phrase + 1], phrase % N_PHRASES
        for word in range(start, end):
            hashed, shape = hashes[word], shapes[word]
            numeral = find_one(hashed, numerals, buckets, shift) if kind != PERSONS else -1
            if numeral >= 0:
                hashed, shape = digits[numeral], np.uint64(0)
            is_repeated = False
            for earlier in range(offsets[phrase - kind], kept if kind == TEXT else 0):
                is_repeated |= hashes[earlier] == hashed
            if not is_repeated:
                hashes[kept], shapes[kept], stems[kept] = hashed, shape, stems[word]
                kept += 1
        offsets[phrase + 1], start = kept, end


@inlined
def may_be_one(words: Phrases, person: int, other: int) -> bool:
    """Each is the first of its two words in `PERSONS`."""
    initial, others = words.stems[person + 1] & 255, words.stems[other + 1] & 255
    fit = initial == others or min(initial, others) == _NO_GIVEN_NAME
    return words.hashes[person] == words.hashes[other] and fit
