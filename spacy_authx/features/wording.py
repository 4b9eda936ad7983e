"""What the words of a line say about it, without a look at the lines around it."""

from functools import cache, cached_property

import numpy as np

from ..chain.positions import stepped
from ..plumbing.hashing import HashIndex
from ..words import signs
from ..words.kinds import KIND_RANGE, Kind, kind_bits, kinds_of
from ..words.tokens import Tokens, hash_ranges
from .line_cues import heading_of

_PROSE = kind_bits([Kind.LOWER_CASE, Kind.FUNCTION, Kind.PARTICLE, Kind.IN])
# `contents` has a bit for each of these groups.
_CONTENTS = kind_bits(
    [Kind.YEAR], [Kind.INITIAL], [Kind.EDITED], [Kind.PAGES, Kind.VOLUME, Kind.ISSUE],
    [Kind.CITY, Kind.PUBLISHER], [Kind.JOURNAL, Kind.COLLECTION, Kind.REPORT], [Kind.LINK],
)  # fmt: skip
_YEAR_BIT = 1
_NAME_LIKE = kind_bits(
    [Kind.CAPITALISED, Kind.CAPITALS, Kind.FEW_CAPITALS, Kind.INITIAL, Kind.PARTICLE, Kind.AND]
)


# Stored models know these attributes by other names.
STORED_NAMES = {
    "label": "marker", "last_label": "last_marker", "labelled_near": "markers_near",
    "label_habit": "marker_habit",
}  # fmt: skip
SENTENCE_WORDS = """ist sind war waren hat haben hatte wird werden wurde wurden kann können dass daß
    sich nicht auch sie er es wir sehr aber diese dieser dieses zeigt is are was were has have had
    that which this these we it be been not also they their can shows found"""


@cache
def _sentence_words() -> HashIndex:
    return HashIndex(np.unique(Tokens([SENTENCE_WORDS]).words))


def share(part: np.ndarray, whole: np.ndarray, steps: int) -> np.ndarray:
    """A share in steps, of which the first is for none at all."""
    return np.ceil(part * steps / np.maximum(whole, 1) - 1e-6).astype(np.int64)


