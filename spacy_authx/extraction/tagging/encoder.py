"""The small encoder. It gives every token a score for each label, and then one for each type."""

from dataclasses import dataclass
from functools import cache
from typing import Any, cast

import numpy as np
from thinc.types import FloatsXd
from threadpoolctl import ThreadpoolController

from ...chain.recurrent import RecurrentModel, build_recurrent, params_of
from ...chain.sequences import Sequences
from ...plumbing.archives import Arrays
from ...plumbing.hashing import HashIndex
from ...records.reference import WorkType

_PREFIX = "encoder/"
_EMBEDDINGS = "E0"
# Finer embeddings change no reading, and would not compress.
EMBEDDING_STEP = 1 / 128
WINDOW = 384  # tokens, whose vectors then stay in the processor's cache


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@dataclass
class Encoder:
    """It is frozen: adapting changes only the weights of the CRF's features."""

    index: HashIndex
    counts: np.ndarray  # how often training saw each feature
    sizes: dict[str, int]  # the arguments of `build_recurrent`
    model: RecurrentModel
    types: list[WorkType]
    calibration: list[float]  # see `confidence`

    def __call__(self, hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        sequences = Sequences(self.index.find(hashes), offsets)
        scores = np.empty((len(hashes), self.sizes["n_scores"]), np.float32)
        # Products this small gain nothing from threads, and lose much if the cores are busy.
        with _blas().limit(limits=1):
            for window in sequences.windows(WINDOW):
                scores[window.positions] = self.model.predict(sequences[window]).rows
        return scores

    def parts(self) -> tuple[dict[str, Any], Arrays]:
        """The settings and arrays to store."""
        arrays = {"features": self.index.keys, "counts": self.counts}
        for key, (layer, name) in params_of(self.model).items():
            arrays[key] = np.asarray(layer.get_param(name))
            if key == _EMBEDDINGS and arrays[key].dtype != np.int8:
                arrays[key] = (arrays[key] / EMBEDDING_STEP).round().clip(-127, 127).astype(np.int8)
        settings = {"sizes": self.sizes, "types": self.types, "calibration": self.calibration}
        return settings, {_PREFIX + key: array for key, array in arrays.items()}

    @classmethod
    def from_parts(cls, settings: dict[str, Any], arrays: Arrays) -> "Encoder":
        model = build_recurrent(**settings["sizes"])
        for key, (layer, name) in params_of(model).items():
            layer.set_param(name, cast(FloatsXd, arrays[_PREFIX + key]))
        index, counts = HashIndex(arrays[_PREFIX + "features"]), arrays[_PREFIX + "counts"]
        return cls(index, counts, model=model, **settings)
