"""Hashes stand in for strings everywhere: in features, and in the lexicon.

Stored models and knowledge bases depend on every constant here.
"""

from hashlib import blake2b

import numpy as np

from .jit import inlined, kernel

_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def hash_text(text: str) -> int:
    """A hash that, unlike Python's own, is the same in every process."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little")


@inlined
def mix(seed: np.uint64, value: np.uint64) -> np.uint64:
    """Hash a value into a seed. Both must be uint64."""
    product = (seed + value) * _ODD
    return (product ^ (product >> _HALF)) * _ODD


@inlined
def folded(total: np.uint64, value: int) -> np.uint64:
    """One step in hashing a series of values. The first total is 0."""
    return total * _ODD + np.uint64(value)


@inlined
def finished(total: np.uint64) -> np.uint64:
    return mix(_HALF, total)


@inlined
def hash_range(values: np.ndarray, start: int, end: int) -> np.uint64:
    """Hash values[start:end], passing over zeros."""
    total = np.uint64(0)
    for position in range(start, end):
        if values[position]:
            total = folded(total, values[position])
    return finished(total)


class HashIndex:
    """Numbers a set of hashes in their sorted order, and finds each in constant time."""

    def __init__(self, keys: np.ndarray) -> None:
        """The keys are uint64, sorted, distinct and evenly spread."""
        self.keys = keys
        bits = min(max(len(keys).bit_length(), 1), 22)
        self.shift = np.uint64(64 - bits)
        sizes = np.bincount((keys >> self.shift).view(np.int64) + 1, minlength=2**bits + 1)
        # The keys whose top bits are b lie between buckets[b] and buckets[b + 1].
        self.buckets = np.cumsum(sizes, dtype=np.int32)

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, hashes: np.ndarray) -> np.ndarray:
        """The number of each hash, or -1 if it is not in the set."""
        rows = np.empty(hashes.size, np.int32)
        _find(hashes.reshape(-1), self.keys, self.buckets, self.shift, rows)
        return rows.reshape(hashes.shape)


@inlined
def find_one(key: np.uint64, keys: np.ndarray, buckets: np.ndarray, shift: np.uint64) -> int:
    """`HashIndex.find`, for kernels."""
    bucket, found = np.uintp(key >> shift), -1
    first, stop = buckets[bucket], buckets[bucket + np.uintp(1)]
    # Always looking at two rows, even past the bucket, makes the loop's length predictable.
    for row in range(first, min(max(stop, first + 2), len(keys))):
        found = row if keys[np.uintp(row)] == key else found
    return found


@kernel
def _find(
    hashes: np.ndarray, keys: np.ndarray, buckets: np.ndarray, shift: np.uint64, rows: np.ndarray
) -> None:
    for i in range(len(hashes)):
        rows[i] = find_one(hashes[i], keys, buckets, shift)


class HashCounter:
    """Sums counts by hash over a stream, in memory that grows with the distinct hashes only."""

    def __init__(self) -> None:
        self._keys = [np.zeros(0, np.uint64)]
        self._counts = [np.zeros(0, np.int64)]

    def add(self, hashes: np.ndarray, counts: np.ndarray | None = None) -> None:
        if counts is None:
            hashes, counts = np.unique(hashes, return_counts=True)
        self._keys.append(hashes)
        self._counts.append(counts)
        if sum(map(len, self._keys[1:])) > max(len(self._keys[0]), 1 << 20):
            self.totals()

    def totals(self) -> tuple[np.ndarray, np.ndarray]:
        """The distinct hashes, sorted, and the count of each."""
        keys, counts = np.concatenate(self._keys), np.concatenate(self._counts)
        if len(keys):
            order = np.argsort(keys, kind="stable")
            keys = keys[order]
            firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
            keys, counts = keys[firsts], np.add.reduceat(counts[order], firsts)
        self._keys, self._counts = [keys], [counts]
        return keys, counts
