"""Tables that say, for each code point, what the tokenizer needs to know of it."""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

from .signs import APOSTROPHE, COLON, COMMA, DASH, HYPHEN, QUOTE, SPACE, SPELLINGS, STOP, SYMBOL

# Code points from here on are rare Chinese characters, and are all treated as the first of them.
LAST_CODE = 0x20000

# The class of a character. Everything from DIGIT on is part of a token.
PUNCTUATION, DIVIDER, DIGIT, LOWER, UPPER, UNCASED, ACCENT = range(7)

# Printed differently, meant alike. The first of each stands for the rest.
_ALIKE = [
    *(SPELLINGS[sign] for sign in (STOP, COMMA, COLON, QUOTE, APOSTROPHE, HYPHEN, DASH)),
    "?!",
]


class Tables(NamedTuple):
    classes: np.ndarray
    folded: np.ndarray  # letters in lower case, and digits; else 0
    punctuation: np.ndarray  # one spelling of each sign; 0 for letters and digits
    signs: np.ndarray  # the bit in `signs` of each


@cache
def tables() -> Tables:
    codes = np.arange(LAST_CODE + 1, dtype=np.uint32)
    characters = codes.view("U1")
    letter, space = np.char.isalpha(characters), np.char.isspace(characters)
    upper = letter & np.char.isupper(characters)
    classes = np.select(
        [upper, letter & np.char.islower(characters), letter, np.char.isdecimal(characters), space],
        [UPPER, LOWER, UNCASED, DIGIT, DIVIDER],
    ).astype(np.uint32)
    classes[ord("/")] = DIVIDER
    classes[[c for c in range(0x300, 0x1E00) if unicodedata.category(chr(c))[0] == "M"]] = ACCENT

    folded = np.where(classes >= DIGIT, codes, np.uint32(0))
    folded[upper] = [ord(character.lower()[0]) for character in characters[upper].tolist()]
    folded[ord("ς")] = ord("σ")
    punctuation = np.where(classes >= DIGIT, np.uint32(0), codes)
    signs = np.where(classes >= DIGIT, np.uint32(0), np.uint32(SYMBOL))
    punctuation[space], signs[space] = ord(" "), SPACE
    for alike in _ALIKE:
        punctuation[list(map(ord, alike))] = ord(alike[0])
    for sign, spellings in SPELLINGS.items():
        signs[list(map(ord, spellings))] = sign
    return Tables(classes, folded, punctuation, signs)
