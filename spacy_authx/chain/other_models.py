"""The HMM, the MEMM and the MaxEnt classifier. Each makes a lattice, and shares its sweeps."""

from collections.abc import Callable

import numpy as np

from ..errors import AuthxError
from . import layers
from .lattice import Gradient, Lattice
from .layers import ChainModel
from .sequences import Sequences


def build_maxent() -> ChainModel:
    """A classifier of single tokens: no transitions, and no label rules out the next."""
    return layers.build_chain(
        "maxent", "spacy_authx.MaxEnt.v1", layers.forward, {}, order=0, constrained=False
    )


def build_hmm(decoding: str = "viterbi") -> ChainModel:
    """The weights are log P(feature | label) and log P(label | previous label)."""
    if decoding not in ("viterbi", "posterior"):
        raise AuthxError(f"Unknown decoding {decoding!r}. Choose viterbi or posterior.")
    model = layers.build_chain("hmm", "spacy_authx.HMM.v1", layers.forward, {"decoding": decoding})
    model.attrs["generative"] = True
    return model


def build_memm() -> ChainModel:
    """P(label | previous label, features) is normalised at each state."""
    return layers.build_chain("memm", "spacy_authx.MEMM.v1", memm_forward, {})


def memm_forward(model: ChainModel, X: Sequences, is_train: bool) -> tuple[Lattice, Callable]:
    """Leaving state i at t - 1 costs log Z[t, i] = log sum_j exp(transitions[i, j] + scores[t, j]).

    That is charged to scores[t - 1, i]. All paths then weigh the same in sum, whatever the weights.
    """
    raw, backprop_raw = layers.forward(model, X, is_train)
    has_next = np.ones(len(raw.scores), bool)
    has_next[X.offsets[1:][np.diff(X.offsets) > 0] - 1] = False
    at = has_next.nonzero()[0]
    step, peaks = raw.step[:-1, :-1], raw.scores[at + 1].max(axis=1, keepdims=True)
    potentials = np.exp(raw.scores[at + 1] - peaks, dtype=np.float64)
    totals = np.maximum(potentials @ step.T, 1e-300)
    scores, transitions = raw.scores.copy(), raw.transitions.copy()
    scores[at] -= np.where(step.any(axis=1), np.log(totals) + peaks, 0.0)
    transitions[np.isfinite(transitions[:, -1]), -1] = 0.0

    def backprop(d_lattice: Gradient) -> None:
        d_scores, d_transitions = d_lattice.scores.copy(), d_lattice.transitions.copy()
        d_totals = -d_lattice.scores[at] / totals
        d_scores[at + 1] += (d_totals @ step) * potentials
        d_transitions[:-1, :-1] += (d_totals.T @ potentials) * step
        d_transitions[:, -1] = 0.0
        backprop_raw(Gradient(d_scores, d_transitions))

    return Lattice(scores, transitions, X.offsets, raw.labels, unrolled=is_train), backprop
