"""Many forms as arrays."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...plumbing.hashing import HashIndex, find_one
from ...plumbing.jit import inlined, kernel
from ..matching.model import IndexModel
from ..matching.phrases import Phrases
from .forms import (
    ARCHIVAL,
    CASE,
    CONTAINER,
    N_PHRASES,
    NUMBERS,
    NUMERALS,
    PERSONS,
    TEXT,
    TITLE,
    Form,
    numbers_in,
)

_NO_GIVEN_NAME = ord("0")


class FormTable(NamedTuple):
    # `N_PHRASES` for each form. Its `TEXT` has only the words that the phrases before it lack.
    words: Phrases
    rarities: np.ndarray  # of each word
    of_unknown: float  # the rarity of a word that is not known
    numbers: np.ndarray  # a record for each form

    @classmethod
    def of(cls, forms: Sequence[Form], model: IndexModel) -> "FormTable":
        size = NUMBERS.itemsize
        words = Phrases.of_letters(b"".join([form[size:] for form in forms]))
        numerals, digits = _numerals()
        _tidy(words, numerals.keys, numerals.buckets, numerals.shift, digits)
        words = words.trimmed()
        rarity = model.rarities["words"]
        return cls(words, rarity.of(words.hashes), rarity.of_unknown, numbers_in(forms))


@cache
def _numerals() -> tuple[HashIndex, np.ndarray]:
    hashes = Phrases.of(list(NUMERALS)).hashes
    order = np.argsort(hashes)
    return HashIndex(hashes[order]), Phrases.of(list(map(str, NUMERALS.values()))).hashes[order]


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


@inlined
def is_numbered(table: FormTable, form: int) -> bool:
    """Whether it is known by its numbers: a case, a law, a file in an archive, or without title."""
    at = table.words.offsets[form * N_PHRASES :]
    return at[TITLE] == at[CONTAINER] or CASE <= table.numbers[form].type <= ARCHIVAL
