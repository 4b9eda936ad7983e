"""What the index has learnt: how rare words and names are, and how to weigh evidence."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from ...plumbing.archives import Arrays, pack, unpack
from ...plumbing.hashing import HashIndex
from ...plumbing.packaged import INDEX_FILE, packaged_file
from ...plumbing.threads import slices

CONTENT, VERSION = "index model", 1
BATCH = 1 << 15
STEPS = 8  # of a rarity, in one nat


def features(names: str, **sizes: int) -> np.dtype:
    """A record of evidence, which kernels fill by name. Those with a size are arrays."""
    return np.dtype(
        [
            *((name, float) for name in names.split()),
            *((name, float, n) for name, n in sizes.items()),
        ]
    )


def as_matrix(evidence: np.ndarray) -> np.ndarray:
    return evidence.view(float).reshape(len(evidence), evidence.itemsize // 8)


class Rarity:
    """Minus the log of a word's share. It is fixed, so that no cluster depends on other papers."""

    def __init__(self, hashes: np.ndarray, steps: np.ndarray) -> None:
        """`steps` has one more row, for the words that are not known."""
        self.words, self.steps = HashIndex(hashes), steps
        self.of_unknown = float(steps[-1] / STEPS)

    def of(self, hashes: np.ndarray) -> np.ndarray:
        return self.steps[self.words.find(hashes)] / np.float32(STEPS)


class Judge(NamedTuple):
    """A small network, from the evidence on a pair to the log odds that the two are one."""

    direct: np.ndarray  # [features + 1]; the last is the bias
    hidden: np.ndarray  # [features + 1, units]
    output: np.ndarray  # [units]

    def weigh(self, evidence: np.ndarray) -> np.ndarray:
        units = np.maximum(evidence @ self.hidden[:-1] + self.hidden[-1], 0)
        return evidence @ self.direct[:-1] + self.direct[-1] + units @ self.output

    def log_odds(self, evidence_on: Callable[..., np.ndarray], *pairs: np.ndarray) -> np.ndarray:
        """`pairs` are the arguments of `evidence_on`, each with a value for every pair."""
        result = np.empty(len(pairs[0]))
        for batch in slices(len(result), BATCH):
            result[batch] = self.weigh(evidence_on(*(column[batch] for column in pairs)))
        return result


@dataclass
class IndexModel:
    rarities: dict[str, Rarity]  # of "words", "families" and "givens"
    judges: dict[str, Judge]  # of "works", "records", "persons" and "authorities"

    @cached_property
    def fingerprint(self) -> str:
        return blake2b(self.to_bytes(), digest_size=8).hexdigest()

    def to_bytes(self) -> bytes:
        arrays: Arrays = {}
        for name, rarity in self.rarities.items():
            arrays |= {f"{name}.hashes": rarity.words.keys, f"{name}.steps": rarity.steps}
        for name, judge in self.judges.items():
            arrays |= {f"{name}.{part}": array for part, array in judge._asdict().items()}
        names = {"rarities": list(self.rarities), "judges": list(self.judges)}
        return pack(CONTENT, VERSION, names, arrays)


@cache
def packaged_model() -> IndexModel:
    names, arrays, _ = unpack(packaged_file(INDEX_FILE), CONTENT, VERSION)
    return IndexModel(
        {own: Rarity(arrays[f"{own}.hashes"], arrays[f"{own}.steps"]) for own in names["rarities"]},
        {own: Judge(*(arrays[f"{own}.{p}"] for p in Judge._fields)) for own in names["judges"]},
    )
