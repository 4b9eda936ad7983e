"""The probability of whole segments, such as names."""

import numpy as np

from .lattice import Lattice


def segment_probabilities(
    lattice: Lattice, states: np.ndarray, starts: np.ndarray, stops: np.ndarray, joins: np.ndarray
) -> np.ndarray:
    """P(a segment has exactly these states from `start` to `stop`, and reaches no further).

    `joins` is bool [labels, labels]: whether the second carries on the segment of the first. By
    the Markov property the answer is a product, of beginning there, of each step, and of ending.
    """
    alpha, beta, ahead, step = lattice.alpha, lattice.beta, lattice.ahead, lattice.step[:-1, :-1]
    joined = step * joins[lattice.labels[:, None], lattice.labels]
    lasts = stops - 1
    first_states, last_states = states[starts], states[lasts]
    at = np.arange(len(states))
    own_beta, own_ahead = np.maximum(beta[at, states], 1e-300), ahead[at, states]

    # `ahead` is 0 where a sequence begins, so nothing is carried over from its neighbours.
    carried_in = (alpha[starts - 1] * joined.T[first_states]).sum(axis=1) * own_ahead[starts]
    beginning = alpha[starts, first_states] * own_beta[starts] - carried_in
    carried_on = (joined[last_states] * ahead.take(stops, axis=0, mode="wrap")).sum(axis=1)
    ending = 1 - carried_on / own_beta[lasts]

    steps = np.zeros(len(states))
    steps[1:] = step[states[:-1], states[1:]] * own_ahead[1:] / own_beta[:-1]
    walked = np.log(np.where(steps > 0, steps, 1.0)).cumsum()
    return (beginning * np.exp(walked[lasts] - walked[starts]) * ending).clip(0, 1)
