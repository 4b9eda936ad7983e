"""Winnow, as in SNoW: one node for each class, whose weights are multiplied after a mistake."""

import numpy as np
from scipy.special import softmax

from ..plumbing.jit import kernel

SIZE = 1 << 18  # Features are hashed into so many weights.
RATE, MARGIN, EPOCHS = 1.15, 0.15, 4
STEEPNESS = 6  # from activations to log odds


def train(
    features: np.ndarray, classes: np.ndarray, n_classes: int, chance: np.random.Generator
) -> np.ndarray:
    """From uint64 [examples, slots] to the weights, [features, classes]."""
    weights, rows = np.ones((SIZE, n_classes), np.float32), _rows(features)
    for _ in range(EPOCHS):
        _epoch(rows, classes.astype(np.int64), chance.permutation(len(rows)), weights)
    return weights


def probabilities(weights: np.ndarray, features: np.ndarray) -> np.ndarray:
    activations = sum(weights[column] for column in _rows(features).T) / features.shape[1]
    return softmax(STEEPNESS * activations, axis=1)


def joined(*parts: np.ndarray | int) -> np.ndarray:
    """One feature for a conjunction of several."""
    total = np.zeros(np.broadcast_shapes(*map(np.shape, parts)), np.uint64)
    for part in parts:
        total = (total + np.asarray(part).astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        total ^= total >> np.uint64(32)
    return total


def _rows(features: np.ndarray) -> np.ndarray:
    """The same value in another slot is another feature."""
    return (joined(np.arange(features.shape[1]), features) % np.uint64(SIZE)).astype(np.int32)


@kernel
def _epoch(rows: np.ndarray, classes: np.ndarray, order: np.ndarray, weights: np.ndarray) -> None:
    """A node's mean weight must be above 1 for its class, and below 1 for others, by a margin."""
    for n in order:
        for node in range(weights.shape[1]):
            activation = 0.0
            for slot in range(rows.shape[1]):
                activation += weights[rows[n, slot], node] / rows.shape[1]
            is_own = classes[n] == node
            is_mistake = (activation < 1 + MARGIN) if is_own else (activation > 1 - MARGIN)
            if is_mistake:
                for slot in range(rows.shape[1]):
                    weights[rows[n, slot], node] *= RATE if is_own else 1 / RATE
