"""The terms of a loss. Each holds its own sequences, and judges their lattices batch by batch."""

from dataclasses import dataclass

import numpy as np

from ..plumbing.jit import kernel
from .lattice import Gradient, Lattice
from .sequences import Sequences, Window

# Keeps a divergence finite where the model has ruled out a label that the target wants.
TINY = 1e-30


def subsets(n_labels: int) -> np.ndarray:
    """bool [2 ** labels, labels]: row n has the labels whose bits are set in n."""
    return (np.arange(1 << n_labels)[:, None] & (1 << np.arange(n_labels))) > 0


@dataclass
class Likelihood:
    """-log P(the path keeps to the allowed labels). Full and partial labels are the same to it."""

    sequences: Sequences
    choices: np.ndarray  # int [positions]: each position's row of `allowed`
    allowed: np.ndarray  # bool [choices, labels]
    weight: float | np.ndarray = 1.0  # one for all, or one for each sequence

    @classmethod
    def of_labels(cls, sequences: Sequences, labels: np.ndarray, n_labels: int) -> "Likelihood":
        """From one label for each position, with -1 where it is unknown."""
        return cls(sequences, labels, np.vstack([np.eye(n_labels), np.ones(n_labels)]) > 0)

    def observe(self, lattice: Lattice, window: Window) -> tuple[Lattice, np.ndarray]:
        """The allowed paths, and each sequence's weight: 0 if none of its paths is legal."""
        observed = lattice.restricted(self.allowed[self.choices[window.positions]])
        weights = np.broadcast_to(self.weight, len(self.sequences))[window.sequences]
        return observed, np.where(np.isfinite(observed.log_totals), weights, 0.0)

    def loss(self, lattice: Lattice, window: Window) -> tuple[float, Gradient]:
        observed, weights = self.observe(lattice, window)
        loss = weights @ np.where(weights > 0, lattice.log_totals - observed.log_totals, 0.0)
        expected, seen = lattice.expectations(weights), observed.expectations(weights)
        return loss, Gradient(*map(np.subtract, expected, seen))


@dataclass
class Expectation:
    """Generalized expectation with a constraint for each position: KL(target, its marginals)."""

    sequences: Sequences
    constraints: np.ndarray  # int32 [positions]: each position's row of `targets`, or -1
    targets: np.ndarray  # [constraints, classes]: each row sums to 1
    classes: np.ndarray  # int [labels]: the class that each label counts towards
    weight: float = 1.0

    def loss(self, lattice: Lattice, window: Window) -> tuple[float, Gradient]:
        constraints, classes = self.constraints[window.positions], self.classes[lattice.labels]
        loss, slopes = _diverge(lattice.marginals, constraints, self, classes)
        return loss, lattice.covariances(slopes)


@dataclass
class PooledExpectation(Expectation):
    """Generalized expectation: KL(target, the mean marginals of all positions that share it).

    The mean spans batches, so every batch is seen by `pool` and `settle` is called before `loss`.
    """

    def pool(self, lattice: Lattice, window: Window, sums: np.ndarray) -> None:
        """Add a batch's marginals to `sums`, which has the shape of the targets."""
        classes = self.classes[lattice.labels]
        _pool(lattice.marginals, self.constraints[window.positions], classes, sums)

    def settle(self, sums: np.ndarray) -> float:
        """Return the whole loss, and keep its slope with respect to each marginal."""
        sizes = sums @ np.ones((sums.shape[1], 1))
        used = np.where(sizes[:, 0] > 0, np.arange(len(sums)), -1).astype(np.int32)
        sizes = np.maximum(sizes, 1.0)
        loss, slopes = _diverge(sums / sizes, used, self, np.arange(sums.shape[1]))
        self._slopes = slopes / sizes
        return loss

    def loss(self, lattice: Lattice, window: Window) -> tuple[float, Gradient]:
        slopes, classes = np.zeros(lattice.scores.shape), self.classes[lattice.labels]
        _share_out(self._slopes, self.constraints[window.positions], classes, slopes)
        return 0.0, lattice.covariances(slopes)


Term = Likelihood | Expectation


@kernel
def _pool(
    marginals: np.ndarray, constraints: np.ndarray, classes: np.ndarray, sums: np.ndarray
) -> None:
    for t in range(len(constraints)):
        if constraints[t] >= 0:
            row = np.uintp(constraints[t])
            for j in range(len(classes)):
                sums[row, np.uintp(classes[j])] += marginals[t, j]


@kernel
def _share_out(
    pooled: np.ndarray, constraints: np.ndarray, classes: np.ndarray, slopes: np.ndarray
) -> None:
    """The reverse of `_pool`."""
    for t in range(len(constraints)):
        if constraints[t] >= 0:
            row = np.uintp(constraints[t])
            for j in range(len(classes)):
                slopes[t, j] = pooled[row, np.uintp(classes[j])]


def _diverge(
    marginals: np.ndarray, constraints: np.ndarray, term: Expectation, classes: np.ndarray
) -> tuple[float, np.ndarray]:
    """The weighted divergence, and its slope with respect to each marginal."""
    slopes, ratios = np.zeros(marginals.shape), np.empty(term.targets.shape[1])
    weight = float(term.weight)
    loss = _sum_divergences(marginals, constraints, term.targets, classes, weight, ratios, slopes)
    return loss, slopes


@kernel
def _sum_divergences(
    marginals: np.ndarray,
    constraints: np.ndarray,
    targets: np.ndarray,
    classes: np.ndarray,
    weight: float,
    ratios: np.ndarray,
    slopes: np.ndarray,
) -> float:
    """KL(p, q) = sum of p * log(p / q), whose slope with respect to q is -p / q."""
    loss = 0.0
    for t in range(len(constraints)):
        if constraints[t] < 0:
            continue
        for k in range(len(ratios)):
            ratios[k] = TINY
        for j in range(len(classes)):
            ratios[classes[j]] += marginals[t, j]
        for k in range(len(ratios)):
            wanted = targets[constraints[t], k]
            ratios[k] = wanted / ratios[k]
            if wanted > 0.0:
                loss += wanted * np.log(ratios[k])
        for j in range(len(classes)):
            slopes[t, j] = -weight * ratios[classes[j]]
    return weight * loss
