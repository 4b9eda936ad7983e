"""The sweeps over a batch of lattices.

A path y through a sequence has the weight

    step[edge, y[0]] * potential[0, y[0]] * step[y[0], y[1]] * ... * step[y[-1], edge]

where `edge`, the last row and column of `step`, is the sequence's start and end. Arrays are
[positions, states] unless noted; sequence n is offsets[n]:offsets[n + 1]. Callers allocate the
results, as zeros, because allocating inside a kernel doubles the time to compile it.

The length of `width` is the number of states. See `width_of`.
"""

import numpy as np

from ..plumbing.jit import inlined, kernel

# A potential stays above float32's smallest normal number, so only illegal paths are impossible.
FLOOR = -80.0
MAX_UNROLLED = 16

Width = np.ndarray | tuple[int, ...]
Values = np.ndarray | None  # see `Sequences`


def width_of(scores: np.ndarray, unrolled: bool) -> Width:
    """A tuple's length is part of its type, so Numba unrolls loops over it.

    That pays for few states, and only in training, since each length is compiled anew.
    """
    size = scores.shape[1]
    return (0,) * size if unrolled and size <= MAX_UNROLLED else np.empty(size, np.int8)


@inlined
def _row(features: np.ndarray, values: Values, t: int, slot: int) -> tuple[np.uintp, np.float32]:
    """The slot's row of the weights, and its value. One that is empty or past the last has 0."""
    row = features[t, np.uintp(slot)] if slot < features.shape[1] else np.int32(-1)
    value = np.float32(row >= 0)
    if values is not None and slot < values.shape[1]:
        value *= values[t, slot]
    return np.uintp(max(row, 0)), value


@kernel
def add_rows(
    width: Width, features: np.ndarray, values: Values, weights: np.ndarray, scores: np.ndarray
) -> None:
    """scores[t] += values[t] @ weights[features[t]], four rows at a time to save on stores."""
    for t in range(features.shape[0] if len(weights) else 0):
        for slot in range(0, features.shape[1], 4):
            a, of_a = _row(features, values, t, slot)
            b, of_b = _row(features, values, t, slot + 1)
            c, of_c = _row(features, values, t, slot + 2)
            d, of_d = _row(features, values, t, slot + 3)
            for j in range(len(width)):
                pair = of_a * weights[a, j] + of_b * weights[b, j]
                scores[t, j] += pair + of_c * weights[c, j] + of_d * weights[d, j]


@kernel
def spread_rows(
    width: Width, features: np.ndarray, values: Values, d_scores: np.ndarray, d_weights: np.ndarray
) -> None:
    """The reverse of `add_rows`."""
    for t in range(features.shape[0]):
        for slot in range(features.shape[1]):
            row, value = _row(features, values, t, slot)
            if value:
                for j in range(len(width)):
                    d_weights[row, j] += value * d_scores[t, j]


@kernel
def lower_to_zero(width: Width, scores: np.ndarray, peaks: np.ndarray, lowered: np.ndarray) -> None:
    """Subtract each position's best score, so that exponentiating cannot overflow."""
    for t in range(scores.shape[0]):
        peak = scores[t, 0]
        for j in range(len(width)):
            peak = scores[t, j] if scores[t, j] > peak else peak
        peaks[t] = peak
        for j in range(len(width)):
            gap = scores[t, j] - peak
            lowered[t, j] = gap if gap > FLOOR else FLOOR


