"""The probability of whole segments, such as names."""

import numpy as np

from ..plumbing.jit import kernel
from .lattice import Lattice


def segment_probabilities(
    lattice: Lattice, states: np.ndarray, starts: np.ndarray, stops: np.ndarray, joins: np.ndarray
) -> np.ndarray:
    """P(a segment has exactly these states from `start` to `stop`, and reaches no further).

    `joins` is bool [labels, labels]: whether the second carries on the segment of the first. By
    the Markov property the answer is a product, of beginning there, of each step, and of ending.
    """
    probabilities = np.empty(len(starts))
    _multiply(
        lattice.alpha, lattice.beta, lattice.ahead, lattice.step, lattice.labels, joins,
        states, starts, stops, probabilities,
    )  # fmt: skip
    return probabilities


@kernel
def _multiply(
    alpha: np.ndarray,
    beta: np.ndarray,
    ahead: np.ndarray,
    step: np.ndarray,
    labels: np.ndarray,
    joins: np.ndarray,
    states: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    probabilities: np.ndarray,
) -> None:
    for n in range(len(starts)):
        start, stop = starts[n], stops[n]
        first, last, following = states[start], states[stop - 1], stop % len(states)
        beginning, ending = alpha[start, first] * beta[start, first], beta[stop - 1, last]
        # `ahead` is 0 where a sequence begins, so nothing is carried over from its neighbours.
        for other in range(len(labels)):
            if joins[labels[other], labels[first]]:
                beginning -= alpha[start - 1, other] * step[other, first] * ahead[start, first]
            if joins[labels[last], labels[other]]:
                ending -= step[last, other] * ahead[following, other]
        product = beginning * ending / (beta[stop - 1, last] + 1e-300)
        for t in range(start + 1, stop):
            before, state = states[t - 1], states[t]
            product *= step[before, state] * ahead[t, state] / (beta[t - 1, before] + 1e-300)
        probabilities[n] = 0.0 if product < 0 else 1.0 if product > 1 else product
