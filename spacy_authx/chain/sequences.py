"""A batch of sequences, laid end to end."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..plumbing.jit import kernel


class Window(NamedTuple):
    """Where a batch lies in its corpus."""

    sequences: slice
    positions: slice


@dataclass(frozen=True, slots=True)
class Sequences:
    features: np.ndarray  # int32 [positions, slots]: rows of the weights, or -1 for none
    offsets: np.ndarray  # int64 [sequences + 1]: sequence n is offsets[n]:offsets[n + 1]
    # float32 [positions, labels]: what a frozen encoder adds to the scores of the features.
    encoded: np.ndarray | None = None
    # float32 [positions, fewer slots]: the values of the first features. The others have 1.
    values: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def windows(self, size: int) -> Iterator[Window]:
        """Cut between sequences, about every `size` positions."""
        offsets = self.offsets.tolist()
        cuts = (bisect_left(offsets, at) for at in range(size, offsets[-1], size))
        for first, last in pairwise(sorted({0, *cuts, len(self)})):
            yield Window(slice(first, last), slice(offsets[first], offsets[last]))

    def __getitem__(self, window: Window) -> "Sequences":
        offsets = self.offsets[window.sequences.start : window.sequences.stop + 1]
        encoded = None if self.encoded is None else self.encoded[window.positions]
        values = None if self.values is None else self.values[window.positions]
        return Sequences(self.features[window.positions], offsets - offsets[0], encoded, values)


def offsets_of(lengths: np.ndarray | list[int]) -> np.ndarray:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=offsets[1:])
    return offsets


def mean_of_each(rows: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """From [positions, columns] to [sequences, columns]. An empty sequence has zeros."""
    means = np.zeros((len(offsets) - 1, rows.shape[1]))
    _add_means(rows, offsets, means)
    return means


@kernel
def _add_means(rows: np.ndarray, offsets: np.ndarray, means: np.ndarray) -> None:
    for n in range(len(means)):
        for t in range(offsets[n], offsets[n + 1]):
            for j in range(rows.shape[1]):
                means[n, j] += rows[t, j] / (offsets[n + 1] - offsets[n])
