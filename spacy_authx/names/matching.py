"""Find every printed form of every known name. Matches may overlap."""

from typing import NamedTuple

import numpy as np

from ..plumbing.hashing import find_one, hash_range, mix
from ..plumbing.jit import kernel
from ..words.characters import UPPER
from ..words.kinds import Kind
from ..words.signs import APOSTROPHE, COMMA, HYPHEN, SPACE, STOP
from ..words.tokens import Tokens
from .lexicon import MAX_GIVEN, Lexicon

MAX_FAMILY = 4
MAX_PARTICLES = 2
_WITHIN_NAME = SPACE | HYPHEN | APOSTROPHE


class Matches(NamedTuple):
    """Ranges of tokens, one entry for each match. What is not given name is family name."""

    starts: np.ndarray
    stops: np.ndarray
    given_starts: np.ndarray
    given_stops: np.ndarray
    fits: np.ndarray  # 1 if the punctuation inside is that of a name

    def select(self, chosen: np.ndarray) -> "Matches":
        return Matches(*(column[chosen] for column in self))

    def maximal(self, n_tokens: int) -> "Matches":
        """Those that lie within no longer match."""
        reach = np.zeros(n_tokens + 1, np.int64)
        np.maximum.at(reach, self.starts, self.stops)
        earlier_reach = np.append(0, np.maximum.accumulate(reach))[self.starts]
        return self.select((self.stops == reach[self.starts]) & (self.stops > earlier_reach))

    def members(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each token of each match: the match, the token, and whether it is a given name."""
        sizes = self.stops - self.starts
        match = np.repeat(np.arange(len(sizes)), sizes)
        token = np.arange(len(match)) + (self.stops - sizes.cumsum())[match]
        return match, token, (self.given_starts[match] <= token) & (token < self.given_stops[match])


def find_matches(
    lexicon: Lexicon, tokens: Tokens, kinds: np.ndarray, *, fitting_only: bool
) -> Matches:
    forms, found = lexicon.forms, np.empty((len(tokens) + 8, len(Matches._fields)), np.int64)
    while True:
        size = _match(
            tokens.letters, tokens.starts, tokens.ends, tokens.offsets, tokens.first_characters,
            kinds, tokens.signs_before, fitting_only,
            forms.keys, forms.buckets, forms.shift, found,
        )  # fmt: skip
        if size <= len(found):
            return Matches(*found[:size].T.copy())
        found = np.empty((size, len(Matches._fields)), np.int64)


@kernel
def _match(
    letters: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    offsets: np.ndarray,
    cases: np.ndarray,
    kinds: np.ndarray,
    signs: np.ndarray,
    fitting_only: bool,
    keys: np.ndarray,
    buckets: np.ndarray,
    shift: np.uint64,
    found: np.ndarray,
) -> int:
    """Try each run of tokens as a family name, with each run before or after it as given names.

    Returns the number of matches, and writes as many as there is room for.
    """
    size = 0
    for n in range(len(offsets) - 1):
        first, stop = offsets[n], offsets[n + 1]
        for stem in range(first, stop):
            if cases[stem] < UPPER:
                continue
            lead = stem
            while lead > first and stem - lead < MAX_PARTICLES and kinds[lead - 1] == Kind.PARTICLE:
                if signs[lead] & ~_WITHIN_NAME:
                    break
                lead -= 1
            family_fits = True
            for family_stop in range(stem + 1, stem + MAX_FAMILY + 1):
                if family_stop > stop or (fitting_only and not family_fits):
                    break
                family = hash_range(letters, starts[stem], ends[family_stop - 1]) >> np.uint64(1)
                for inverted in range(2):
                    fits = family_fits
                    for length in range(1, MAX_GIVEN + 1):
                        low = family_stop if inverted else lead - length
                        high = low + length
                        if (
                            low < first
                            or high > stop
                            or cases[high - 1 if inverted else low] < UPPER
                        ):
                            break
                        # The gap that this length adds, and what may stand in it.
                        gap = high - 1 if inverted else low + 1
                        usual = _WITHIN_NAME
                        if inverted and length == 1:
                            usual = SPACE | COMMA
                        elif ends[gap - 1] - starts[gap - 1] <= 3:
                            usual |= STOP
                        fits = fits and signs[gap] & ~usual == 0
                        if fitting_only and not fits:
                            break
                        key = mix(family, hash_range(letters, starts[low], ends[high - 1]))
                        if find_one(key, keys, buckets, shift) < 0:
                            continue
                        end = high if inverted else family_stop
                        while inverted and end < stop and kinds[end] == Kind.PARTICLE:
                            if cases[end] >= UPPER or signs[end] & ~(SPACE | STOP):
                                break
                            end += 1
                        if size < len(found):
                            found[size, 0], found[size, 1] = lead if inverted else low, end
                            found[size, 2], found[size, 3], found[size, 4] = low, high, fits
                        size += 1
                family_fits &= family_stop < stop and signs[family_stop] & ~_WITHIN_NAME == 0
    return size
