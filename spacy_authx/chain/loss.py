"""A model's loss and gradient over whole corpora, computed in threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from .layers import PARAMS, ChainModel, chain_layer, get_param, set_param
from .objectives import PooledExpectation, Term
from .sequences import Window

# Fixed, so that sums are added in the same order, and give the same model, on any machine.
SHARDS = 4
# Positions times states in a batch: its arrays then stay in the processor's cache.
BATCH_CELLS = 1 << 16
# Up to this size, a pooled term's lattices are kept between its two passes.
KEPT_CELLS = 1 << 24


class CorpusLoss:
    """The sum of the terms, as a function of all the model's weights in one vector."""

    def __init__(self, model: ChainModel, terms: Sequence[Term], threads: int | None = None):
        self.model, self.terms = model, terms
        self.threads = threads or min(SHARDS, os.cpu_count() or 1)
        self._blas = ThreadpoolController()
        self._n_states = len(chain_layer(model).attrs["states"].labels)
        self._workers = [model.copy() for _ in range(SHARDS)]
        self._gradients = np.zeros((SHARDS, len(get_weights(model))), get_param(model, "W").dtype)
        for worker, gradient in zip(self._workers, self._gradients, strict=True):
            for name, part in split_weights(model, gradient).items():
                chain_layer(worker).set_grad(name, part)

    def __call__(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        for worker in self._workers:
            set_weights(worker, weights)
        self._gradients.fill(0)
        with self._blas.limit(limits=1), ThreadPoolExecutor(self.threads) as self._pool:
            loss = sum(self._term_loss(term) for term in self.terms)
        return loss, self._gradients.sum(axis=0)

    def _term_loss(self, term: Term) -> float:
        kept: dict[int, Any] = {}
        keep = len(term.sequences.features) * self._n_states <= KEPT_CELLS

        def pool(worker: ChainModel, windows: list[Window]) -> np.ndarray:
            assert isinstance(term, PooledExpectation)
            sums = np.zeros(term.targets.shape)
            for window in windows:
                output = worker(term.sequences[window], is_train=True)
                term.pool(output[0], window, sums)
                if keep:
                    kept[window.sequences.start] = output
            return sums

        def backpropagate(worker: ChainModel, windows: list[Window]) -> float:
            total = 0.0
            for window in windows:
                output = kept.pop(window.sequences.start, None)
                lattice, backprop = output or worker(term.sequences[window], is_train=True)
                loss, gradient = term.loss(lattice, window)
                backprop(gradient)
                total += loss
            return total

        pooled = term.settle(self._sum(pool, term)) if isinstance(term, PooledExpectation) else 0.0
        return pooled + self._sum(backpropagate, term)

    def _sum(self, work: Callable[[ChainModel, list[Window]], Any], term: Term) -> Any:
        windows = list(term.sequences.windows(BATCH_CELLS // self._n_states))
        return sum(self._pool.map(work, self._workers, (windows[i::SHARDS] for i in range(SHARDS))))


def get_weights(model: ChainModel) -> np.ndarray:
    return np.concatenate([np.ravel(get_param(model, name)) for name in PARAMS])


def set_weights(model: ChainModel, weights: np.ndarray) -> None:
    for name, part in split_weights(model, weights).items():
        set_param(model, name, part)


def split_weights(model: ChainModel, vector: np.ndarray) -> dict[str, Any]:
    """Views of the vector, in the shapes of the model's parameters."""
    parts, start = {}, 0
    for name in PARAMS:
        param = get_param(model, name)
        parts[name] = vector[start : start + param.size].reshape(param.shape)
        start += param.size
    return parts
