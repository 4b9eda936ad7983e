"""Tables that say, for each code point, what the tokenizer needs to know of it."""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

# Code points from here on are rare Chinese characters, and are all treated as the first of them.
LAST_CODE = 0x20000

# What a character is. Everything from DIGIT on is part of a token.
PUNCTUATION, DIVIDER, DIGIT, LOWER, UPPER, UNCASED, ACCENT = range(7)

# Kinds of punctuation, as bits.
SPACE, STOP, COMMA, COLON, SEMICOLON, QUOTE, APOSTROPHE = (1 << n for n in range(7))
OPEN, CLOSE, SLASH, HYPHEN, DASH, QUESTION, SYMBOL = (1 << n for n in range(7, 14))

_MARKS = {
    STOP: ".。．", COMMA: ",，、", COLON: ":：", SEMICOLON: ";；", QUOTE: '"“”„‟«»‹›‘‚「」《》',
    APOSTROPHE: "'’`´", OPEN: "([{（", CLOSE: ")]}）", SLASH: "/&|", HYPHEN: "-‐‑",
    DASH: "–—―‒−_", QUESTION: "?!",
}  # fmt: skip
# Printed differently, meant alike. The first of each stands for the rest.
_ALIKE = [*(_MARKS[mark] for mark in (STOP, COMMA, COLON, QUOTE, APOSTROPHE, HYPHEN, DASH)), "?!"]


class Tables(NamedTuple):
    kinds: np.ndarray
    folded: np.ndarray  # letters in lower case, and digits; else 0
    punctuation: np.ndarray  # one spelling of each sign; 0 for letters and digits
    marks: np.ndarray


@cache
def tables() -> Tables:
    codes = np.arange(LAST_CODE + 1, dtype=np.uint32)
    characters = codes.view("U1")
    letter, space = np.char.isalpha(characters), np.char.isspace(characters)
    upper = letter & np.char.isupper(characters)
    kinds = np.select(
        [upper, letter & np.char.islower(characters), letter, np.char.isdecimal(characters), space],
        [UPPER, LOWER, UNCASED, DIGIT, DIVIDER],
    ).astype(np.uint32)
    kinds[ord("/")] = DIVIDER
    kinds[[c for c in range(0x300, 0x1E00) if unicodedata.category(chr(c))[0] == "M"]] = ACCENT

    folded = np.where(kinds >= DIGIT, codes, np.uint32(0))
    folded[upper] = [ord(character.lower()[0]) for character in characters[upper].tolist()]
    folded[ord("ς")] = ord("σ")
    punctuation = np.where(kinds >= DIGIT, np.uint32(0), codes)
    marks = np.where(kinds >= DIGIT, np.uint32(0), np.uint32(SYMBOL))
    punctuation[space], marks[space] = ord(" "), SPACE
    for signs in _ALIKE:
        punctuation[list(map(ord, signs))] = ord(signs[0])
    for mark, signs in _MARKS.items():
        marks[list(map(ord, signs))] = mark
    return Tables(kinds, folded, punctuation, marks)