class Wording:
    """Each public property is an integer for each line."""

    def __init__(self, texts: list[str]) -> None:
        self._texts = texts
        # A line with no word is given one, so that each has a first and a last token.
        self._tokens = tokens = Tokens(texts)
        if (np.diff(tokens.offsets) == 0).any():
            sizes = np.diff(tokens.offsets).tolist()
            self._tokens = tokens = Tokens(
                [t if n else t + "0" for t, n in zip(texts, sizes, strict=True)]
            )
        self._firsts, self._stops = tokens.offsets[:-1], tokens.offsets[1:]
        self._lasts, self._sizes = self._stops - 1, self._stops - self._firsts
        self._kinds = kinds_of(tokens)

    def __getitem__(self, name: str) -> np.ndarray:
        return getattr(self, STORED_NAMES.get(name, name))

    @cached_property
    def heading(self) -> np.ndarray:
        return np.array([heading_of(text) for text in self._texts], np.int64)

    @property
    def length(self) -> np.ndarray:
        return stepped(self._sizes // 3)

    # How it begins.

    @property
    def lead(self) -> np.ndarray:
        """The punctuation before the first word."""
        return self._tokens.gap_before[self._firsts]

    @property
    def first_word(self) -> np.ndarray:
        return self._tokens.words[self._firsts]

    @property
    def second_word(self) -> np.ndarray:
        return self._tokens.words[np.minimum(self._firsts + 1, self._lasts)]

    @cached_property
    def first_kind(self) -> np.ndarray:
        return self._kinds[self._firsts]

    @cached_property
    def start1(self) -> np.ndarray:
        """The kind of the first word, with the punctuation after it."""
        return self._pattern(self._firsts, self._firsts + 1)

    @cached_property
    def start2(self) -> np.ndarray:
        return self._pattern(self._firsts, self._firsts + 2)

    @property
    def start3(self) -> np.ndarray:
        return self._pattern(self._firsts, self._firsts + 3)

    @property
    def start4(self) -> np.ndarray:
        return self._pattern(self._firsts, self._firsts + 4)

    @property
    def names_length(self) -> np.ndarray:
        """How many words at the start could be names."""
        return stepped(self._after_names - self._firsts)

    @property
    def after_names(self) -> np.ndarray:
        at = np.minimum(self._after_names, self._lasts)
        return self._pattern(at, at + 1) + self._tokens.signs_before[at].astype(np.uint64)

    @cached_property
    def first_year(self) -> np.ndarray:
        """The punctuation around the first year."""
        at = np.minimum(self._first_year, self._lasts)
        around = self._tokens.signs_before[at] * signs.SIGNS_RANGE + self._tokens.signs_after[at]
        return np.where(self._first_year < self._stops, around, 0)

    @property
    def year_place(self) -> np.ndarray:
        return np.where(
            self._first_year < self._stops, stepped(self._first_year - self._firsts), -1
        )

    @cached_property
    def looks_first(self) -> np.ndarray:
        """Whether it begins as references mostly do: with a name and a comma, or with initials."""
        kinds, after = self._kinds, self._tokens.signs_after[self._firsts]
        second = kinds[np.minimum(self._firsts + 1, self._lasts)]
        named = (self._after_names - self._firsts >= 2) & (self.first_kind != Kind.AND)
        initials = (second == Kind.INITIAL) | (second == Kind.FEW_CAPITALS)
        dated = (self._first_year == self._after_names) & (self._first_year < self._stops)
        dashed = self._tokens.signs_before[self._firsts] & (signs.DASH | signs.HYPHEN) > 0
        repeated = (dashed & (self.first_kind == Kind.YEAR)) | (self.first_kind == Kind.REPEATED)
        named &= (after & signs.COMMA > 0) | initials | dated
        return named | (dated & (self._after_names > self._firsts)) | (repeated & self.has_year)

    # How it ends.

    @property
    def last_word(self) -> np.ndarray:
        return self._tokens.words[self._lasts]

    @cached_property
    def close(self) -> np.ndarray:
        """The punctuation after the last word."""
        return self._tokens.gap_after[self._lasts]

    @property
    def stops(self) -> np.ndarray:
        return self._tokens.signs_after[self._lasts] & signs.STOP > 0

    @cached_property
    def end1(self) -> np.ndarray:
        return self._pattern(self._lasts, self._stops)

    @cached_property
    def end2(self) -> np.ndarray:
        return self._pattern(np.maximum(self._lasts - 1, self._firsts), self._stops)

    @property
    def end3(self) -> np.ndarray:
        return self._pattern(np.maximum(self._lasts - 2, self._firsts), self._stops)

    # What is in it.

    @cached_property
    def contents(self) -> np.ndarray:
        return np.bitwise_or.reduceat(_CONTENTS[self._kinds], self._firsts)

    @cached_property
    def has_year(self) -> np.ndarray:
        return (self.contents & _YEAR_BIT) > 0

    @property
    def signs(self) -> np.ndarray:
        wanted = (
            signs.COLON | signs.OPEN | signs.QUOTE | signs.SEMICOLON | signs.SLASH | signs.SYMBOL
        )
        return np.bitwise_or.reduceat(self._tokens.signs_after, self._firsts) & wanted

    @cached_property
    def prose(self) -> np.ndarray:
        return share(self._count(_PROSE[self._kinds]), self._sizes, 8)

    @cached_property
    def punctuation(self) -> np.ndarray:
        dividing = self._tokens.signs_after & (signs.STOP | signs.COMMA | signs.COLON) > 0
        return share(self._count(dividing), self._sizes, 8)

    @property
    def longest_prose(self) -> np.ndarray:
        """The most words in a row that are in lower case, with no punctuation among them."""
        flows = (_PROSE[self._kinds] > 0) & (self._tokens.signs_before == signs.SPACE)
        at = np.arange(len(flows))
        flows[self._firsts] = False
        last_break = np.maximum.accumulate(np.where(flows, 0, at))
        return stepped(np.maximum.reduceat(at - last_break, self._firsts))

    @property
    def verbs(self) -> np.ndarray:
        """How many words it has that sentences need and titles do without."""
        return np.minimum(self._count(_sentence_words().find(self._tokens.words) >= 0), 5)

    @property
    def after_year(self) -> np.ndarray:
        """What follows the first year: a title, or a verb."""
        at = np.minimum(self._first_year + 1, self._stops)
        return self._pattern(at, at + 1) + self.first_year.astype(np.uint64)

    @property
    def digits(self) -> np.ndarray:
        return share(self._count(self._kinds == Kind.NUMBER), self._sizes, 5)

    @cached_property
    def clues(self) -> np.ndarray:
        """How many kinds of word it has that references have."""
        return np.bitwise_count(self.contents).astype(np.int64)

    @cached_property
    def _first_year(self) -> np.ndarray:
        return self._first_where(self._kinds == Kind.YEAR)

    @cached_property
    def _after_names(self) -> np.ndarray:
        return self._first_where(_NAME_LIKE[self._kinds] == 0)

    @cached_property
    def _outlines(self) -> np.ndarray:
        """One number for each token's kind and the signs after it, spaces aside. It is never 0."""
        without_space = self._tokens.signs_after >> 1
        return (without_space * KIND_RANGE + self._kinds + 1).astype(np.uint32)

    def _pattern(self, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        return hash_ranges(self._outlines, starts, np.minimum(stops, self._stops))

    def _count(self, flags: np.ndarray) -> np.ndarray:
        return np.add.reduceat(flags, self._firsts, dtype=np.int64)

    def _first_where(self, flags: np.ndarray) -> np.ndarray:
        """The first flagged token of each line, or else the line's stop."""
        flagged = np.append(flags.nonzero()[0], len(flags))
        return np.minimum(flagged[flagged.searchsorted(self._firsts)], self._stops)
