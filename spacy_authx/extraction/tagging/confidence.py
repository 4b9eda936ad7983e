"""The probability that a whole record is right.

A model's own probabilities are too high on documents unlike those that it has seen. So their log
odds go into a logistic regression, which was fitted on references that training had left out.
"""

import numpy as np

from ...chain.lattice import Lattice

UNCALIBRATED = [0.0, 0.0, 1.0]
_LEAST_DOUBT = 1e-4


def evidence(lattice: Lattice, type_probabilities: np.ndarray) -> np.ndarray:
    """[texts, 3]: 1, and the log odds of the best labels, and of those with the best type."""
    labels = lattice.best_probabilities
    shares = np.stack([labels, labels * type_probabilities], 1).clip(_LEAST_DOUBT, 1 - _LEAST_DOUBT)
    return np.column_stack([np.ones(len(shares)), np.log(shares / (1 - shares))])


def calibrated(evidence: np.ndarray, calibration: list[float]) -> np.ndarray:
    return 1 / (1 + np.exp(-evidence @ calibration))
