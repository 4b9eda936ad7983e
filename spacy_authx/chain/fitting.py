"""Minimise a sum of terms under a Gaussian prior."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from threadpoolctl import threadpool_limits

from ..progress import progress
from .baum_welch import reestimate
from .layers import ChainModel
from .lbfgs import descend
from .loss import CorpusLoss, get_weights, set_weights
from .objectives import PooledExpectation, Term

# Convergence is judged over this many steps, because single steps of L-BFGS vary widely.
PATIENCE = 5
# A guess at how the loss curves along a weight, from how often its feature occurs.
CURVATURE, POWER = 0.03, 0.75


def fit(
    model: ChainModel,
    terms: Sequence[Term],
    *,
    variance: float = 10.0,
    max_steps: int = 100,
    tolerance: float = 1e-3,
    centre: np.ndarray | None = None,
    title: str = "Training",
) -> float:
    """Improve the model's weights, and return the loss. The prior's mean is `centre`, or zero."""
    if model.attrs.get("generative"):
        steps = reestimate(model, terms)
    else:
        steps = _descend(model, terms, variance, centre)
    losses = [0.0]
    with threadpool_limits(1), progress(title, max_steps, logged=True) as advance:
        for loss, weights in islice(steps, max_steps):
            set_weights(model, weights)
            losses.append(loss)
            advance(f"loss {loss:,.1f}")
            if len(losses) > PATIENCE + 1 and losses[-PATIENCE - 1] - loss < tolerance * loss:
                break
    return losses[-1]


def _descend(
    model: ChainModel, terms: Sequence[Term], variance: float, centre: np.ndarray | None
) -> Iterator[tuple[float, np.ndarray]]:
    corpus_loss = CorpusLoss(model, terms)

    def penalised(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = corpus_loss(weights)
        distance = weights if centre is None else weights - centre
        pull = distance / variance
        gradient += pull
        return loss + float(pull @ distance) / 2, gradient

    return descend(penalised, get_weights(model), _step_scale(model, terms, variance))


def _step_scale(model: ChainModel, terms: Sequence[Term], variance: float) -> np.ndarray:
    """The loss curves more along a frequent feature's weights, so those take shorter steps."""
    n_features, n_columns = model.get_param("W").shape
    counts, positions = np.zeros(n_features + 1), 0.0
    for term in terms:
        sequences, weight = term.sequences, float(np.mean(term.weight))
        if isinstance(term, PooledExpectation):
            weight *= len(term.targets) / max(len(sequences.features), 1)
        positions += weight * len(sequences.features)
        for window in sequences.windows(1 << 18):
            rows = sequences.features[window.positions].ravel() + 1
            counts += weight * np.bincount(rows, minlength=n_features + 1)
    by_transition = np.full(model.get_param("T").size, positions / n_columns)
    by_weight = np.append(np.repeat(counts[1:], n_columns), by_transition)
    return (1 / (1 / variance + CURVATURE * by_weight**POWER)).astype(model.get_param("W").dtype)
