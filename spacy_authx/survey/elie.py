"""ELIE (Finn and Kushmerick): begin/end tagging with SVMs, on two levels.

The first level sees every token, and favours precision. The second is asked only near a begin or an
end that the first has left over. It has learned from such places alone, and favours recall.
"""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np
from thinc.model import Model

from ..plumbing.archives import Arrays
from .begin_end import ATTRIBUTES, TASK, Edges, edges_in, fitted, learn_edges, paired, reach
from .lessons import Batch, Lessons
from .span_tagger import Span, apart
from .systems import require_scikit_learn, span_system

COST = 0.1  # the SVMs' C
RECALL = 4  # how many false finds a miss of the second level costs
STEEPNESS = 3  # from a margin to log odds


def build_elie(second_level: bool = True) -> Model:
    require_scikit_learn()
    return span_system("elie", "spacy_authx.ELIE.v1", TASK, learn, find, second_level=second_level)


def learn(lessons: Lessons, second_level: bool) -> Arrays:
    from sklearn.svm import LinearSVC

    learned = learn_edges(lessons, LinearSVC(C=COST, random_state=0))
    eager = LinearSVC(C=COST, class_weight={True: RECALL}, random_state=0)

    def near(edges: np.ndarray, direction: int) -> np.ndarray:
        tokens = {at for edge in edges for at in reach(lessons, edge, direction)}
        return np.array(sorted(tokens), int)

    second = [
        [
            fitted(eager, lessons, near(stops - 1, -1), starts),
            fitted(eager, lessons, near(starts, 1), stops - 1),
        ]
        for starts, stops in map(lessons.spans, ATTRIBUTES)
    ]
    learned["edges"] *= STEEPNESS
    return {**learned, "second": STEEPNESS * np.array(second, np.float32)}


def find(learned: Arrays, batch: Batch, second_level: bool) -> list[Span]:
    spans = []
    for n, attribute in enumerate(ATTRIBUTES):
        first, second = (
            edges_in(batch, learned[level][n], learned["lengths"][n])
            for level in ("edges", "second")
        )
        spans += (found := paired(first, batch, attribute))
        if second_level:
            is_free = np.ones(len(batch.rows), bool)
            for span in found:
                is_free[span.start : span.stop] = False
            spans += apart(_recovered(first, second, is_free, batch, attribute))
    return spans


def _recovered(
    first: Edges, second: Edges, is_free: np.ndarray, batch: Batch, attribute: int
) -> Iterator[Span]:
    """For each left-over edge, the best other edge that the second level accepts."""
    forwards, backwards = (first.begins, second.ends, 1), (first.ends, second.begins, -1)
    for known, sought, direction in (forwards, backwards):
        for edge in np.flatnonzero((known > 0.5) & is_free).tolist():
            near = takewhile(is_free.__getitem__, reach(batch, edge, direction))
            fits = {
                at: sought[at] * first.lengths[abs(at - edge)] for at in near if sought[at] > 0.5
            }
            if fits:
                other = max(fits, key=fits.__getitem__)
                start, last = sorted([edge, other])
                yield Span(start, last + 1, attribute, known[edge] * sought[other])
