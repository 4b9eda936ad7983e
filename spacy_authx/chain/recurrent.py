"""A small recurrent encoder as a Thinc model: sequences of features in, a row of scores for each.

Features are summed into a vector, and each block then lets it see both ends of its sequence. The
gates depend on the block's input alone, as in a quasi-recurrent network (Bradbury et al., 2017).
So one matrix product serves a whole batch, and the recurrence is a running mean.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from thinc.layers import chain
from thinc.model import Model

from ..plumbing.jit import inlined, kernel
from . import kernels
from .layers import gradient_of
from .sequences import Sequences

_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)


class Vectors(NamedTuple):
    rows: np.ndarray  # [positions, width]
    offsets: np.ndarray  # as in `Sequences`


RecurrentModel: TypeAlias = Model[Sequences, Vectors]


def build_recurrent(
    n_features: int, n_scores: int, embedding: int, width: int, depth: int, units: int = 0
) -> RecurrentModel:
    """Its weights are zeros. A block keeps `units` means, or else as many as it is wide."""
    units = units or width
    return chain(
        _layer("embed", _embed, E=(n_features, embedding)),
        _projection(embedding, width),
        *(
            _layer("block", _block, _projection(width, 3 * units), V=(units, width))
            for _ in range(depth)
        ),
        _projection(width, n_scores),
    )


def params_of(model: RecurrentModel) -> dict[str, tuple[Model, str]]:
    """Each parameter's layer and name, by a key such as "W2"."""
    layers = (layer for layer in model.walk(order="dfs_pre") if layer.param_names)
    return {
        f"{name}{n}": (layer, name) for n, layer in enumerate(layers) for name in layer.param_names
    }


def _layer(name: str, forward: Callable, *inner: Model, **shapes: tuple[int, ...]) -> Model:
    params: dict[str, Any] = {key: np.zeros(shape, np.float32) for key, shape in shapes.items()}
    return Model(name, forward, params=params, layers=inner)


def _projection(n_in: int, n_out: int) -> Model:
    return _layer("project", _project, W=(n_in, n_out), b=(n_out,))


def _embed(model: Model, X: Sequences, is_train: bool) -> tuple[Vectors, Callable]:
    """The table may hold bytes, of any scale: the next layer takes that out."""
    E = np.asarray(model.get_param("E"))
    Y = np.zeros((len(X.features), E.shape[1]), np.promote_types(E.dtype, np.float32))
    width = kernels.width_of(Y, unrolled=False)
    kernels.add_rows(width, X.features, X.values, E, Y)

    def backprop(dY: np.ndarray) -> None:
        kernels.spread_rows(width, X.features, X.values, dY, gradient_of(model, "E"))

    return Vectors(Y, X.offsets), backprop


def _project(model: Model, X: Vectors, is_train: bool) -> tuple[Vectors, Callable]:
    """Scale each row to a mean square of 1, and apply a linear layer."""
    W, b = model.get_param("W"), model.get_param("b")
    normed, scales = np.empty_like(X.rows), np.empty((len(X.rows), 1), X.rows.dtype)
    _normalise(X.rows, normed, scales)
    Y = normed @ W
    Y += b

    def backprop(dY: np.ndarray) -> np.ndarray:
        model.inc_grad("W", normed.T @ dY)
        model.inc_grad("b", dY.sum(axis=0))
        dX = dY @ W.T
        dX -= normed * (np.vecdot(dX, normed) / len(W))[:, None]
        dX *= scales
        return dX

    return Vectors(Y, X.offsets), backprop


