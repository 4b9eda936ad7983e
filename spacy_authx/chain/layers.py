"""The linear-chain CRF as a Thinc model: sequences of features in, a lattice out."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, cast

import numpy as np
from thinc.model import Model
from thinc.types import FloatsXd

from ..errors import AuthxError
from . import kernels
from .lattice import Gradient, Lattice
from .sequences import Sequences
from .states import States

ChainModel: TypeAlias = Model[Sequences, Lattice]

MAX_ORDER = 2
PARAMS = ("W", "T")  # [features, columns], and [contexts, contexts] for transitions


def build_crf(
    order: int = 1, feature_orders: Sequence[int] = (0,), constrained: bool = True
) -> ChainModel:
    """Transitions see `order` earlier labels, and features have weights for each of their orders.

    Unless it is `constrained`, any label may follow any other.
    """
    if not feature_orders or not all(0 <= n <= MAX_ORDER for n in (order, *feature_orders)):
        raise AuthxError(f"Markov orders run from 0 to {MAX_ORDER}; features need at least one.")
    settings = {"order": order, "feature_orders": list(feature_orders), "constrained": constrained}
    return build_chain(
        "crf", "spacy_authx.CRF.v1", forward, settings, order, feature_orders, constrained
    )


def build_chain(
    name: str,
    architecture: str,
    forward: Callable,
    settings: dict[str, Any],
    order: int = 1,
    feature_orders: Sequence[int] = (0,),
    constrained: bool = True,
) -> ChainModel:
    """The `settings` are the arguments with which the registered `architecture` builds it again."""
    attrs = {
        "settings": settings,
        "config": {"@architectures": architecture, **settings},
        "orders": (order, feature_orders),
        "constrained": constrained,
    }
    return Model(name, forward, params={"W": None, "T": None}, attrs=attrs)


def chain_layer(model: ChainModel) -> ChainModel:
    """The layer that has the weights: the model itself, unless an architecture has wrapped it."""
    weighted = [layer for layer in model.walk() if layer.param_names]
    if len(weighted) != 1 or "orders" not in weighted[0].attrs:
        raise AuthxError(
            f"The model {model.name!r} must have all its weights in one of our chains. Build it "
            "from an architecture such as spacy_authx.CRF.v1."
        )
    return weighted[0]


def allocate(model: ChainModel, legal: np.ndarray, n_features: int) -> None:
    """Give the model zero weights, in place of any that it has.

    `legal` is bool [labels + 1, labels + 1]: which label may follow which. Its last row says which
    may begin a sequence, and its last column which may end one.
    """
    attrs = chain_layer(model).attrs
    attrs["legal"] = legal
    if not attrs["constrained"]:
        legal = np.broadcast_to(legal.any(axis=0), legal.shape)
    states = attrs["states"] = States.expand(legal, *attrs["orders"])
    n_columns = len(states.labels if states.columns is None else states.columns)
    set_param(model, "W", np.zeros((n_features, n_columns), np.float32))
    set_param(model, "T", np.zeros((states.n_contexts, states.n_contexts), np.float32))


def get_param(model: ChainModel, name: str) -> np.ndarray:
    """As NumPy's type, which the kernels need and Thinc's array types are not."""
    return np.asarray(chain_layer(model).get_param(name))


def set_param(model: ChainModel, name: str, value: np.ndarray) -> None:
    chain_layer(model).set_param(name, cast(FloatsXd, value))


def forward(model: ChainModel, X: Sequences, is_train: bool) -> tuple[Lattice, Callable]:
    states: States = model.attrs["states"]
    W, T = np.asarray(model.get_param("W")), np.asarray(model.get_param("T"))
    scores = np.zeros((len(X.features), W.shape[1]), W.dtype)
    width = kernels.width_of(scores, unrolled=is_train)
    kernels.add_rows(width, X.features, X.values, W, scores)
    if states.columns is not None:
        scores = scores @ states.columns
    if X.encoded is not None:
        scores += X.encoded
    transitions = np.where(states.legal, T.take(states.ties), -np.inf)

    def backprop(d_lattice: Gradient) -> None:
        d_scores = d_lattice.scores.astype(W.dtype)
        if states.columns is not None:
            d_scores = d_scores @ states.columns.T
        kernels.spread_rows(width, X.features, X.values, d_scores, gradient_of(model, "W"))
        np.add.at(
            gradient_of(model, "T").ravel(), states.ties, d_lattice.transitions.astype(T.dtype)
        )

    return Lattice(scores, transitions, X.offsets, states.labels, unrolled=is_train), backprop


def gradient_of(model: Model, name: str) -> np.ndarray:
    """The array to add to. A batch touches few rows, so `inc_grad` would waste its time."""
    if not model.has_grad(name):
        model.set_grad(name, cast(FloatsXd, np.zeros_like(model.get_param(name))))
    return np.asarray(model.get_grad(name))
