"""Train an HMM on full or partial labels, by counting what it expects and normalising."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..errors import AuthxError
from .lattice import Gradient, Lattice
from .layers import ChainModel, chain_layer, get_param
from .loss import CorpusLoss, get_weights, split_weights
from .objectives import Likelihood, Term
from .sequences import Window

SMOOTHING = 0.1


class _Counts(Likelihood):
    """-log P(features, allowed labels). In place of a gradient, how often each weight is used."""

    def loss(self, lattice: Lattice, window: Window) -> tuple[float, Gradient]:
        observed, weights = self.observe(lattice, window)
        loss = -weights @ np.where(weights > 0, observed.log_totals, 0.0)
        return loss, observed.expectations(weights)


def reestimate(model: ChainModel, terms: Sequence[Term]) -> Iterator[tuple[float, np.ndarray]]:
    """Yield the loss and the weights after each round."""
    if not all(isinstance(term, Likelihood) for term in terms):
        raise AuthxError(
            "An HMM is trained on counts, and cannot use GE. Set ge_weight = 0 and "
            "match_weight = 1, as configs/hmm.cfg does."
        )
    count = CorpusLoss(model, [_Counts(**vars(term)) for term in terms])
    # Each slot emits one feature, so each has a distribution of its own.
    slots = np.zeros(len(get_param(model, "W")) + 1, int)
    for term in terms:
        for slot, column in enumerate(term.sequences.features.T):
            slots[column] = slot
    slots = slots[:-1]

    def normalised(counts: np.ndarray) -> np.ndarray:
        counts += SMOOTHING
        emitted, steps = split_weights(model, counts).values()
        totals = np.zeros((slots.max(initial=0) + 1, emitted.shape[1]))
        np.add.at(totals, slots, emitted)
        emitted /= totals[slots]
        steps *= np.where(chain_layer(model).attrs["states"].legal, 1, 1e-6)
        steps /= steps.sum(axis=1, keepdims=True)
        return np.log(counts)

    counts = count(get_weights(model))[1]
    while True:
        weights = normalised(counts)
        loss, counts = count(weights)
        yield loss, weights
