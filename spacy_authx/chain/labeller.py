"""A chain model with the index of its features: all that a tagger has to train and store."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..hashing import HashCounter, HashIndex
from ..storage import Arrays
from .lattice import Lattice
from .layers import ChainModel
from .relatives import ARCHITECTURES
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
        """Give the model zero weights for these sorted hashes.

        `legal` is bool [labels + 1, labels + 1]: which label may follow which. Its last row says
        which may begin a sequence, and its last column which may end one.
        """
        model = fresh_copy(model)
        model.attrs["legal"] = legal
        model.set_dim("nV", len(features))
        return cls(HashIndex(features), model.initialize(), np.zeros(len(features), np.float32))

    def encode(self, hashes: np.ndarray, offsets: np.ndarray) -> Sequences:
        return Sequences(self.index.find(hashes), offsets)

    def lattice(self, hashes: np.ndarray, offsets: np.ndarray) -> Lattice:
        return self.model.predict(self.encode(hashes, offsets))

    def decode(self, lattice: Lattice) -> np.ndarray:
        """The states of the best path or, if the model asks for it, the best at each position."""
        if self.model.attrs["settings"].get("decoding") == "posterior":
            return lattice.marginals.argmax(axis=1)
        return lattice.best_states

    def widened(self, features: np.ndarray) -> "Labeller":
        """A copy that also has these features, with weights of zero."""
        keys = np.union1d(self.index.keys, features)
        wider = Labeller.untrained(self.model, self.model.attrs["legal"], keys)
        rows = keys.searchsorted(self.index.keys)
        wider.model.get_param("W")[rows], wider.counts[rows] = (
            self.model.get_param("W"),
            self.counts,
        )
        wider.model.set_param("T", self.model.get_param("T").copy())
        return wider

    def round_weights(self) -> None:
        """Round to the precision of storage, so that saving and loading change no result."""
        self._set_params(self.parts()[1])

    def parts(self) -> tuple[dict[str, Any], Arrays]:
        """The settings and arrays to store."""
        model = self.model
        arrays = {
            name: ((model.get_param(name) / WEIGHT_STEP).round() * WEIGHT_STEP + 0.0).astype(
                np.float16
            )
            for name in model.param_names
        }
        settings = {"architecture": model.name, "model": model.attrs["settings"]}
        if self.counts.any():
            arrays["counts"] = self.counts
        return settings, {**arrays, "features": self.index.keys, "legal": model.attrs["legal"]}

    @classmethod
    def from_parts(cls, settings: dict[str, Any], arrays: Arrays) -> "Labeller":
        model = ARCHITECTURES[settings["architecture"]](**settings["model"])
        labeller = cls.untrained(model, arrays["legal"], arrays["features"])
        labeller._set_params(arrays)
        labeller.counts = arrays.get("counts", labeller.counts)
        return labeller

    def _set_params(self, arrays: Arrays) -> None:
        for name in self.model.param_names:
            self.model.set_param(name, arrays[name].astype(np.float32))


def fresh_copy(model: ChainModel) -> ChainModel:
    """The same architecture without weights. Thinc cannot resize a model that has them."""
    return ARCHITECTURES[model.name](**model.attrs["settings"])


def frequent_features(batches: Iterable[np.ndarray], min_count: int, limit: int) -> np.ndarray:
    """The sorted hashes that occur `min_count` times or more: the `limit` most frequent of them."""
    counter = HashCounter()
    for hashes in batches:
        counter.add(hashes)
    keys, counts = counter.totals()
    commonest = np.argsort(-counts, kind="stable")[:limit]
    return np.sort(keys[commonest[counts[commonest] >= min_count]])
