"""The pairs that the index would compare, each with its evidence and its truth."""

from typing import NamedTuple

import numpy as np

from scripts.index.fitting import Examples

NO_FOLD = -1  # of what is never held out


class Material(NamedTuple):
    examples: Examples
    folds: np.ndarray  # [2, pairs]: the fold of each side, for cross-validation

    def times(self, weight: float) -> "Material":
        return self._replace(
            examples=self.examples._replace(weights=weight * self.examples.weights)
        )

    def without(self, fold: int | None) -> Examples:
        return self.examples.where((self.folds != fold).all(axis=0))


def evened(clusters: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """So that one large cluster, with its many pairs, does not outweigh all others."""
    _, numbers, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    return 1 / np.sqrt(np.maximum(sizes[numbers][pairs].max(axis=0) / 3, 1))
