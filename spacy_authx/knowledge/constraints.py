"""Distant supervision: from matches to a target distribution for each token."""

from dataclasses import dataclass

import numpy as np

from ..tagging import facts as f
from ..tagging.schemes import Scheme
from ..words.cues import Kind, kinds_of
from ..words.tokens import Tokens
from .lexicon import Lexicon
from .matching import Matches, find_matches


@dataclass(frozen=True)
class ConstraintSettings:
    other_mass: float = 0.99  # what an unmatched word's target gives to O


class Constraints:
    """Collects a corpus's constraints batch by batch, over the labels of `scheme`."""

    def __init__(self, settings: ConstraintSettings, scheme: Scheme, lexicon: Lexicon) -> None:
        self.settings, self.scheme, self.lexicon = settings, scheme, lexicon
        self.n_matches = 0
        self._rows: list[np.ndarray] = []

    def add(self, tokens: Tokens) -> None:
        kinds = kinds_of(tokens)
        matches = _maximal(find_matches(self.lexicon, tokens, kinds, fitting_only=True), len(tokens))
        self.n_matches += len(matches.starts)
        match, token, is_given = matches.members()
        facts = f.PERSON | np.where(is_given, f.GIVEN, f.FAMILY)
        facts |= np.where(token == matches.starts[match], f.BEGINS, f.CONTINUES)
        facts |= np.where(token == matches.stops[match] - 1, f.ENDS, f.GOES_ON)
        # A token's row is the set of labels that its matches give it, as bits.
        rows = np.zeros(len(tokens), np.int32)
        np.bitwise_or.at(rows, token, (1 << self.scheme.classify(facts)).astype(np.int32))
        rows[(rows == 0) & self._name_shaped(tokens, kinds)] = -1
        self._rows.append(rows)

    def targets(self) -> tuple[np.ndarray, np.ndarray]:
        """Each token's row of the targets, or -1, and the targets."""
        size = len(self.scheme)
        targets = (np.arange(2**size)[:, None] >> np.arange(size) & 1).astype(float)
        targets[0] = (1 - self.settings.other_mass) / (size - 1)
        targets[0, -1] = self.settings.other_mass
        return np.concatenate(self._rows), targets / targets.sum(axis=1, keepdims=True)

    def _name_shaped(self, tokens: Tokens, kinds: np.ndarray) -> np.ndarray:
        """A list knows only some authors, so these words must not be pushed towards O."""
        given, family = self.lexicon.frequencies(tokens).T
        capitalised = np.isin(kinds, [Kind.CAPITALISED, Kind.CAPITALS, Kind.PARTICLE])
        anchors = np.isin(kinds, [Kind.INITIAL, Kind.FEW_CAPITALS]) | capitalised & (given > family)
        near = anchors | np.roll(anchors, 1) | np.roll(anchors, -1)
        return anchors | near & capitalised


def _maximal(matches: Matches, n_tokens: int) -> Matches:
    """Those that lie within no longer match."""
    reach = np.zeros(n_tokens + 1, np.int64)
    np.maximum.at(reach, matches.starts, matches.stops)
    earlier_reach = np.append(0, np.maximum.accumulate(reach))[matches.starts]
    return matches.select((matches.stops == reach[matches.starts]) & (matches.stops > earlier_reach))
