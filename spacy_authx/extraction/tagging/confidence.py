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
    labels, found = lattice.best_probabilities, np.ones((len(type_probabilities), 3))
    shares = np.maximum([labels, labels * type_probabilities], _LEAST_DOUBT)
    shares = np.minimum(shares, 1 - _LEAST_DOUBT)
    found[:, 1:] = np.log(shares / (1 - shares)).T
    return found


def calibrated(evidence: np.ndarray, calibration: list[float]) -> np.ndarray:
    return 1 / (1 + np.exp(-evidence @ calibration))
