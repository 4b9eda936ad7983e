"""What the generative systems share: counting, shrinkage, and a chain of log probabilities."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from thinc.model import Model

from ..chain import kernels
from ..chain.labeller import Labeller
from ..chain.lattice import Lattice
from ..chain.layers import chain_layer, set_param
from ..extraction.tagging.schemes import Scheme
from ..extraction.tagging.tagger import Tagger
from .lessons import Lessons

EM_ROUNDS = 8
PSEUDO_COUNT = 0.05  # of a transition that is legal
_TINY = 1e-12


def emitted_by(lessons: Lessons, states: np.ndarray, n_states: int) -> np.ndarray:
    """[features, states], from the state of each token."""
    counts = np.zeros((len(lessons.index), n_states))
    np.add.at(counts, (lessons.rows, states[:, None]), 1)
    return counts


def steps_between(states: np.ndarray, offsets: np.ndarray, n_states: int) -> np.ndarray:
    """[states + 1, states + 1]. The last row is a sequence's start, and the last column its end."""
    path, counts = np.insert(states, offsets, n_states), np.zeros((n_states + 1, n_states + 1))
    np.add.at(counts, (path[:-1], path[1:]), 1)
    return counts


def expected_counts(
    lessons: Lessons, weights: np.ndarray, steps: np.ndarray, allowed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """As `emitted_by` and `steps_between`, where each token is only `allowed` some states."""
    with np.errstate(divide="ignore"):
        scores, transitions = weights[lessons.rows].sum(axis=1), np.log(steps)
    lattice = Lattice(scores, transitions, lessons.tokens.offsets, np.arange(len(steps) - 1))
    observed, emitted = lattice.restricted(allowed), np.zeros(weights.shape)
    used = observed.expectations(np.isfinite(observed.log_totals).astype(float))
    kernels.spread_rows(kernels.width_of(scores, False), lessons.rows, None, used.scores, emitted)
    return emitted, used.transitions


def normalised(counts: np.ndarray, legal: np.ndarray | bool = True) -> np.ndarray:
    """Each row as a distribution over what is legal in it."""
    smoothed = (counts + PSEUDO_COUNT) * legal
    return smoothed / np.maximum(smoothed.sum(axis=-1, keepdims=True), _TINY)


def slots_of(lessons: Lessons) -> list[np.ndarray]:
    """The known features of each template. Each template emits one of its own at every token."""
    return [np.setdiff1d(column, 0) for column in lessons.rows.T]


def emissions(counts: np.ndarray, slots: Sequence[np.ndarray], kinds: np.ndarray) -> np.ndarray:
    """log P(feature | state), as [features, states]. An unknown feature says nothing."""
    weights = np.zeros(counts.shape)
    for rows in filter(len, slots):
        weights[rows] = np.log(shrunk(counts[rows], kinds))
    return weights


def shrunk(counts: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Mix each state's distribution with that of its kind, that of all, and the uniform one.

    EM finds each state's weights. It predicts every count from the others, so that a state which
    has seen little leans on its kind.
    """
    of_kind = counts @ (kinds[:, None] == kinds)
    levels = np.stack(np.broadcast_arrays(counts, of_kind, counts.sum(axis=1, keepdims=True)))
    uniform = np.full((1, *counts.shape), 1 / len(counts))

    def estimates(left_out: np.ndarray | float) -> np.ndarray:
        totals = np.maximum(levels.sum(axis=1, keepdims=True) - left_out, _TINY)
        return np.concatenate([(levels - left_out) / totals, uniform])

    held_out, weights = estimates(np.minimum(counts, 1)), np.full((4, 1, len(kinds)), 1 / 4)
    for _ in range(EM_ROUNDS):
        shares = weights * held_out
        weights = (shares * (counts / shares.sum(axis=0))).sum(axis=1, keepdims=True) + 0.01
        weights /= weights.sum(axis=0)
    mixed = (weights * estimates(0.0)).sum(axis=0)
    return mixed / mixed.sum(axis=0)


def chain_tagger(
    lessons: Lessons, model: Model, shown: np.ndarray, weights: np.ndarray, steps: np.ndarray
) -> Tagger:
    """Each state is `shown` as a label of the lessons. `steps` are probabilities."""
    labels = (lessons.scheme.labels[label] for label in shown)
    scheme = Scheme(tuple(replace(own, name=f"{own.name}#{n}") for n, own in enumerate(labels)))
    labeller = Labeller.untrained(model, steps > 0, lessons.index.keys)
    reached = chain_layer(labeller.model).attrs["states"].labels
    edged = np.append(reached, -1)
    set_param(labeller.model, "W", weights[:, reached])
    set_param(labeller.model, "T", np.log(np.where(steps > 0, steps, 1))[np.ix_(edged, edged)])
    labeller.round_weights()
    return Tagger(scheme, lessons.featurizer, labeller)


def legal_between(lessons: Lessons, shown: np.ndarray) -> np.ndarray:
    """Which state may follow which, by the labels that they are `shown` as."""
    edged = np.append(shown, -1)
    return lessons.scheme.legal[np.ix_(edged, edged)]
