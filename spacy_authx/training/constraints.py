"""Distant supervision: from matches to a target distribution for each word."""

import numpy as np

from ..chain.objectives import subsets
from ..chain.templates import Templates
from ..extraction.tagging import facts as f
from ..extraction.tagging.named_schemes import SCHEMES
from ..extraction.tagging.schemes import Scheme
from ..names.goddag import Goddag
from ..names.lexicon import Lexicon
from ..names.matching import Matches
from ..words.signs import SPACE
from ..words.tokens import Tokens
from .evidence import Evidence
from .recipe import ConstraintSettings

# The verdict on a token is a set of labels, as bits, or one of these.
UNMATCHED, ABSTAINS = 0, -1
_KEYS = {"word": "before word after", "context": "word@-1 before word after word@1"}


def judge(
    evidence: Evidence, settings: ConstraintSettings, scheme: Scheme
) -> tuple[Matches, np.ndarray]:
    """The matches that count, and the verdict on each token."""
    matches = evidence.clean_matches() if settings.matches == "clean" else evidence.all_matches()
    match, token, is_given = matches.members()
    begins_text = np.isin(matches.starts, evidence.tokens.offsets)
    adjoining = np.isin(matches.starts, matches.stops) & ~begins_text
    facts = f.PERSON | np.where(is_given, f.GIVEN, f.FAMILY)
    begins = np.where(adjoining, f.ADJOINING, f.APART)[match]
    facts |= np.where(token == matches.starts[match], begins, f.CONTINUES)
    facts |= np.where(token == matches.stops[match] - 1, f.ENDS, f.GOES_ON)
    verdicts = np.zeros(len(evidence.tokens), np.int16)
    np.bitwise_or.at(verdicts, token, (1 << scheme.classify(facts)).astype(np.int16))
    if settings.abstain:
        verdicts[(verdicts == UNMATCHED) & evidence.may_be_name()] = ABSTAINS
        # IOB1 marks a name only if it follows another, which is unknown after an abstention.
        if any(label.facts & f.BEGINS == f.ADJOINING for label in scheme.labels):
            inner = matches.starts[~begins_text]
            verdicts[inner[verdicts[inner - 1] == ABSTAINS]] = ABSTAINS
    return matches, verdicts


def explain(text: str, lexicon: Lexicon, settings: ConstraintSettings) -> tuple[Goddag, list[str]]:
    """All the matches in one reference, and why each word gets its constraint."""
    evidence, scheme = Evidence(Tokens([text]), lexicon), SCHEMES["BIO"]
    graph, reasons = Goddag.of(evidence.tokens, evidence.all_matches()), []
    matched = {word for _, first, stop in graph.parts for word in range(first, stop)}
    for word, verdict in enumerate(judge(evidence, settings, scheme)[1].tolist()):
        if verdict > 0:
            labels = (label.name for n, label in enumerate(scheme.labels) if verdict >> n & 1)
            reasons.append(" or ".join(labels))
            continue
        reason = "none: it may be a name that the list lacks" if verdict == ABSTAINS else "O"
        if word in matched:
            reason += " (the match is no whole name in a list of names)"
        reasons.append(reason)
    return graph, reasons


class Constraints:
    """Collects a corpus's constraints batch by batch, over the labels of `scheme`, O last."""

    def __init__(self, settings: ConstraintSettings, scheme: Scheme, lexicon: Lexicon) -> None:
        self.settings, self.scheme, self.lexicon = settings, scheme, lexicon
        self.n_matches = self._n_name_shaped = 0
        self._verdicts: list[np.ndarray] = []
        self._keys: list[np.ndarray] = []

    def add(self, tokens: Tokens) -> None:
        evidence = Evidence(tokens, self.lexicon)
        matches, verdicts = judge(evidence, self.settings, self.scheme)
        self.n_matches += len(matches.starts)
        self._verdicts.append(verdicts)
        if self.settings.other_mass == "estimated":
            self._n_name_shaped += int(((verdicts == UNMATCHED) & evidence.may_be_name()).sum())
        if self.settings.key in _KEYS:
            attributes = {
                "before": tokens.signs_before & ~SPACE,
                "word": tokens.words,
                "after": tokens.signs_after & ~SPACE,
            }
            self._keys.append(
                Templates([_KEYS[self.settings.key]]).hashes(attributes, tokens.offsets)[:, 0]
            )

    def sampled(self, seed: int) -> np.ndarray:
        """The verdict on each token, with only the chosen share of unmatched ones."""
        verdicts = np.concatenate(self._verdicts, dtype=np.int32)
        if (share := self.settings.unmatched_share) != "all":
            unmatched = np.flatnonzero(verdicts == UNMATCHED)
            wanted = int(np.count_nonzero(verdicts > 0) * share / (1 - share))
            verdicts[np.random.default_rng(seed).permutation(unmatched)[wanted:]] = ABSTAINS
        return verdicts

    def label_sets(self) -> np.ndarray:
        """bool [sets, labels]: the labels of each possible verdict. The last is ABSTAINS."""
        sets = subsets(len(self.scheme))
        sets[UNMATCHED, -1] = True
        return sets

    def targets(self, verdicts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each token's row of the targets, or -1, and the targets."""
        sets = self.label_sets()
        masses = sets / sets.sum(axis=1, keepdims=True)
        counts = np.bincount(verdicts[verdicts >= 0], minlength=len(sets))
        other_mass = self.settings.other_mass
        if other_mass == "estimated":
            n_unmatched = sum(np.count_nonzero(part == UNMATCHED) for part in self._verdicts)
            other_mass = 1 - self._n_name_shaped / max(n_unmatched, 1)
        # What O does not get is shared out as the labels are among the matches.
        among_matches = counts[1:] @ masses[1:]
        masses[UNMATCHED] = (1 - other_mass) * among_matches / max(among_matches.sum(), 1)
        masses[UNMATCHED, -1] = other_mass
        if not self._keys:
            return verdicts, masses
        keys, rows = np.unique(np.concatenate(self._keys), return_inverse=True)
        speaking = verdicts != ABSTAINS
        sums = np.stack(
            [np.bincount(rows[speaking], mass[verdicts[speaking]], len(keys)) for mass in masses.T],
            axis=1,
        )
        totals = sums.sum(axis=1, keepdims=True)
        rows = np.where(totals[rows, 0] > 0, rows, -1).astype(np.int32)
        return rows, sums / np.maximum(totals, 1)
