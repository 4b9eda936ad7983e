"""The files that cite each of some things."""

from typing import NamedTuple

import numpy as np

from ...plumbing.jit import kernel
from .pairs import distinct_pairs


class Citers(NamedTuple):
    """Those of thing n are the sorted files from `offsets[n]` to `offsets[n + 1]`."""

    offsets: np.ndarray
    files: np.ndarray

    @classmethod
    def of(cls, things: np.ndarray, files: np.ndarray, size: int) -> "Citers":
        """From a thing and a file for each citation."""
        things, files = distinct_pairs(things.astype(np.int64) << 32 | files)
        return cls(np.searchsorted(things, np.arange(size + 1)), files)

    def share_one(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        shared = np.zeros(len(left), np.bool_)
        _share_one(self.offsets, self.files, left, right, shared)
        return shared


@kernel
def _share_one(
    offsets: np.ndarray, files: np.ndarray, left: np.ndarray, right: np.ndarray, shared: np.ndarray
) -> None:
    for pair in range(len(left)):
        one, other = offsets[left[pair]], offsets[right[pair]]
        while one < offsets[left[pair] + 1] and other < offsets[right[pair] + 1]:
            if files[one] == files[other]:
                shared[pair] = True
                break
            if files[one] < files[other]:
                one += 1
            else:
                other += 1
