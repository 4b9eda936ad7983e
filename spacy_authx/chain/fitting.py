"""Minimise a sum of terms under a Gaussian prior."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from ..plumbing.progress import progress
from .baum_welch import reestimate
from .layers import ChainModel, chain_layer, get_param
from .lbfgs import descend
from .loss import CorpusLoss, get_weights, set_weights
from .objectives import PooledExpectation, Term

# Convergence is judged over this many steps, because single steps of L-BFGS vary widely.
PATIENCE = 5
# A guess at how the loss curves along a weight: CURVATURE * (its feature's count) ** POWER.
CURVATURE, POWER = 0.03, 0.75
# In adapting, how firmly each earlier occurrence of a feature holds its weights.
FIRMNESS = 0.5


class Prior(NamedTuple):
    variance: float | np.ndarray = 10.0  # one for all weights, or one for each
    mean: float | np.ndarray = 0.0

    @classmethod
    def around(cls, model: ChainModel, variance: float, counts: np.ndarray) -> "Prior":
        """Hold a trained model's weights where they are: the more often seen, the more firmly."""
        precision = 1 / variance + FIRMNESS * _by_weight(model, counts)
        return cls((1 / precision).astype(np.float32), get_weights(model))


DEFAULT_PRIOR = Prior()


def fit(
    model: ChainModel,
    terms: Sequence[Term],
    prior: Prior = DEFAULT_PRIOR,
    *,
    max_steps: int = 100,
    tolerance: float = 1e-3,
    title: str = "Training",
) -> float:
    """Improve the model's weights, and return the loss."""
    is_generative = chain_layer(model).attrs.get("generative")
    steps = reestimate(model, terms) if is_generative else _descend(model, terms, prior)
    losses = [0.0]
    with threadpool_limits(1), progress(title, max_steps, logged=True) as advance:
        for loss, weights in islice(steps, max_steps):
            set_weights(model, weights)
            losses.append(loss)
            advance(f"loss {loss:,.1f}")
            if len(losses) > PATIENCE + 1 and losses[-PATIENCE - 1] - loss < tolerance * loss:
                break
    return losses[-1]


def feature_counts(model: ChainModel, terms: Sequence[Term]) -> np.ndarray:
    """How often each feature occurs, by the weight that it has in the loss."""
    counts = np.zeros(len(get_param(model, "W")) + 1)
    for term in terms:
        sequences, weight = term.sequences, float(np.mean(term.weight))
        if isinstance(term, PooledExpectation):
            weight *= len(term.targets) / max(len(sequences.features), 1)
        for window in sequences.windows(1 << 18):
            part = sequences[window]
            counts += weight * np.bincount(part.features.ravel() + 1, minlength=len(counts))
            if part.values is not None:  # The loss curves with the square of a value.
                rows = part.features[:, : part.values.shape[1]].ravel() + 1
                counts += weight * np.bincount(rows, part.values.ravel() ** 2 - 1, len(counts))
    return counts[1:]


def _descend(
    model: ChainModel, terms: Sequence[Term], prior: Prior
) -> Iterator[tuple[float, np.ndarray]]:
    corpus_loss, start = CorpusLoss(model, terms), get_weights(model)

    def penalised(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = corpus_loss(weights)
        distance = weights - prior.mean
        pull = distance / prior.variance
        gradient += pull
        return loss + float(pull @ distance) / 2, gradient

    # The loss curves more along a frequent feature's weights, so those take shorter steps.
    curvature = CURVATURE * _by_weight(model, feature_counts(model, terms)) ** POWER
    return descend(penalised, start, (1 / (1 / prior.variance + curvature)).astype(start.dtype))


def _by_weight(model: ChainModel, counts: np.ndarray) -> np.ndarray:
    """The count of each weight's feature. Transitions share out that of the commonest."""
    n_columns = get_param(model, "W").shape[1]
    by_transition = np.full(get_param(model, "T").size, counts.max(initial=0) / n_columns)
    return np.append(np.repeat(counts, n_columns), by_transition)