@inlined
def _pass_on(
    width: Width, source: np.ndarray, s: int, step: np.ndarray, target: np.ndarray, t: int
) -> None:
    """target[t] += source[s] @ step, four rows at a time to save on stores."""
    size, row, into = len(width), source[s], target[t]
    for group in range(size // 4):
        i = 4 * group
        a, b, c, d = row[i], row[i + 1], row[i + 2], row[i + 3]
        if a or b or c or d:
            for j in range(size):
                pair = a * step[i, j] + b * step[i + 1, j]
                into[j] += pair + c * step[i + 2, j] + d * step[i + 3, j]
    for i in range(size - size % 4, size):
        a = row[i]
        for j in range(size):
            into[j] += a * step[i, j]


@kernel
def forward(
    width: Width,
    potentials: np.ndarray,
    step: np.ndarray,
    offsets: np.ndarray,
    alpha: np.ndarray,
    scales: np.ndarray,
    closings: np.ndarray,
) -> None:
    """alpha[t] = (alpha[t - 1] @ step) * potentials[t] * scales[t], which sums to 1.

    All paths of sequence n together weigh closings[n] / product(scales): 0 if there is none.
    """
    edge = len(width)
    for n in range(len(offsets) - 1):
        first, stop = offsets[n], offsets[n + 1]
        for t in range(first, stop):
            if t == first:
                for j in range(edge):
                    alpha[t, j] = step[edge, j]
            else:
                _pass_on(width, alpha, t - 1, step, alpha, t)
            total = 0.0
            for j in range(edge):
                total += alpha[np.uintp(t), j] * potentials[np.uintp(t), j]
            scale = scales[t] = 1.0 / total if total > 1e-300 else 0.0
            for j in range(edge):
                alpha[np.uintp(t), j] *= potentials[np.uintp(t), j] * scale
        closings[n] = first == stop
        for j in range(edge if first < stop else 0):
            closings[n] += alpha[stop - 1, j] * step[j, edge]


@kernel
def add_logs(
    peaks: np.ndarray,
    scales: np.ndarray,
    closings: np.ndarray,
    offsets: np.ndarray,
    totals: np.ndarray,
) -> None:
    """The logarithm of the weight that `forward` found for each sequence, with its peaks."""
    for n in range(len(totals)):
        total, product = 0.0, closings[n]
        for t in range(offsets[n], offsets[n + 1] if product else 0):
            if not 1e-8 < product < 1e8:  # A logarithm at each position would be slow.
                total, product = total + np.log(product), 1.0
            total, product = total + peaks[t], product / scales[t]
        totals[n] = total + np.log(product)


@kernel
def backward(
    width: Width,
    potentials: np.ndarray,
    step_back: np.ndarray,
    offsets: np.ndarray,
    alpha: np.ndarray,
    scales: np.ndarray,
    closings: np.ndarray,
    least: float,
    beta: np.ndarray,
    ahead: np.ndarray,
) -> None:
    """beta[t] = ahead[t + 1] @ step.T, where ahead[t] = beta[t] * potentials[t] * scales[t]

    Then alpha * beta are the marginals of states, and alpha[t - 1, i] * step[i, j] * ahead[t, j]
    those of transitions. `ahead` stays 0 where a sequence begins, as no transition leads there.
    A state whose marginal is below `least` gets a beta of 0, and so no path goes through it.
    """
    edge = len(width)
    for n in range(len(offsets) - 1):
        first, stop = offsets[n], offsets[n + 1]
        if closings[n] == 0.0:
            continue
        for t in range(stop - 1, first - 1, -1):
            if t == stop - 1:
                for j in range(edge):
                    beta[t, j] = step_back[edge, j] / closings[n]
            else:
                _pass_on(width, ahead, t + 1, step_back, beta, t)
            at, scale = np.uintp(t), scales[t]
            for j in range(edge if least else 0):
                beta[at, j] *= alpha[at, j] * beta[at, j] >= least
            for j in range(edge if t > first else 0):
                ahead[at, j] = beta[at, j] * potentials[at, j] * scale


@kernel
def carry_values(
    width: Width,
    potentials: np.ndarray,
    step: np.ndarray,
    step_back: np.ndarray,
    offsets: np.ndarray,
    scales: np.ndarray,
    alpha: np.ndarray,
    beta: np.ndarray,
    values: np.ndarray,
    means: np.ndarray,
    alpha_valued: np.ndarray,
    ahead_valued: np.ndarray,
    covariances: np.ndarray,
) -> None:
    """The covariance of each state's indicator with a path's sum of values[t, y[t]].

    The sweeps are those above, with each partial path weighed by the values that it has passed.
    With v the values less their `means` at each position, and w = potentials * scales:

        alpha_valued[t] = (alpha_valued[t - 1] @ step) * w[t] + alpha[t] * v[t]
        beta_valued[t]  = ahead_valued[t + 1] @ step.T
        ahead_valued[t] = (beta_valued[t] + beta[t] * v[t]) * w[t]
        covariances[t]  = alpha_valued[t] * beta[t] + alpha[t] * beta_valued[t]
    """
    size = len(width)
    beta_valued = covariances  # Each row is needed only until its covariance is known.
    for n in range(len(offsets) - 1):
        first, stop = offsets[n], offsets[n + 1]
        for t in range(first, stop):
            if t > first:
                _pass_on(width, alpha_valued, t - 1, step, alpha_valued, t)
            at, scale, mean = np.uintp(t), scales[t], 0.0
            for j in range(size):
                mean += alpha[at, j] * beta[at, j] * values[at, j]
            means[at] = mean
            for j in range(size):
                passed = alpha_valued[at, j] * potentials[at, j] * scale
                alpha_valued[at, j] = passed + alpha[at, j] * (values[at, j] - mean)
        for t in range(stop - 1, first - 1, -1):
            if t < stop - 1:
                _pass_on(width, ahead_valued, t + 1, step_back, beta_valued, t)
            at, scale, mean = np.uintp(t), scales[t] if t > first else 0.0, means[t]
            for j in range(size):
                later = beta_valued[at, j]
                own = beta[at, j] * (values[at, j] - mean)
                ahead_valued[at, j] = (later + own) * potentials[at, j] * scale
                covariances[at, j] = alpha_valued[at, j] * beta[at, j] + alpha[at, j] * later


@kernel
def viterbi(
    scores: np.ndarray,
    transitions: np.ndarray,
    offsets: np.ndarray,
    best: np.ndarray,
    path: np.ndarray,
    tops: np.ndarray,
) -> None:
    """best[t, j] = max(best[t - 1, :] + transitions[:, j]) + scores[t, j], all as logarithms.

    The path is traced back by finding each maximum again, which is cheaper than recording all.
    `tops` gets the score of each sequence's path.
    """
    edge = scores.shape[1]
    for n in range(len(offsets) - 1):
        first, stop = offsets[n], offsets[n + 1]
        for t in range(first, stop):
            at = np.uintp(t)
            for j in range(edge):
                best[at, j] = transitions[edge, j] if t == first else -np.inf
            for i in range(0 if t == first else edge):
                so_far = best[np.uintp(t - 1), i]
                if so_far > -np.inf:
                    for j in range(edge):
                        score = so_far + transitions[i, j]
                        best[at, j] = score if score > best[at, j] else best[at, j]
            for j in range(edge):
                best[at, j] += scores[at, j]
        if first < stop:
            _trace_back(best, transitions, first, stop, edge, path)
            tops[n] = best[stop - 1, path[stop - 1]] + transitions[path[stop - 1], edge]


@inlined
def _trace_back(
    best: np.ndarray,
    transitions: np.ndarray,
    first: int,
    stop: int,
    following: int,
    path: np.ndarray,
) -> None:
    for t in range(stop - 1, first - 1, -1):
        top = -np.inf
        for i in range(best.shape[1]):
            if best[t, i] + transitions[i, following] > top:
                top, path[t] = best[t, i] + transitions[i, following], i
        following = path[t]


@kernel
def complete_path(best: np.ndarray, transitions: np.ndarray, stop: int, path: np.ndarray) -> None:
    """Fill path[:stop] with the best way to reach path[stop], from one sequence's Viterbi table."""
    _trace_back(best, transitions, 0, stop, path[stop], path)
