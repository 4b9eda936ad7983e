"""What a list of names, and a little knowledge of references, say about each token."""

from functools import cached_property

import numpy as np

from ..chain.positions import Runs
from ..names.lexicon import Lexicon
from ..names.matching import Matches, find_matches
from ..words import signs
from ..words.characters import UPPER
from ..words.kinds import Kind, kinds_of
from ..words.tokens import Tokens

_WORDS = [Kind.CAPITALISED, Kind.CAPITALS, Kind.PARTICLE, Kind.MONTH, Kind.CITY, Kind.SUFFIX]
_INITIALS = [Kind.INITIAL, Kind.FEW_CAPITALS]
_WITHIN_LIST = [Kind.AND, Kind.OTHERS, Kind.DEGREE, Kind.LETTER, Kind.REPEATED]
_ENDS_LIST = signs.COLON | signs.QUOTE | signs.OPEN | signs.CLOSE | signs.QUESTION | signs.DASH
_JOINING = signs.HYPHEN | signs.APOSTROPHE


class Evidence:
    def __init__(self, tokens: Tokens, lexicon: Lexicon) -> None:
        self.tokens, self.lexicon = tokens, lexicon
        self.kinds, self._texts = kinds_of(tokens), Runs.of_offsets(tokens.offsets)
        self._before, self._after = self._texts.shifted(-1), self._texts.shifted(1)

    def all_matches(self) -> Matches:
        """As in the thesis: every match, whatever its punctuation."""
        return find_matches(self.lexicon, self.tokens, self.kinds, fitting_only=False)

    def clean_matches(self) -> Matches:
        """Matches that are punctuated as names, stand where names do, and are whole."""
        matches = self._grown(
            find_matches(self.lexicon, self.tokens, self.kinds, fitting_only=True)
        )
        matches = matches.maximal(len(self.tokens))
        starts, lasts = matches.starts, matches.stops - 1
        # "Müller, Peter" is no name in "Hans Müller, Peter Meier".
        glued = (self._words | self._initials) & (
            self.tokens.signs_after & ~signs.STOP == signs.SPACE
        )
        glued &= self._initials | (self.tokens.signs_after == signs.SPACE)
        before = self._before[starts]
        has_before = before < starts
        cut_off = glued[before] & has_before
        cut_off |= (self.tokens.signs_after[lasts] == signs.SPACE) & self._words[self._after[lasts]]
        # Nor is "Cameron G." in "Thies, Cameron G.".
        bare = (matches.given_starts > starts) & (
            self.tokens.signs_before[matches.given_starts] == signs.SPACE
        )
        cut_off |= bare & self._words[before] & has_before
        return matches.select(self.in_name_list[starts] & self.in_name_list[lasts] & ~cut_off)

    @cached_property
    def in_name_list(self) -> np.ndarray:
        """Names come in a run that begins the reference, or stands by "In:", "Hrsg." or " / "."""
        kinds, tokens = self.kinds, self.tokens
        fitting = self._words | self._initials | np.isin(kinds, _WITHIN_LIST)
        # A full stop after a whole word ends a list too.
        is_long = (tokens.ends - tokens.starts > 4)[self._before]
        ends = (tokens.signs_before & np.where(is_long, _ENDS_LIST | signs.STOP, _ENDS_LIST)) > 0
        # Catalogues print "Title / Names".
        slashed = (tokens.signs_before == signs.SLASH | signs.SPACE) & (
            tokens.starts - tokens.ends[self._before] == len(" / ")
        )
        runs = Runs(self._texts.begins | ends | slashed | ~fitting | ~fitting[self._before])
        lead_in = self._before[runs.first]  # the token before each token's run
        opens = (runs.first - self._texts.first <= 1) & ~(
            (kinds[lead_in] == Kind.YEAR) | fitting[lead_in] & (lead_in < runs.first)
        )
        announced = (kinds[lead_in] == Kind.EDITED) | (kinds[self._before[lead_in]] == Kind.EDITED)
        announced |= (kinds[lead_in] == Kind.IN) & (tokens.signs_before[lead_in] != signs.SPACE)
        announced |= slashed[runs.first]
        return fitting & (opens | announced | (kinds[self._after[runs.last]] == Kind.EDITED))

    def may_be_name(self) -> np.ndarray:
        """A list knows only some authors, so these words must not be pushed towards O."""
        given, family = self.lexicon.frequencies(self.tokens).T
        anchors = self._initials | self._words & (given > family)
        anchors |= (self.tokens.signs_after & signs.COMMA > 0) & (
            self._texts.at - self._texts.first < 2
        )
        near = self._texts.sum_near(anchors & self.in_name_list, -4, 2) > 0
        return self.in_name_list & (self._words | self._initials) & near

    @cached_property
    def _words(self) -> np.ndarray:
        is_short_name = (self.kinds == Kind.OTHERS) & (self.tokens.first_characters == UPPER)
        return np.isin(self.kinds, _WORDS) | is_short_name

    @cached_property
    def _initials(self) -> np.ndarray:
        """Not the "S." of "S. 12"."""
        return np.isin(self.kinds, _INITIALS) & (self.kinds[self._after] != Kind.NUMBER)

    def _grown(self, matches: Matches) -> Matches:
        """Take in the other half of a double name, and further initials."""
        before = self.tokens.signs_before
        hyphened = (before & _JOINING > 0) & (before & ~(_JOINING | signs.STOP) == 0)
        hyphened &= self._words | self._initials
        glued = (before == 0) & self._words
        more_initials = self._initials & (before & ~(signs.SPACE | signs.STOP) == 0)
        is_initial = self.kinds == Kind.INITIAL
        whole = Runs(self._texts.begins | ~(hyphened | glued))
        adds_initial = (
            more_initials & is_initial & ((before == signs.SPACE) | is_initial[self._before])
        )
        given = Runs(whole.begins & (self._texts.begins | ~adds_initial))
        inverted = matches.given_starts > matches.starts
        starts = whole.first[matches.starts]
        given_stops = np.where(
            inverted, given.last[matches.given_stops - 1] + 1, matches.given_stops
        )
        stops = np.maximum(whole.last[matches.stops - 1] + 1, given_stops)
        given_starts = np.where(inverted, matches.given_starts, starts)
        grown = Matches(starts, stops, given_starts, given_stops, matches.fits)
        # A name's two parts cannot share a word, as they would in "Meier-Kolthoff".
        return grown.select(whole.begins[np.where(inverted, given_starts, given_stops)])
