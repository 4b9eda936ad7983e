"""The linear-chain CRF as a Thinc model: sequences of features in, a lattice out."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from thinc.model import Model

from ..errors import AuthxError
from . import kernels
from .lattice import Gradient, Lattice
from .sequences import Sequences
from .states import States

ChainModel: TypeAlias = Model[Sequences, Lattice]

MAX_ORDER = 2


def build_crf(
    order: int = 1, feature_orders: Sequence[int] = (0,), constrained: bool = True
) -> ChainModel:
    """Transitions see `order` earlier labels, and features have weights for each of their orders.

    Unless it is `constrained`, any label may follow any other.
    """
    if not feature_orders or not all(0 <= n <= MAX_ORDER for n in (order, *feature_orders)):
        raise AuthxError(f"Markov orders run from 0 to {MAX_ORDER}; features need at least one.")
    settings = {"order": order, "feature_orders": list(feature_orders), "constrained": constrained}
    return build_chain("crf", forward, settings, order, feature_orders, constrained)


def build_chain(
    name: str,
    forward: Callable,
    settings: dict[str, Any],
    order: int = 1,
    feature_orders: Sequence[int] = (0,),
    constrained: bool = True,
) -> ChainModel:
    """The `settings` are the arguments that build the same model again.

    Before `initialize`, set the dimension "nV" to the number of features, and the attribute
    "legal" to the legal steps between labels.
    """
    return Model(
        name,
        forward,
        init=init,
        dims={"nV": None},
        params={"W": None, "T": None},
        attrs={"settings": settings, "orders": (order, feature_orders), "constrained": constrained},
    )


def init(model: ChainModel, X: Any = None, Y: Any = None) -> None:
    legal = model.attrs["legal"]
    if not model.attrs["constrained"]:
        legal = np.broadcast_to(legal.any(axis=0), legal.shape)
    states = model.attrs["states"] = States.expand(legal, *model.attrs["orders"])
    n_columns = len(states.labels if states.columns is None else states.columns)
    n_contexts = states.contexts[-1] + 1
    model.set_param("W", np.zeros((model.get_dim("nV"), n_columns), np.float32))
    model.set_param("T", np.zeros((n_contexts, n_contexts), np.float32))


def forward(model: ChainModel, X: Sequences, is_train: bool) -> tuple[Lattice, Callable]:
    states: States = model.attrs["states"]
    W: Any = model.get_param("W")
    T: Any = model.get_param("T")
    ties = states.contexts[:, None], states.contexts
    scores = np.zeros((len(X.features), W.shape[1]), W.dtype)
    width = kernels.width_of(scores, unrolled=is_train)
    kernels.add_rows(width, X.features, W, scores)
    if states.columns is not None:
        scores = scores @ states.columns
    transitions = np.where(states.legal, T[ties], -np.inf)

    def backprop(d_lattice: Gradient) -> None:
        d_scores = d_lattice.scores.astype(W.dtype)
        if states.columns is not None:
            d_scores = d_scores @ states.columns.T
        kernels.spread_rows(width, X.features, d_scores, _gradient(model, "W"))
        np.add.at(_gradient(model, "T"), ties, d_lattice.transitions.astype(T.dtype))

    return Lattice(scores, transitions, X.offsets, states.labels, unrolled=is_train), backprop


def _gradient(model: ChainModel, name: str) -> Any:
    """The array to add to. A batch touches few rows, so `inc_grad` would waste its time."""
    if not model.has_grad(name):
        model.set_grad(name, np.zeros_like(model.get_param(name)))
    return model.get_grad(name)
