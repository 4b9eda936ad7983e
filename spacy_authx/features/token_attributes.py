"""What can be said of each token. Feature templates name these attributes."""

from functools import cached_property

import numpy as np

from ..names.lexicon import Lexicon
from ..names.matching import find_matches
from ..words.kinds import kinds_of
from ..words.tokens import Tokens
from . import thesis, token_kernels

_OF_TOKEN = [
    "word",
    "prefix",  # four letters
    "suffix",  # three letters
    "ending",  # six, for the head of a German compound such as "-verlag"
    "first_letter",  # It shows the script. This and the next are what a Chinese word is known by.
    "last_letters",
    "length",
    "shape",
    "kind",
    "before",  # the punctuation before it
    "after",
]
_OF_LEXICON = [
    "given",  # the logarithm of how often the word is a given name
    "family",
    "leaning",  # whether it is no name, or rather a given or a family name
]
_OF_PLACE = [
    "position",
    "remaining",
    "enclosed",  # whether it is in brackets, and whether in quotation marks
    "landmark",  # the last year, "In:", "Hrsg." or the like before it
    "next_landmark",
    "year_ahead",  # how many phrases away the next year is
    "year_order",  # whether a year is the latest, and whether one beside it is earlier or later
    "passed",  # which of year, "In:" and "Hrsg." have come so far, and which are still to come
    "names_follow",  # what stands before this stretch of words that could all be names
    "names_precede",  # and what ends it
    "opening",  # the pattern that the text begins with, which shows how it prints names
]
# A phrase is the words between two signs of punctuation.
_OF_PHRASE = [
    "phrase",  # all its words, by which a model remembers journals and publishers
    "phrase_pattern",  # the kinds of its first four
    "phrase_start",
    "phrase_end",
    "phrase_place",  # whether the token begins it, and whether it ends it
    "ends_phrase",
    "phrase_length",
    "phrase_contents",
    "phrase_names",  # whether it has words that are no names, given names, family names, or either
    "phrase_before",
    "phrase_after",
    "previous_phrase",
    "next_phrase",
]
# A clause is the words between two full stops, colons, brackets or quotation marks.
_OF_CLAUSE = [
    "clause_number",
    "clauses_left",
    "clauses_since",  # the last landmark
    "clause_contents",
    "clause_length",
    "clause_start",
    "clause_before",
    "clause_after",
    "next_clause",
]
_IN_ROWS = [*_OF_TOKEN, *_OF_LEXICON, *_OF_PLACE, *_OF_PHRASE, *_OF_CLAUSE]
_ROW = np.dtype([(name, np.int64) for name in (*_IN_ROWS, *token_kernels.WORKING_FIELDS)])

# "match" has a bit for each place that the token has in some known name.
ATTRIBUTES = {*_IN_ROWS, "match", *thesis.PATTERNS, *thesis.NAME_WEIGHTS}


class TokenAttributes:
    """For the name of an attribute, an integer for each token."""

    def __init__(self, tokens: Tokens, lexicon: Lexicon) -> None:
        self._tokens, self._lexicon, self._kinds = tokens, lexicon, kinds_of(tokens)
        self._rows = rows = np.zeros(len(tokens), _ROW)
        rows["word"], rows["kind"] = tokens.words, self._kinds
        rows["before"], rows["after"] = tokens.gap_before, tokens.gap_after
        rows["signs_before"], rows["signs_after"] = tokens.signs_before, tokens.signs_after
        rows["start"], rows["end"] = tokens.starts, tokens.ends
        token_kernels.describe(
            rows, tokens.offsets, tokens.letters, tokens.characters, lexicon.frequencies(tokens)
        )

    def __getitem__(self, name: str) -> np.ndarray:
        if name in thesis.PATTERNS:
            return (self._thesis_features >> list(thesis.PATTERNS).index(name)) & 1
        if name in thesis.NAME_WEIGHTS:
            return self._rows[name.removesuffix("_weight")] > 0
        return self._places_in_names() if name == "match" else self._rows[name]

    def _places_in_names(self) -> np.ndarray:
        matches = find_matches(self._lexicon, self._tokens, self._kinds, fitting_only=True)
        places = np.zeros(len(self._rows), np.int64)
        token_kernels.mark_matches(*matches[:4], self._kinds, places)
        return places

    @cached_property
    def _thesis_features(self) -> np.ndarray:
        return thesis.word_features(self._tokens)
