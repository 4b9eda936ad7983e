"""Distant supervision: from matches to a target distribution for each word."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..chain.templates import Templates
from ..knowledge.goddag import Goddag
from ..knowledge.lexicon import Lexicon
from ..knowledge.matching import Matches
from ..tagging import facts as f
from ..tagging.schemes import SCHEMES, Scheme
from ..words.tokens import Tokens
from .evidence import Evidence

# What is said of a token is a set of labels, as bits, or one of these.
UNMATCHED, ABSTAINS = 0, -1
_KEYS = {"word": "before word after", "context": "word@-1 before word after word@1"}


@dataclass(frozen=True)
class ConstraintSettings:
    key: Literal["occurrence", "word", "context"] = "occurrence"
    matches: Literal["clean", "all"] = "clean"
    abstain: bool = True
    other_mass: float | Literal["estimated"] = 1.0
    unmatched_share: float | Literal["all"] = "all"


def judge(
    evidence: Evidence, settings: ConstraintSettings, scheme: Scheme
) -> tuple[Matches, np.ndarray]:
    """The matches that count, and what is said of each token."""
    matches = evidence.clean_matches() if settings.matches == "clean" else evidence.all_matches()
    match, token, is_given = matches.members()
    adjoining = np.isin(matches.starts, matches.stops) & ~np.isin(
        matches.starts, evidence.tokens.offsets
    )
    facts = f.PERSON | np.where(is_given, f.GIVEN, f.FAMILY)
    begins = np.where(adjoining, f.ADJOINING, f.APART)[match]
    facts |= np.where(token == matches.starts[match], begins, f.CONTINUES)
    facts |= np.where(token == matches.stops[match] - 1, f.ENDS, f.GOES_ON)
    said = np.zeros(len(evidence.tokens), np.int16)
    np.bitwise_or.at(said, token, (1 << scheme.classify(facts)).astype(np.int16))
    if settings.abstain:
        said[(said == UNMATCHED) & evidence.may_be_name()] = ABSTAINS
        # IOB1 marks a name only if it follows another, which is unknown after an abstention.
        if any(label.facts & f.BEGINS == f.ADJOINING for label in scheme.labels):
            inner = matches.starts[~np.isin(matches.starts, evidence.tokens.offsets)]
            said[inner[said[inner - 1] == ABSTAINS]] = ABSTAINS
    return matches, said


def explain(text: str, lexicon: Lexicon, settings: ConstraintSettings) -> tuple[Goddag, list[str]]:
    """All the matches in one reference, and why each word gets its constraint."""
    evidence, scheme = Evidence(Tokens([text]), lexicon), SCHEMES["BIO"]
    graph, reasons = Goddag.of(evidence.tokens, evidence.all_matches()), []
    matched = {word for _, first, stop in graph.parts for word in range(first, stop)}
    for word, said in enumerate(judge(evidence, settings, scheme)[1].tolist()):
        if said > 0:
            reasons.append(
                " or ".join(label.name for n, label in enumerate(scheme.labels) if said >> n & 1)
            )
        else:
            reason = "none: it may be a name that the list lacks" if said == ABSTAINS else "O"
            reasons.append(
                reason + " (the match is no whole name in a list of names)" * (word in matched)
            )
    return graph, reasons


class Constraints:
    """Collects a corpus's constraints batch by batch, over the labels of `scheme`, O last."""

    def __init__(self, settings: ConstraintSettings, scheme: Scheme, lexicon: Lexicon) -> None:
        self.settings, self.scheme, self.lexicon = settings, scheme, lexicon
        self.n_matches = self._n_name_shaped = 0
        self._said: list[np.ndarray] = []
        self._keys: list[np.ndarray] = []

    def add(self, tokens: Tokens) -> None:
        evidence = Evidence(tokens, self.lexicon)
        matches, said = judge(evidence, self.settings, self.scheme)
        self.n_matches += len(matches.starts)
        self._said.append(said)
        if self.settings.other_mass == "estimated":
            self._n_name_shaped += int(((said == UNMATCHED) & evidence.may_be_name()).sum())
        if self.settings.key in _KEYS:
            attributes = {
                "before": tokens.marks_before & ~1,
                "word": tokens.words,
                "after": tokens.marks_after & ~1,
            }
            self._keys.append(
                Templates([_KEYS[self.settings.key]]).hashes(attributes, tokens.offsets)[:, 0]
            )

    def sampled(self, seed: int) -> np.ndarray:
        """What is said of each token, with only the chosen share of unmatched ones."""
        said = np.concatenate(self._said, dtype=np.int32)
        if (share := self.settings.unmatched_share) != "all":
            unmatched = np.flatnonzero(said == UNMATCHED)
            wanted = int(np.count_nonzero(said > 0) * share / (1 - share))
            said[np.random.default_rng(seed).permutation(unmatched)[wanted:]] = ABSTAINS
        return said

    def label_sets(self) -> np.ndarray:
        """bool [sets, labels]: the labels of each thing that can be said. The last is ABSTAINS."""
        size = len(self.scheme)
        sets = np.arange(2**size)[:, None] >> np.arange(size) & 1 > 0
        sets[UNMATCHED, -1] = True
        return sets

    def targets(self, said: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each token's row of the targets, or -1, and the targets."""
        sets = self.label_sets()
        masses = sets / sets.sum(axis=1, keepdims=True)
        counts = np.bincount(said[said >= 0], minlength=len(sets))
        other_mass = self.settings.other_mass
        if other_mass == "estimated":
            n_unmatched = sum(np.count_nonzero(part == UNMATCHED) for part in self._said)
            other_mass = 1 - self._n_name_shaped / max(n_unmatched, 1)
        # What O does not get is shared out as the labels are among the matches.
        among_matches = counts[1:] @ masses[1:]
        masses[UNMATCHED] = (1 - other_mass) * among_matches / max(among_matches.sum(), 1)
        masses[UNMATCHED, -1] = other_mass
        if not self._keys:
            return said, masses
        keys, rows = np.unique(np.concatenate(self._keys), return_inverse=True)
        speaking = said != ABSTAINS
        sums = np.stack(
            [np.bincount(rows[speaking], mass[said[speaking]], len(keys)) for mass in masses.T],
            axis=1,
        )
        totals = sums.sum(axis=1, keepdims=True)
        return np.where(totals[rows, 0] > 0, rows, -1).astype(np.int32), sums / np.maximum(
            totals, 1
        )
