"""From forms to works."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from ...plumbing.threads import in_threads, slices
from ..matching.citers import Citers
from ..matching.linkage import Graph, link
from ..matching.model import IndexModel
from ..matching.pairs import Pairs, components_of, distinct_pairs, neighbours
from .forms import BOOK, Form, numbers_in
from .work_evidence import WorkEvidence

WINDOW, N_DRAWN = 12, 4  # of `neighbours`: under a key, and within a component
CHUNK = 1 << 18  # pairs, whose forms are in memory together
MAX_VOLUME = 30  # A higher one is a number in a series.
UNIT = 16  # weights in one nat
# One pair that is surely not the same outweighs two that surely are, as between two volumes.
MIN_LOG_ODDS, MAX_LOG_ODDS = -8, 4
THRESHOLDS = (3 * UNIT, 2 * UNIT, UNIT, 0)


def candidates(keys: np.ndarray) -> Pairs:
    """`keys` has a row for each form, in the order of their ranks."""
    owners, columns = np.nonzero(keys)
    return neighbours((keys[owners, columns], owners, WINDOW))


def weighed(forms: Sequence[Form], citers: Citers, pairs: Pairs, model: IndexModel) -> Graph:
    left, right = pairs
    weights = np.empty(len(left), np.int32)

    def weigh(chunk: slice) -> None:
        needed, ends = np.unique([left[chunk], right[chunk]], return_inverse=True)
        evidence = WorkEvidence([forms[n] for n in needed.tolist()], model)
        together = citers.share_one(left[chunk], right[chunk])
        log_odds = model.judges["works"].log_odds(evidence, *ends.reshape(2, -1), together)
        weights[chunk] = np.floor(log_odds * UNIT)

    in_threads(weigh, slices(len(left), CHUNK))
    return Graph(left, right, weights)


def cluster_forms(
    forms: Sequence[Form], citers: Citers, pairs: Pairs, pins: np.ndarray, model: IndexModel
) -> tuple[np.ndarray, np.ndarray]:
    """The cluster of each form, and its component, beyond which no cluster can reach."""
    graph = weighed(forms, citers, pairs, model)
    is_strong = graph.weights >= min(THRESHOLDS)
    components = components_of((graph.left[is_strong], graph.right[is_strong]), len(forms))
    # Keys bring only the likely pairs, so one vague reference could join two much cited works.
    # Pairs drawn at random bring the evidence against that.
    inside = components[graph.left] == components[graph.right]
    checked = weighed(forms, citers, _drawn_pairs(forms, components, pairs), model)
    graph = Graph(*(np.append(own[inside], more) for own, more in zip(graph, checked, strict=True)))
    graph = graph._replace(weights=graph.weights.clip(MIN_LOG_ODDS * UNIT, MAX_LOG_ODDS * UNIT))
    return link(graph, THRESHOLDS, pins, _volumes(forms)), components


def _volumes(forms: Sequence[Form]) -> np.ndarray:
    """As marks, so that a citation of the whole set does not join two of them."""
    numbers = numbers_in(forms)
    volumes = numbers["volume"] * ((numbers["type"] == BOOK) & (numbers["volume"] <= MAX_VOLUME))
    return np.column_stack([volumes, 255 * (volumes > 0)]).astype(np.uint64)[:, :, None]


def _drawn_pairs(forms: Sequence[Form], components: np.ndarray, known: Pairs) -> Pairs:
    """Further pairs within each component, as if at random."""
    members = np.flatnonzero(np.bincount(components)[components] > 2)
    members = members[np.argsort([crc32(forms[n]) for n in members.tolist()], kind="stable")]
    ends = members[np.array(neighbours((components[members], np.arange(len(members)), N_DRAWN)))]
    codes = ends.min(axis=0) << 32 | ends.max(axis=0)
    is_known = np.isin(codes, known[0].astype(np.int64) << 32 | known[1], assume_unique=True)
    return distinct_pairs(codes[~is_known])
