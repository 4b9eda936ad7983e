"""Italics and small capitals as evidence: they mostly begin and end with a name or a field."""

from collections.abc import Sequence

import numpy as np

from ...words import signs
from ...words.tokens import Tokens
from . import facts as f
from .schemes import Scheme

Ranges = Sequence[tuple[int, int]]
# What a reading loses if a field runs over the edge of an emphasis, and if one begins inside it.
OVER_EDGE, WITHIN = 6.0, 4.0
_PHRASES = f.from_names(["TITLE", "CONTAINER", "SERIES", "PUBLISHER", "PLACE"])


def penalties(tokens: Tokens, emphasised: Sequence[Ranges], scheme: Scheme) -> np.ndarray:
    """[tokens, labels], from the emphasised ranges of each text."""
    is_emphasised = np.zeros(len(tokens), bool)
    for ranges, origin in zip(emphasised, tokens.text_starts.tolist(), strict=False):
        for start, end in ranges:
            is_emphasised[slice(*tokens.starts.searchsorted([origin + start, origin + end]))] = True
    follows_emphasis = np.roll(is_emphasised, 1)
    is_later = tokens.owners == np.roll(tokens.owners, 1)
    # A word that is stressed inside a title has no punctuation around it, or only brackets.
    is_divided = tokens.signs_before & (signs.COMMA | signs.STOP | signs.COLON) > 0
    is_edge = is_later & (is_emphasised != follows_emphasis) & is_divided
    is_inner = is_later & is_emphasised & follows_emphasis
    of_phrase = scheme.facts & _PHRASES > 0
    goes_on = of_phrase & (scheme.facts & f.BEGINS == 0)
    begins = of_phrase & ~goes_on
    lost = np.outer(OVER_EDGE * is_edge, goes_on) + np.outer(WITHIN * is_inner, begins)
    return lost.astype(np.float32)
