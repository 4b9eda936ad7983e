"""The terms of the loss that a list of names and unlabelled references give."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..chain.objectives import Expectation, Likelihood, PooledExpectation, Term
from ..errors import AuthxError
from ..extraction.tagging.tagger import Tagger
from .arrays import encode
from .constraints import ABSTAINS, Constraints
from .recipe import Recipe

MIN_MATCHES = 20
CONFIDENT = 0.8


class DistantSupervision:
    def __init__(self, tagger: Tagger, texts: Sequence[str], recipe: Recipe) -> None:
        self.tagger, self.recipe, self.n_texts = tagger, recipe, len(texts)
        scheme = tagger.scheme.constrained
        self.classes = scheme.classify(tagger.scheme.facts)
        self.constraints = Constraints(recipe.constraints, scheme, tagger.lexicon)
        self.sequences = encode(tagger, texts, lambda tokens, _: self.constraints.add(tokens))
        self.verdicts = self.constraints.sampled(recipe.seed)

    def require_matches(self) -> None:
        if (found := self.constraints.n_matches) < MIN_MATCHES:
            raise AuthxError(
                f"The names match only {found} times in {self.n_texts} references, and training "
                f"needs at least {MIN_MATCHES} matches. Add references, or names of the people "
                "that they cite, or adapt the packaged model with --base packaged."
            )

    def terms(self) -> list[Term]:
        recipe, terms = self.recipe, list[Term]()
        if recipe.ge_weight:
            term = Expectation if recipe.constraints.key == "occurrence" else PooledExpectation
            rows, targets = self.constraints.targets(self.verdicts)
            terms.append(term(self.sequences, rows, targets, self.classes, float(recipe.ge_weight)))
        if recipe.match_weight:
            allowed = self.constraints.label_sets()[:, self.classes]
            terms.append(Likelihood(self.sequences, self.verdicts, allowed, recipe.match_weight))
        return terms

    def believe_model(self) -> None:
        """Self-training: where the list said nothing, take what the model is sure of."""
        for beliefs, verdicts in self._beliefs():
            sure = (verdicts == ABSTAINS) & (beliefs.max(axis=1) > CONFIDENT)
            verdicts[sure] = 1 << beliefs[sure].argmax(axis=1)

    def defer_to_model(self) -> tuple[np.ndarray, np.ndarray]:
        """Except where it misreads a match, keep only the constraints that the model agrees with.

        Those hold it in place. Returns bool [texts]: which it misreads, and which have any match.
        """
        sets = self.constraints.label_sets()
        agreement = np.concatenate([np.vecdot(own, sets[rows]) for own, rows in self._beliefs()])
        owners = np.arange(self.n_texts).repeat(np.diff(self.sequences.offsets))
        matched = self.verdicts > 0
        n_differing, n_matched = (
            np.bincount(owners[tokens], minlength=self.n_texts)
            for tokens in (matched & (agreement < 0.5), matched)
        )
        # Where the two differ on just one word, it is nearly always the match that is wrong.
        disputed = n_differing >= 2
        self.verdicts[~disputed[owners] & (agreement < CONFIDENT)] = ABSTAINS
        return disputed, n_matched > 0

    def _beliefs(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The probability of each class, O last, with a view of the same tokens' verdicts."""
        shares = np.eye(self.classes.max() + 1)[self.classes]
        for window in self.sequences.windows(8192):
            lattice = self.tagger.labeller.model.predict(self.sequences[window])
            yield lattice.marginals @ shares[lattice.labels], self.verdicts[window.positions]
