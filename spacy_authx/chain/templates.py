"""Features as data: each template joins attributes of a position and of its neighbours."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from ..errors import AuthxError
from ..plumbing.hashing import HashIndex, hash_text, mix
from ..plumbing.jit import kernel

HELD = 1_000_000  # hashes
_OUTSIDE = np.uint64(hash_text("outside"))


class Attributes(Protocol):
    def __getitem__(self, name: str, /) -> np.ndarray: ...


class Templates:
    """The template "word@-1 shape" is the previous position's word joined with this one's shape.

    The empty template is a bias. Each gives one feature at every position.
    """

    def __init__(self, templates: Sequence[str]) -> None:
        self.templates = list(templates)
        terms = [[term.partition("@") for term in template.split()] for template in templates]
        flat = [term for template in terms for term in template]
        self.attributes = sorted({name for name, _, _ in flat})
        try:
            self._shifts = np.array([int(shift or 0) for _, _, shift in flat], np.int64)
        except ValueError as error:
            raise AuthxError(f"A feature's @ must be followed by a number: {error}.") from None
        self._rows = np.array([self.attributes.index(name) for name, _, _ in flat], np.int64)
        self._bounds = np.cumsum([0, *map(len, terms)], dtype=np.int64)
        self._seeds = np.array([hash_text(template) for template in templates], np.uint64)

    def hashes(self, attributes: Attributes, offsets: np.ndarray) -> np.ndarray:
        """From an integer or bool array for each attribute, to uint64 [positions, templates]."""
        return self._hashes(self._table(attributes, offsets), offsets, 0, len(self.templates))

    def rows_in(self, index: HashIndex, attributes: Attributes, offsets: np.ndarray) -> np.ndarray:
        """`index.find` of the hashes. Those of a book would fill the memory, so few are held."""
        table = self._table(attributes, offsets)
        rows = np.empty((offsets[-1], len(self.templates)), np.int32)
        step = max(HELD // max(len(rows), 1), 1)
        for at in range(0, len(self.templates), step):
            rows[:, at : at + step] = index.find(self._hashes(table, offsets, at, at + step))
        return rows

    def _table(self, attributes: Attributes, offsets: np.ndarray) -> np.ndarray:
        table = np.empty((len(self.attributes), offsets[-1]), np.uint64)
        for row, name in enumerate(self.attributes):
            table[row] = attributes[name]
        return table

    def _hashes(self, table: np.ndarray, offsets: np.ndarray, first: int, stop: int) -> np.ndarray:
        seeds, bounds = self._seeds[first:stop], self._bounds[first:]
        hashes = np.empty((offsets[-1], len(seeds)), np.uint64)
        _join(table, offsets, seeds, bounds, self._rows, self._shifts, hashes)
        return hashes


@kernel
def _join(
    table: np.ndarray,
    offsets: np.ndarray,
    seeds: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    shifts: np.ndarray,
    hashes: np.ndarray,
) -> None:
    for n in range(len(offsets) - 1):
        first, stop = offsets[n], offsets[n + 1]
        for slot in range(len(seeds)):
            for t in range(first, stop):
                hashes[np.uintp(t), slot] = seeds[slot]
            for term in range(bounds[slot], bounds[slot + 1]):
                row, shift = np.uintp(rows[term]), shifts[term]
                for t in range(first, stop):
                    value = (
                        table[row, np.uintp(t + shift)] if first <= t + shift < stop else _OUTSIDE
                    )
                    hashes[np.uintp(t), slot] = mix(hashes[np.uintp(t), slot], value)
