"""Look along a batch of sequences, never past the ends of each. Attributes are built from this."""

from functools import cached_property

import numpy as np

from ..plumbing.jit import inlined

# A count in steps that grow: 0, 1, 2, 3, 4-5, 6-8, 9-13, 14-22, and more.
_STEPS = np.repeat(np.arange(9), [1, 1, 1, 1, 2, 3, 5, 9, 1])


def stepped(counts: np.ndarray) -> np.ndarray:
    return _STEPS.take(counts, mode="clip")


@inlined
def step_of(count: int) -> int:
    """`stepped`, for kernels."""
    return _STEPS[min(count, len(_STEPS) - 1)]


def share(part: np.ndarray, whole: np.ndarray, steps: int) -> np.ndarray:
    """A share in steps, of which the first is for none at all."""
    return np.ceil(part * steps / np.maximum(whole, 1) - 1e-6).astype(np.int64)


def binned(values: np.ndarray, *edges: float) -> np.ndarray:
    """How many of the edges each value is above."""
    return np.array(edges).searchsorted(values)


def as_bits(*flags: np.ndarray) -> np.ndarray:
    """One number for several flags, of which the first is the highest bit."""
    number = np.zeros(len(flags[0]), np.int64)
    for flag in flags:
        number = number * 2 + flag
    return number


class Runs:
    """A division of positions into runs: sequences, or parts of them."""

    def __init__(self, begins: np.ndarray) -> None:
        self.begins, self.at = begins, np.arange(len(begins))
        self.firsts = begins.nonzero()[0]
        self.lasts = np.empty_like(self.firsts)
        self.lasts[:-1], self.lasts[-1:] = self.firsts[1:] - 1, len(begins) - 1
        # For each position: its run, and the first and last position of that.
        self.of = begins.cumsum() - 1
        self.first, self.last = self.firsts[self.of], self.lasts[self.of]

    @classmethod
    def of_offsets(cls, offsets: np.ndarray) -> "Runs":
        begins = np.zeros(offsets[-1] + 1, bool)
        begins[offsets] = True
        return cls(begins[:-1])

    @cached_property
    def lengths(self) -> np.ndarray:
        return self.last - self.first + 1

    def any(self, bits: np.ndarray) -> np.ndarray:
        """The bits that any position of the run has."""
        return np.bitwise_or.reduceat(bits, self.firsts)[self.of]

    def latest(self, flags: np.ndarray) -> np.ndarray:
        """The nearest flagged position at or before each, or else the first of its run."""
        return np.maximum.accumulate(np.where(flags, self.at, self.first))

    def earliest(self, flags: np.ndarray) -> np.ndarray:
        """The nearest flagged position at or after each, or else the last of its run."""
        return np.minimum.accumulate(np.where(flags, self.at, self.last)[::-1])[::-1]

    def count_so_far(self, counts: np.ndarray) -> np.ndarray:
        """A table is counted along each of its rows."""
        totals = counts.cumsum(axis=-1)
        return totals - (totals - counts).take(self.first, axis=-1)

    def shifted(self, shift: int | np.ndarray) -> np.ndarray:
        """The position so many steps on, or the nearest within the run. A column gives a table."""
        return np.minimum(np.maximum(self.at + shift, self.first), self.last)

    def sum_near(self, values: np.ndarray, start: int, end: int) -> np.ndarray:
        """The sum over the positions from `start` to `end` steps away."""
        totals = np.zeros(len(values) + 1)
        np.cumsum(values, out=totals[1:])
        low = np.minimum(np.maximum(self.at + start, self.first), self.last + 1)
        high = np.maximum(np.minimum(self.at + end, self.last) + 1, low)
        return totals[high] - totals[low]
