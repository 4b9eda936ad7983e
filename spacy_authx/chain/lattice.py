"""The distribution over label paths that a model gives to a batch of sequences."""

import heapq
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from . import kernels


class Gradient(NamedTuple):
    """Something measured for each of a lattice's scores and transitions."""

    scores: np.ndarray
    transitions: np.ndarray


class Lattice:
    """P(path) is proportional to exp(the path's scores + its transitions).

    Each sweep runs when its result is first asked for, and once.
    """

    def __init__(
        self,
        scores: np.ndarray,
        transitions: np.ndarray,
        offsets: np.ndarray,
        labels: np.ndarray,
        unrolled: bool = False,
        least: float = 0.0,
    ) -> None:
        self.scores = scores  # [positions, states]
        # [states + 1, states + 1]; the last row is the start, the last column the end, and -inf
        # is illegal.
        self.transitions = transitions
        self.offsets = offsets
        self.labels = labels  # [states]: the label that each state shows
        self._width = kernels.width_of(scores, unrolled)
        self._least = least

    def pruned(self, least: float) -> "Lattice":
        """For decoding: without the many states whose marginals are below `least`.

        The best path stays the same, if it is more probable than that.
        """
        return Lattice(self.scores, self.transitions, self.offsets, self.labels, least=least)

    def restricted(self, allowed: np.ndarray) -> "Lattice":
        """The lattice of the paths that keep to `allowed`, bool [positions, labels]."""
        return _Restricted(self, allowed[:, self.labels])

    def sequence(self, n: int) -> "Lattice":
        """The lattice of one sequence alone."""
        bounds = self.offsets[n : n + 2]
        scores = self.scores[bounds[0] : bounds[1]]
        return Lattice(scores, self.transitions, bounds - bounds[0], self.labels)

    def best_labels(self) -> np.ndarray:
        """The label of each position on the most probable path."""
        return self.labels[self.best_states]

    @property
    def best_states(self) -> np.ndarray:
        return self._viterbi[1]

    @property
    def best_probabilities(self) -> np.ndarray:
        """For each sequence, that of its best path."""
        return np.exp(np.minimum(self._viterbi[2] - self.log_totals, 0))

    @property
    def alpha(self) -> np.ndarray:
        """This and the next two are the sweeps that `kernels` defines."""
        return self._forward[0]

    @property
    def beta(self) -> np.ndarray:
        return self._backward[0]

    @property
    def ahead(self) -> np.ndarray:
        return self._backward[1]

    @cached_property
    def marginals(self) -> np.ndarray:
        """[positions, states]"""
        return self.alpha * self.beta

    @cached_property
    def log_totals(self) -> np.ndarray:
        """For each sequence, the log of the summed weight of its paths: -inf if it has none."""
        _, scales, closings = self._forward
        totals = np.empty(len(closings))
        kernels.add_logs(self._potentials[1], scales, closings, self.offsets, totals)
        return totals

    def expectations(self, weights: np.ndarray) -> Gradient:
        """The gradient of weights @ log_totals: how often each score and transition is used."""
        each = np.repeat(weights, np.diff(self.offsets))[:, None]
        used = self.marginals * each
        return self._gradient(used, (self.alpha * each, self.ahead))

    def covariances(self, values: np.ndarray) -> Gradient:
        """The gradient of (values * marginals).sum(), with the values held fixed."""
        (alpha, scales, _), (beta, ahead) = self._forward, self._backward
        alpha_valued, ahead_valued, covariances = np.zeros((3, *alpha.shape))
        kernels.carry_values(
            self._width, self._potentials[0], *self._steps, self.offsets,
            scales, alpha, beta, values, np.zeros(len(alpha)), alpha_valued, ahead_valued,
            covariances,
        )  # fmt: skip
        return self._gradient(covariances, (alpha_valued, ahead), (alpha, ahead_valued))

    def ranked_paths(self, sequence: int, limit: int) -> Iterator[tuple[float, np.ndarray]]:
        """The best paths of one sequence, in order, each as its probability and its states.

        Every path but the best has a parent: read from the end, it follows the parent, turns to
        another state once, and then goes Viterbi's way. Viterbi's table says what that costs.
        """
        first, stop = self.offsets[sequence : sequence + 2].tolist()
        best, edge = self._viterbi[0][first:stop], len(self.labels)
        arrivals = self.transitions[:edge].T.astype(float)  # [following state, state]
        top = (best[-1] + arrivals[edge]).max() if len(best) else 0.0
        # (the score lost against the best path, age, the parent, where it turns, to which state)
        waiting = [(0.0, 0, np.full(len(best) + 1, edge), len(best), edge)]
        ages = count(1)
        for remaining in reversed(range(limit)):
            if not waiting or top == -np.inf:
                return
            lost, _, parent, turn, state = heapq.heappop(waiting)
            path = parent.copy()
            path[turn] = state
            kernels.complete_path(best, self.transitions, turn, path)
            yield min(np.exp(top - lost - self.log_totals[sequence]), 1.0), path[:-1]

            scores = best[:turn] + arrivals[path[1 : turn + 1]]
            taken = np.arange(turn), path[:turn]
            costs = np.maximum(scores[taken][:, None] - scores, 0.0)
            costs[taken] = np.inf
            for cell in _lowest(costs.ravel(), remaining).tolist():
                t, other = divmod(cell, edge)
                heapq.heappush(waiting, (lost + costs[t, other], next(ages), path, t, other))

    def _gradient(self, by_state: np.ndarray, *pairs: tuple[np.ndarray, np.ndarray]) -> Gradient:
        """Add the transitions' share: behind[t - 1, i] * step[i, j] * ahead[t, j] for each pair."""
        filled = np.flatnonzero(np.diff(self.offsets))
        firsts, lasts = self.offsets[filled], self.offsets[filled + 1] - 1
        by_step = np.zeros_like(self.step)
        for behind, ahead in pairs:
            by_step[:-1, :-1] += behind[:-1].T @ ahead[1:]
        by_step *= self.step
        by_step[-1, :-1] = by_state[firsts].sum(axis=0)
        by_step[:-1, -1] = by_state[lasts].sum(axis=0)
        return Gradient(by_state, by_step)

    @property
    def step(self) -> np.ndarray:
        return self._steps[0]

    @cached_property
    def _steps(self) -> tuple[np.ndarray, np.ndarray]:
        logs = self.transitions
        return _exponentiated(logs.tobytes(), logs.dtype, len(logs))

    @cached_property
    def _potentials(self) -> tuple[np.ndarray, np.ndarray]:
        """exp(scores - peaks), and each position's peak."""
        lowered, peaks = np.empty_like(self.scores), np.empty(len(self.scores))
        kernels.lower_to_zero(self._width, self.scores, peaks, lowered)
        return np.exp(lowered, out=lowered), peaks

    @cached_property
    def _forward(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        potentials = self._potentials[0]
        sweep = (
            np.zeros(potentials.shape),
            np.zeros(len(potentials)),
            np.zeros(len(self.offsets) - 1),
        )
        kernels.forward(self._width, potentials, self.step, self.offsets, *sweep)
        return sweep

    @cached_property
    def _backward(self) -> tuple[np.ndarray, np.ndarray]:
        alpha, scales, closings = self._forward
        sweep = np.zeros(alpha.shape), np.zeros(alpha.shape)
        kernels.backward(
            self._width, self._potentials[0], self._steps[1], self.offsets,
            alpha, scales, closings, self._least, *sweep,
        )  # fmt: skip
        return sweep

    @cached_property
    def _viterbi(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        sweep = (
            np.empty_like(self.scores),
            np.zeros(len(self.scores), np.int64),
            np.zeros(len(self.offsets) - 1),
        )
        scores = np.where(self.beta > 0, self.scores, -np.inf) if self._least else self.scores
        kernels.viterbi(scores, self.transitions, self.offsets, *sweep)
        return sweep


@lru_cache(8)
def _exponentiated(transitions: bytes, dtype: np.dtype, size: int) -> tuple[np.ndarray, np.ndarray]:
    """exp(transitions) and its transpose. Cached: for a short text, it outlasts the sweeps."""
    step = np.exp(np.frombuffer(transitions, dtype).reshape(size, size), dtype=np.float64)
    return step, step.T.copy()


def _lowest(costs: np.ndarray, n: int) -> np.ndarray:
    """The places of the n lowest costs that are finite."""
    places = np.flatnonzero(costs < np.inf)
    return np.sort(places[costs[places].argpartition(n)[:n]]) if n < len(places) else places


class _Restricted(Lattice):
    """Shares the whole lattice's potentials, so that nothing is exponentiated twice."""

    def __init__(self, whole: Lattice, allowed: np.ndarray) -> None:
        scores = np.where(allowed, whole.scores, -np.inf)
        super().__init__(scores, whole.transitions, whole.offsets, whole.labels)
        self._whole, self._allowed, self._width = whole, allowed, whole._width

    @cached_property
    def _potentials(self) -> tuple[np.ndarray, np.ndarray]:
        potentials, peaks = self._whole._potentials
        return potentials * self._allowed, peaks
