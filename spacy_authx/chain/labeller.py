"""A chain model with the index of its features: all that a tagger has to train and store."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..plumbing.archives import Arrays
from ..plumbing.hashing import HashCounter, HashIndex
from .architectures import describe
from .lattice import Lattice
from .layers import PARAMS, ChainModel, allocate, chain_layer, get_param, set_param
from .sequences import Sequences

# Finer weights change no reading, and would not compress.
WEIGHT_STEP = 1 / 256


@dataclass
class Labeller:
    """Features come as hashes, uint64 [positions, slots]; those that it never saw are ignored."""

    index: HashIndex
    model: ChainModel
    counts: np.ndarray  # how often training saw each feature, if it is to be adapted later

    @classmethod
    def untrained(cls, model: ChainModel, legal: np.ndarray, features: np.ndarray) -> "Labeller":
        """With a copy of the model that has zero weights for these sorted hashes."""
        model = model.copy()
        allocate(model, legal, len(features))
        return cls(HashIndex(features), model, np.zeros(len(features), np.float32))

    @property
    def legal(self) -> np.ndarray:
        return chain_layer(self.model).attrs["legal"]

    def encode(
        self, hashes: np.ndarray, offsets: np.ndarray, **more: np.ndarray | None
    ) -> Sequences:
        """`more` are the further fields of `Sequences`."""
        return Sequences(self.index.find(hashes if self.index else hashes[:, :0]), offsets, **more)

    def lattice(
        self, hashes: np.ndarray, offsets: np.ndarray, **more: np.ndarray | None
    ) -> Lattice:
        return self.model.predict(self.encode(hashes, offsets, **more))

    def decode(self, lattice: Lattice) -> np.ndarray:
        """The states of the best path or, if the model asks for it, the best at each position."""
        if chain_layer(self.model).attrs["settings"].get("decoding") == "posterior":
            return lattice.marginals.argmax(axis=1)
        return lattice.best_states

    def widened(self, features: np.ndarray) -> "Labeller":
        """A copy that also has these features, with weights of zero."""
        keys = np.union1d(self.index.keys, features)
        wider = Labeller.untrained(self.model, self.legal, keys)
        rows = keys.searchsorted(self.index.keys)
        get_param(wider.model, "W")[rows] = get_param(self.model, "W")
        get_param(wider.model, "T")[:] = get_param(self.model, "T")
        wider.counts[rows] = self.counts
        return wider

    def with_labels(self, legal: np.ndarray, unlikeliness: float) -> "Labeller":
        """A copy with further labels after its own. Their transitions start at -`unlikeliness`.

        The model must have one column of weights for each label.
        """
        wider, n = Labeller.untrained(self.model, legal, self.index.keys), len(self.legal) - 1
        get_param(wider.model, "W")[:, :n] = get_param(self.model, "W")
        own, transitions = np.r_[:n, -1], get_param(wider.model, "T")
        transitions[:] = -unlikeliness
        transitions[np.ix_(own, own)] = get_param(self.model, "T")
        wider.counts = self.counts.copy()
        return wider

    def round_weights(self) -> None:
        """Round to the precision of storage, so that saving and loading change no result."""
        _set_params(self.model, self.parts()[1])

    def parts(self) -> tuple[dict[str, Any], Arrays]:
        """The settings and arrays to store."""
        arrays = {name: _rounded(get_param(self.model, name)) for name in PARAMS}
        if self.counts.any():
            arrays["counts"] = self.counts
        return describe(self.model), {**arrays, "features": self.index.keys, "legal": self.legal}

    @classmethod
    def from_parts(cls, model: ChainModel, arrays: Arrays) -> "Labeller":
        """The weights go into the model, which `model_for` makes of the stored settings."""
        features = arrays["features"]
        allocate(model, arrays["legal"], len(features))
        _set_params(model, arrays)
        return cls(HashIndex(features), model, arrays.get("counts", np.zeros(len(features), "f")))


def _rounded(weights: np.ndarray) -> np.ndarray:
    rounded = (weights / WEIGHT_STEP).round() * WEIGHT_STEP
    rounded[rounded == 0] = 0  # and not -0, which would compress worse
    return rounded.astype(np.float16)


def _set_params(model: ChainModel, arrays: Arrays) -> None:
    for name in PARAMS:
        set_param(model, name, arrays[name].astype(np.float32))


def frequent_features(batches: Iterable[np.ndarray], min_count: int, limit: int) -> np.ndarray:
    """The sorted hashes that occur `min_count` times or more: the `limit` most frequent of them."""
    counter = HashCounter()
    for hashes in batches:
        counter.add(hashes)
    keys, counts = counter.totals()
    commonest = np.argsort(-counts, kind="stable")[:limit]
    return np.sort(keys[commonest[counts[commonest] >= min_count]])
