"""What can be said of each token. Feature templates name these attributes."""

from functools import cached_property

import numpy as np

from ..chain.positions import Runs, as_bits, stepped
from ..names.lexicon import Lexicon
from ..names.matching import find_matches
from ..words import signs
from ..words.kinds import KIND_RANGE, Kind, kind_bits, kinds_of
from ..words.tokens import Tokens, hash_ranges
from . import thesis

_LANDMARKS = kind_bits(
    [Kind.YEAR], [Kind.IN], [Kind.EDITED], [Kind.TRANSLATED], [Kind.LINK],
    [Kind.PAGES, Kind.VOLUME, Kind.ISSUE],
)  # fmt: skip
_YEAR_IN_EDITED = np.array([[1], [2], [4]])  # the first three bits of those
_CONTENTS = kind_bits(
    [Kind.FUNCTION, Kind.LOWER_CASE, Kind.IN], [Kind.BODY], [Kind.PUBLISHER],
    [Kind.JOURNAL], [Kind.COLLECTION, Kind.REPORT], [Kind.CITY], [Kind.NUMBER, Kind.YEAR],
)  # fmt: skip
_FOREIGN_TO_NAMES = kind_bits(
    [Kind.LOWER_CASE, Kind.FUNCTION, Kind.NUMBER, Kind.YEAR, Kind.IN, Kind.EDITED, Kind.TRANSLATED]
).astype(bool)
_IN_FAMILY, _BEGINS_WITH_FAMILY, _IN_GIVEN, _BEGINS_WITH_GIVEN, _STRONG_MATCH = 1, 2, 4, 8, 16
# `passed` has a byte for each of its six answers.
_STILL_TO_COME, _SO_FAR = 256 ** np.arange(3), 256 ** np.arange(3, 6)
_PLACES, _EITHER_SIDE = 10 ** np.arange(4)[::-1], np.array([[-1], [1]])
_WITHIN_PHRASE = signs.SPACE | signs.HYPHEN | signs.APOSTROPHE
_ENDS_CLAUSE = signs.COLON | signs.QUOTE | signs.QUESTION | signs.OPEN | signs.CLOSE


