"""From weighted pairs to clusters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...plumbing.jit import kernel


class Graph(NamedTuple):
    left: np.ndarray
    right: np.ndarray
    weights: np.ndarray  # Integers, so that their sums do not depend on an order.


def link(
    graph: Graph,
    thresholds: Sequence[int],
    pins: np.ndarray,
    marks: np.ndarray | None = None,
    n_joins: int | None = None,
) -> np.ndarray:
    """Average linkage, in close to linear time. Gives each node its cluster's first node.

    For each threshold in turn, the edges are taken from the strongest, and two clusters are
    joined if the mean of the edges between them reaches it. Never joined are clusters with two
    different `pins` other than 0, or with `marks` that differ in a known bit: a row of those is
    the values, and then the bits of them that are known.
    """
    size = len(pins)
    marks = np.zeros((size, 2, 0), np.uint64) if marks is None else marks.copy()
    ends = np.concatenate([graph.left, graph.right])
    incident = (np.argsort(ends, kind="stable") % max(len(graph.left), 1)).astype(np.int32)
    starts = np.append(0, np.cumsum(np.bincount(ends, minlength=size)))
    strong = np.flatnonzero(graph.weights >= min(thresholds))
    order = strong[np.argsort(-graph.weights[strong], kind="stable")]
    state = _State(
        np.arange(size), np.arange(size), np.diff(starts), pins.astype(np.int64), marks,
        np.zeros(len(graph.left), np.bool_),
    )  # fmt: skip
    left_to_do = size if n_joins is None else n_joins
    for threshold in thresholds:
        state.weighed[:] = False
        left_to_do = _join(graph, order, incident, starts, threshold, state, left_to_do)
    firsts = np.full(size, size)
    np.minimum.at(firsts, state.clusters, np.arange(size))
    return firsts[state.clusters]


class _State(NamedTuple):
    clusters: np.ndarray  # of each node: one of its nodes, which holds the next three
    following: np.ndarray  # A cluster's nodes make a ring.
    degrees: np.ndarray
    pins: np.ndarray
    marks: np.ndarray
    weighed: np.ndarray  # for each edge, at this threshold


@kernel
def _join(
    graph: Graph,
    order: np.ndarray,
    incident: np.ndarray,
    starts: np.ndarray,
    threshold: int,
    state: _State,
    left_to_do: int,
) -> int:
    clusters, following, degrees, pins, marks, weighed = state
    for edge in order:
        if graph.weights[edge] < threshold or not left_to_do:
            break
        small, large = clusters[graph.left[edge]], clusters[graph.right[edge]]
        if small == large or weighed[edge]:
            continue
        if degrees[small] > degrees[large]:
            small, large = large, small
        is_barred = pins[small] != pins[large] and pins[small] != 0 and pins[large] != 0
        for n in range(marks.shape[2]):
            both_know = marks[small, 1, n] & marks[large, 1, n]
            is_barred = is_barred or (marks[small, 0, n] ^ marks[large, 0, n]) & both_know != 0
        if is_barred:
            continue
        excess, node = 0, small
        while True:
            for other in incident[starts[node] : starts[node + 1]]:
                if clusters[graph.left[other] + graph.right[other] - node] == large:
                    excess += graph.weights[other] - threshold
                    weighed[other] = True
            node = following[node]
            if node == small:
                break
        if excess < 0:
            continue
        while clusters[node] == small:
            clusters[node], node = large, following[node]
        following[small], following[large] = following[large], following[small]
        degrees[large] += degrees[small]
        pins[large] |= pins[small]
        for n in range(marks.shape[2]):
            marks[large, 0, n] |= marks[small, 0, n]
            marks[large, 1, n] |= marks[small, 1, n]
        left_to_do -= 1
    return left_to_do
