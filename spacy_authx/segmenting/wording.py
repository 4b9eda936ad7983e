"""What the words of a line say about it, without a look at the lines around it."""

from functools import cache, cached_property

import numpy as np

from ..chain.positions import stepped
from ..hashing import HashIndex
from ..words import characters as marks
from ..words.cues import Kind, kind_bits, kinds_of
from ..words.tokens import Tokens, hash_ranges
from .cues import heading_of

_PROSE = kind_bits([Kind.LOWER_CASE, Kind.FUNCTION, Kind.PARTICLE, Kind.IN])
_CONTENTS = kind_bits(
    [Kind.YEAR], [Kind.INITIAL], [Kind.EDITED], [Kind.PAGES, Kind.VOLUME, Kind.ISSUE],
    [Kind.CITY, Kind.PUBLISHER], [Kind.JOURNAL, Kind.COLLECTION, Kind.REPORT], [Kind.LINK],
)  # fmt: skip
_NAME_LIKE = kind_bits(
    [Kind.CAPITALISED, Kind.CAPITALS, Kind.FEW_CAPITALS, Kind.INITIAL, Kind.PARTICLE, Kind.AND]
)


@cache
def _sentence_words() -> HashIndex:
    words = """ist sind war waren hat haben hatte wird werden wurde wurden kann können dass daß sich
        nicht auch sie er es wir sehr aber diese dieser dieses zeigt is are was were has have had
        that which this these we it be been not also they their can shows found"""
    return HashIndex(np.unique(Tokens([words]).words))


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
        return getattr(self, name)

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
        return self._tokens.gaps[0][self._firsts]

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
        return self._pattern(at, at + 1) + self._tokens.gaps[2][at]

    @cached_property
    def first_year(self) -> np.ndarray:
        """The punctuation around the first year."""
        at = np.minimum(self._first_year, self._lasts)
        around = self._tokens.marks_before[at] << 16 | self._tokens.marks_after[at]
        return around * (self._first_year < self._stops)

    @property
    def year_place(self) -> np.ndarray:
        return np.where(
            self._first_year < self._stops, stepped(self._first_year - self._firsts), -1
        )

    @cached_property
    def looks_first(self) -> np.ndarray:
        """Whether it begins as references mostly do: with a name and a comma, or with initials."""
        kinds, after = self._kinds, self._tokens.marks_after[self._firsts]
        second = kinds[np.minimum(self._firsts + 1, self._lasts)]
        named = (self._after_names - self._firsts >= 2) & (self.first_kind != Kind.AND)
        initials = (second == Kind.INITIAL) | (second == Kind.FEW_CAPITALS)
        dated = (self._first_year == self._after_names) & (self._first_year < self._stops)
        dashed = self._tokens.marks_before[self._firsts] & (marks.DASH | marks.HYPHEN) > 0
        repeated = (dashed & (self.first_kind == Kind.YEAR)) | (self.first_kind == Kind.REPEATED)
        named &= (after & marks.COMMA > 0) | initials | dated
        return (
            named
            | (dated & (self._after_names > self._firsts))
            | (repeated & (self.contents & 1 > 0))
        )

    # How it ends.

    @property
    def last_word(self) -> np.ndarray:
        return self._tokens.words[self._lasts]

    @cached_property
    def close(self) -> np.ndarray:
        """The punctuation after the last word."""
        return self._tokens.gaps[1][self._lasts]

    @property
    def stops(self) -> np.ndarray:
        return self._tokens.marks_after[self._lasts] & marks.STOP > 0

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

    @property
    def signs(self) -> np.ndarray:
        wanted = (
            marks.COLON | marks.OPEN | marks.QUOTE | marks.SEMICOLON | marks.SLASH | marks.SYMBOL
        )
        return np.bitwise_or.reduceat(self._tokens.marks_after, self._firsts) & wanted

    @cached_property
    def prose(self) -> np.ndarray:
        return share(self._count(_PROSE[self._kinds]), self._sizes, 8)

    @cached_property
    def punctuation(self) -> np.ndarray:
        dividing = self._tokens.marks_after & (marks.STOP | marks.COMMA | marks.COLON) > 0
        return share(self._count(dividing), self._sizes, 8)

    @property
    def longest_prose(self) -> np.ndarray:
        """The most words in a row that are in lower case, with no punctuation among them."""
        flows = (_PROSE[self._kinds] > 0) & (self._tokens.marks_before == marks.SPACE)
        at = np.arange(len(flows))
        flows[self._firsts] = False
        return stepped(np.maximum.reduceat(at - np.maximum.accumulate(at * ~flows), self._firsts))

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
        return (self.contents >> np.arange(7)[:, None] & 1).sum(axis=0)

    @cached_property
    def _first_year(self) -> np.ndarray:
        return self._first_where(self._kinds == Kind.YEAR)

    @cached_property
    def _after_names(self) -> np.ndarray:
        return self._first_where(_NAME_LIKE[self._kinds] == 0)

    @cached_property
    def _outlines(self) -> np.ndarray:
        return ((self._tokens.marks_after >> 1) * 32 + self._kinds + 1).astype(np.uint32)

    def _pattern(self, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        return hash_ranges(self._outlines, starts, np.minimum(stops, self._stops))

    def _count(self, flags: np.ndarray) -> np.ndarray:
        return np.add.reduceat(flags, self._firsts, dtype=np.int64)

    def _first_where(self, flags: np.ndarray) -> np.ndarray:
        """The first flagged token of each line, or else the line's stop."""
        flagged = np.append(flags.nonzero()[0], len(flags))
        return np.minimum(flagged[flagged.searchsorted(self._firsts)], self._stops)