class TokenAttributes:
    """Each public property is an integer for each token, computed when a template first asks."""

    def __init__(self, tokens: Tokens, lexicon: Lexicon) -> None:
        self._tokens, self._lexicon = tokens, lexicon
        self._texts = texts = Runs.of_offsets(tokens.offsets)
        self._at, self._first, self._last = texts.at, texts.first, texts.last

    def __getitem__(self, name: str) -> np.ndarray:
        if name in thesis.PATTERNS:
            return (self._thesis_features >> list(thesis.PATTERNS).index(name)) & 1
        return getattr(self, name)

    # The token itself.

    @property
    def word(self) -> np.ndarray:
        return self._tokens.words

    @property
    def prefix(self) -> np.ndarray:
        return self._opening(self._tokens.letters, 4)

    @property
    def suffix(self) -> np.ndarray:
        return self._ending(3)

    @property
    def ending(self) -> np.ndarray:
        """Long enough for the head of a German compound, such as "-verlag"."""
        return self._ending(6)

    @property
    def first_letter(self) -> np.ndarray:
        """It shows the script. This and the next are what a Chinese word is known by."""
        return self._opening(self._tokens.letters, 1)

    @property
    def last_letters(self) -> np.ndarray:
        return self._ending(2)

    @property
    def length(self) -> np.ndarray:
        return stepped(self._tokens.ends - self._tokens.starts)

    @property
    def shape(self) -> np.ndarray:
        return self._opening(self._tokens.characters, 5)

    @cached_property
    def kind(self) -> np.ndarray:
        return kinds_of(self._tokens)

    @property
    def before(self) -> np.ndarray:
        """The punctuation before the token."""
        return self._tokens.gap_before

    @property
    def after(self) -> np.ndarray:
        return self._tokens.gap_after

    # What the lexicon knows.

    @property
    def given(self) -> np.ndarray:
        """The logarithm of how often the word is a given name."""
        return self._log_frequencies[:, 0]

    @property
    def family(self) -> np.ndarray:
        return self._log_frequencies[:, 1]

    @property
    def leaning(self) -> np.ndarray:
        """Whether the word is no name, or rather a given or a family name."""
        return np.where(self.given + self.family, (self.given - self.family).clip(-2, 2) + 3, 0)

    @property
    def match(self) -> np.ndarray:
        """A bit for each place that the token has in some known name."""
        matches = find_matches(self._lexicon, self._tokens, self.kind, fitting_only=True)
        match, token, is_given = matches.members()
        # A match on a whole given name says more than one on initials.
        is_strong = (self.kind[matches.given_starts] == Kind.CAPITALISED)[match]
        is_first = token == matches.starts[match]
        as_given = np.where(is_first, _BEGINS_WITH_GIVEN, _IN_GIVEN)
        as_family = np.where(is_first, _BEGINS_WITH_FAMILY, _IN_FAMILY)
        bits = np.where(is_given, as_given, as_family) | np.where(is_strong, _STRONG_MATCH, 0)
        places = np.zeros(len(self._at), np.int64)
        np.bitwise_or.at(places, token, bits)
        return places

    # The place in the reference.

    @property
    def position(self) -> np.ndarray:
        return stepped(self._at - self._first)

    @property
    def remaining(self) -> np.ndarray:
        return stepped(self._last - self._at)

    @property
    def enclosed(self) -> np.ndarray:
        """Whether the token is in brackets, and whether in quotation marks."""
        before = self._tokens.signs_before
        last_bracket = self._texts.latest((before & (signs.OPEN | signs.CLOSE)) > 0)
        is_quoted = self._texts.count_so_far((before & signs.QUOTE) > 0) % 2
        return (before[last_bracket] & signs.OPEN) | is_quoted

    @property
    def landmark(self) -> np.ndarray:
        """The last year, "In:", "Hrsg." or the like before the token."""
        latest = self._texts.latest(np.append(False, self._landmarks[:-1] > 0)[: len(self._at)])
        return np.where(latest > self._first, self._landmarks[latest - 1], 0)

    @property
    def next_landmark(self) -> np.ndarray:
        return self._landmarks[self._texts.earliest(self._landmarks > 0)]

    @property
    def year_ahead(self) -> np.ndarray:
        """How many phrases away the next year is."""
        year, phrases = self._texts.earliest(self.kind == Kind.YEAR), self._phrases.of
        return np.where(self.kind[year] == Kind.YEAR, stepped(phrases[year] - phrases), -1)

    @property
    def year_order(self) -> np.ndarray:
        """Whether a year is the text's latest, and whether one beside it is earlier or later."""
        tokens, years = self._tokens, np.zeros(len(self._at), np.int64)
        at = np.flatnonzero(self.kind == Kind.YEAR)
        years[at] = (
            tokens.letters.take(tokens.starts[at, None] + np.arange(4), mode="clip") @ _PLACES
        )
        latest = np.maximum.reduceat(years, self._texts.firsts)[self._texts.of]
        beside = years[self._texts.shifted(_EITHER_SIDE)].max(axis=0)
        order = as_bits(years == latest, (beside > 0) & (beside < years), beside > years)
        return np.where(years > 0, order + 1, 0)

    @property
    def passed(self) -> np.ndarray:
        """Which of year, "In:" and "Hrsg." have come so far, and which are still to come."""
        so_far = self._texts.count_so_far((self._landmarks & _YEAR_IN_EDITED) > 0)
        in_all = so_far.take(self._last, axis=1)
        return _SO_FAR @ (so_far > 0) + _STILL_TO_COME @ (in_all > so_far)

    @property
    def names_follow(self) -> np.ndarray:
        """What stands before this stretch of words that could all be names."""
        latest = self._texts.latest(self._foreign)
        is_at_start = latest - self._first < 2
        return np.where(self._foreign[latest], self.kind[latest], 0) + KIND_RANGE * is_at_start

    @property
    def names_precede(self) -> np.ndarray:
        """What ends this stretch of words that could all be names."""
        return self.kind[self._texts.earliest(self._foreign)]

    @property
    def opening(self) -> np.ndarray:
        """The pattern that the reference begins with, which shows how it prints names."""
        return self.phrase_pattern[self._first]

    # The phrase: the words between two signs of punctuation.

    @cached_property
    def phrase_pattern(self) -> np.ndarray:
        firsts, lasts = self._phrases.firsts, self._phrases.lasts
        kinds = (self.kind + 1).astype(np.uint32)
        return hash_ranges(kinds, firsts, np.minimum(lasts + 1, firsts + 4))[self._phrases.of]

    @property
    def phrase(self) -> np.ndarray:
        """All its words, by which a model remembers journals and publishers."""
        tokens, phrases = self._tokens, self._phrases
        starts, ends = tokens.starts[phrases.firsts], tokens.ends[phrases.lasts]
        return hash_ranges(tokens.letters, starts, ends)[phrases.of]

    @property
    def phrase_start(self) -> np.ndarray:
        return self.word[self._phrases.first]

    @property
    def phrase_end(self) -> np.ndarray:
        return self.word[self._phrases.last]

    @property
    def phrase_place(self) -> np.ndarray:
        """Whether the token begins its phrase, and whether it ends it."""
        return as_bits(self._at == self._phrases.first, self.ends_phrase)

    @property
    def ends_phrase(self) -> np.ndarray:
        return self._at == self._phrases.last

    @property
    def phrase_length(self) -> np.ndarray:
        return stepped(self._phrases.last - self._phrases.first)

    @property
    def phrase_contents(self) -> np.ndarray:
        return self._phrases.any(_CONTENTS[self.kind])

    @property
    def phrase_names(self) -> np.ndarray:
        """Whether it has words that are no names, given names, family names, or either."""
        return self._phrases.any(np.where(self.kind == Kind.INITIAL, 0, 1 << (self.leaning // 2)))

    @property
    def phrase_before(self) -> np.ndarray:
        return self.before[self._phrases.first]

    @property
    def phrase_after(self) -> np.ndarray:
        return self.after[self._phrases.last]

    @property
    def previous_phrase(self) -> np.ndarray:
        return self._behind(self.phrase_pattern, self._phrases)

    @property
    def next_phrase(self) -> np.ndarray:
        return self._beyond(self.phrase_pattern, self._phrases)

    # The clause: the words between two full stops, colons, brackets or quotation marks.

    @property
    def clause_number(self) -> np.ndarray:
        return stepped(self._clauses.of - self._clauses.of[self._first])

    @property
    def clauses_left(self) -> np.ndarray:
        return stepped(self._clauses.of[self._last] - self._clauses.of)

    @property
    def clauses_since(self) -> np.ndarray:
        """How many clauses ago the last landmark was."""
        return stepped(self._clauses.of - self._clauses.of[self._texts.latest(self._landmarks > 0)])

    @cached_property
    def clause_contents(self) -> np.ndarray:
        return self._clauses.any(_CONTENTS[self.kind])

    @property
    def clause_length(self) -> np.ndarray:
        return stepped(self._clauses.last - self._clauses.first)

    @property
    def clause_start(self) -> np.ndarray:
        return self.word[self._clauses.first]

    @property
    def clause_before(self) -> np.ndarray:
        return self.before[self._clauses.first]

    @property
    def clause_after(self) -> np.ndarray:
        return self.after[self._clauses.last]

    @property
    def next_clause(self) -> np.ndarray:
        return self._beyond(self.clause_contents * KIND_RANGE + self.kind, self._clauses)

    @cached_property
    def _thesis_features(self) -> np.ndarray:
        return thesis.word_features(self._tokens)

    @cached_property
    def _log_frequencies(self) -> np.ndarray:
        _, n_bits = np.frexp(self._lexicon.frequencies(self._tokens))
        return (n_bits + 1) // 2

    @cached_property
    def _landmarks(self) -> np.ndarray:
        """An "in" counts only after punctuation, since titles are full of the word."""
        in_title = (self.kind == Kind.IN) & (self._tokens.signs_before == signs.SPACE)
        return np.where(
            in_title & (self._tokens.signs_after == signs.SPACE), 0, _LANDMARKS[self.kind]
        )

    @cached_property
    def _foreign(self) -> np.ndarray:
        return _FOREIGN_TO_NAMES[self.kind]

    @cached_property
    def _dividing_signs(self) -> np.ndarray:
        """The signs before each token, without the full stop of an initial."""
        before = self._tokens.signs_before.copy()
        follows_letter = self._tokens.ends[:-1] - self._tokens.starts[:-1] == 1
        before[1:][follows_letter] &= ~signs.STOP
        return before

    @cached_property
    def _phrases(self) -> Runs:
        return Runs(self._texts.begins | (self._dividing_signs & ~_WITHIN_PHRASE > 0))

    @cached_property
    def _clauses(self) -> Runs:
        return Runs(self._texts.begins | (self._dividing_signs & (_ENDS_CLAUSE | signs.STOP) > 0))

    def _opening(self, values: np.ndarray, size: int) -> np.ndarray:
        starts, ends = self._tokens.starts, self._tokens.ends
        return hash_ranges(values, starts, np.minimum(ends, starts + size))

    def _ending(self, size: int) -> np.ndarray:
        starts, ends = self._tokens.starts, self._tokens.ends
        return hash_ranges(self._tokens.letters, np.maximum(starts, ends - size), ends)

    def _behind(self, values: np.ndarray, runs: Runs) -> np.ndarray:
        return np.where(runs.first > self._first, values[runs.first - 1], 0)

    def _beyond(self, values: np.ndarray, runs: Runs) -> np.ndarray:
        return np.where(runs.last < self._last, values.take(runs.last + 1, mode="clip"), 0)


ATTRIBUTES = {*(name for name in vars(TokenAttributes) if name[0] != "_"), *thesis.PATTERNS}