def _block(model: Model, X: Vectors, is_train: bool) -> tuple[Vectors, Callable]:
    V = model.get_param("V")
    projected, backprop_projection = model.layers[0](X, is_train)
    # [positions, (value, keep, show), (rightwards, leftwards), units]
    gates = projected.rows.reshape(len(X.rows), 3, 2, len(V) // 2)
    means, shown = np.empty((2, len(gates), 2, len(V) // 2), gates.dtype)
    _scan(gates, X.offsets, means, shown)
    shown = shown.reshape(len(gates), len(V))
    Y = shown @ V
    Y += X.rows

    def backprop(dY: np.ndarray) -> np.ndarray:
        model.inc_grad("V", shown.T @ dY)
        d_shown, d_gates = (dY @ V.T).reshape(means.shape), np.empty_like(gates)
        _scan_back(gates, X.offsets, means, d_shown, np.empty_like(means[0, 0]), d_gates)
        return dY + backprop_projection(d_gates.reshape(projected.rows.shape))

    return Vectors(Y, X.offsets), backprop


@kernel
def _normalise(rows: np.ndarray, normed: np.ndarray, scales: np.ndarray) -> None:
    for t in range(len(rows)):
        squares = _ZERO
        for j in range(rows.shape[1]):
            squares += rows[t, j] * rows[t, j]
        scales[t, 0] = 1 / np.sqrt(squares / rows.shape[1] + 1e-6)
        scale = scales[t, 0]
        for j in range(rows.shape[1]):
            normed[t, j] = rows[t, j] * scale


@inlined
def _gate(x: np.float32) -> np.float32:
    """A sigmoid without `exp`, so that loops over it are vectorised."""
    return _HALF + _HALF * x / np.sqrt(_ONE + x * x)


@inlined
def _gate_slope(x: np.float32) -> np.float32:
    return _HALF / ((_ONE + x * x) * np.sqrt(_ONE + x * x))


@kernel
def _scan(gates: np.ndarray, offsets: np.ndarray, means: np.ndarray, shown: np.ndarray) -> None:
    """means[t] = keep[t] * means[before t] + (1 - keep[t]) * value[t]; shown = show * means"""
    for n in range(len(offsets) - 1):
        for way in range(2):
            first, step = (offsets[n], 1) if way == 0 else (offsets[n + 1] - 1, -1)
            for done in range(offsets[n + 1] - offsets[n]):
                t = first + done * step
                value, keep, show = gates[t, 0, way], gates[t, 1, way], gates[t, 2, way]
                mean, out = means[t, way], shown[t, way]
                # Nothing comes before the first. Any row stands in, with a weight of 0.
                before, weight = means[t - step, way] if done else value, np.float32(done > 0)
                for j in range(len(mean)):
                    mean[j] = value[j] + _gate(keep[j]) * (weight * before[j] - value[j])
                    out[j] = _gate(show[j]) * mean[j]


@kernel
def _scan_back(
    gates: np.ndarray,
    offsets: np.ndarray,
    means: np.ndarray,
    d_shown: np.ndarray,
    carried: np.ndarray,
    d_gates: np.ndarray,
) -> None:
    """`carried` is the part of a mean's gradient that comes from the means after it."""
    for n in range(len(offsets) - 1):
        for way in range(2):
            first, step = (offsets[n], 1) if way == 0 else (offsets[n + 1] - 1, -1)
            for j in range(len(carried)):
                carried[j] = 0
            for done in range(offsets[n + 1] - offsets[n] - 1, -1, -1):
                t = first + done * step
                value, keep, show = gates[t, 0, way], gates[t, 1, way], gates[t, 2, way]
                d_value, d_keep = d_gates[t, 0, way], d_gates[t, 1, way]
                d_show, mean, d_out = d_gates[t, 2, way], means[t, way], d_shown[t, way]
                before, weight = means[t - step, way] if done else value, np.float32(done > 0)
                for j in range(len(mean)):
                    d_show[j] = d_out[j] * mean[j] * _gate_slope(show[j])
                    carried[j] += d_out[j] * _gate(show[j])
                for j in range(len(mean)):
                    d_keep[j] = carried[j] * (weight * before[j] - value[j]) * _gate_slope(keep[j])
                    d_value[j] = carried[j] * (_ONE - _gate(keep[j]))
                    carried[j] -= d_value[j]
