"""The pairs that are worth comparing: those that share a key."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Pairs = tuple[np.ndarray, np.ndarray]


def neighbours(*keyings: tuple[np.ndarray, np.ndarray, int]) -> Pairs:
    """Pair each owner of a key with the next few, so that a common key costs linear time.

    A keying is keys, their owners in rising order, and how many are a few. Each pair comes once,
    with its lower owner first, and the pairs are sorted.
    """
    codes = [own for keying in keyings for own in _codes(*keying)]
    left, right = distinct_pairs(np.concatenate(codes))
    return left[left != right], right[left != right]


def _codes(keys: np.ndarray, owners: np.ndarray, window: int) -> Iterator[np.ndarray]:
    order = np.argsort(keys, kind="stable")
    keys, owners = keys[order], owners[order].astype(np.int64)
    firsts = np.arange(len(keys))
    for distance in range(1, window + 1):
        firsts = firsts[: np.searchsorted(firsts, len(keys) - distance)]
        firsts = firsts[keys[firsts] == keys[firsts + distance]]
        yield owners[firsts] << 32 | owners[firsts + distance]


def distinct_pairs(codes: np.ndarray) -> Pairs:
    """From `left << 32 | right`."""
    codes = np.sort(codes)
    codes = codes[np.diff(codes, prepend=-1) != 0]
    return (codes >> 32).astype(np.int32), codes.astype(np.int32)


def components_of(pairs: Pairs, size: int) -> np.ndarray:
    """For each node, the first that a chain of pairs joins it with."""
    graph = coo_array((np.ones(len(pairs[0]), np.bool_), pairs), shape=(size, size))
    labels = connected_components(graph, directed=False)[1]
    return np.unique(labels, return_index=True)[1][labels]


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Each start with the `size - 1` numbers after it, in one array."""
    return np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
