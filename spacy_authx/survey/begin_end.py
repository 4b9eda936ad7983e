"""Begin/end tagging: two classifiers for each attribute, whose finds are paired by their length."""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit
from thinc.model import Model

from ..extraction.tagging import facts as f
from ..features.feature_sets import FEATURE_SETS
from ..plumbing.archives import Arrays
from .lessons import ROLES, Batch, Lessons, Task
from .span_tagger import Span, apart
from .systems import require_scikit_learn, span_system

TASK = Task(ROLES, FEATURE_SETS["full"])
ATTRIBUTES = (*(f.CATEGORY[role] for role in ROLES), f.GIVEN)
MAX_LENGTH = 8  # tokens
NEVER = -20.0  # the log odds of what the lessons have no example of


class Edges(NamedTuple):
    """Of one attribute."""

    begins: np.ndarray  # for each token, the probability that it is the first
    ends: np.ndarray  # and that it is the last
    lengths: np.ndarray  # the probability of each length, from 1


def build_begin_end() -> Model:
    require_scikit_learn()
    return span_system("begin-end", "spacy_authx.BeginEnd.v1", TASK, learn, find)


def learn(lessons: Lessons) -> Arrays:
    from sklearn.linear_model import LogisticRegression

    return learn_edges(lessons, LogisticRegression(solver="liblinear", random_state=0))


def find(learned: Arrays, batch: Batch) -> list[Span]:
    spans = []
    for n, attribute in enumerate(ATTRIBUTES):
        edges = edges_in(batch, learned["edges"][n], learned["lengths"][n])
        spans += paired(edges, batch, attribute)
    return spans


def learn_edges(lessons: Lessons, classifier: Any) -> Arrays:
    """`edges` is [attributes, begin and end, features + 1], and `lengths` [attributes, lengths]."""
    edges, lengths, everywhere = [], [], np.arange(len(lessons.rows))
    for starts, stops in map(lessons.spans, ATTRIBUTES):
        edges.append([fitted(classifier, lessons, everywhere, own) for own in (starts, stops - 1)])
        counts = np.bincount(stops - starts, minlength=MAX_LENGTH + 1)[1 : MAX_LENGTH + 1] + 0.1
        lengths.append(counts / counts.sum())
    return {"edges": np.array(edges, np.float32), "lengths": np.array(lengths)}


def fitted(classifier: Any, lessons: Lessons, tokens: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """A linear classifier's weights and bias, with which it tells the `wanted` among the tokens."""
    answers, rows, width = np.isin(tokens, wanted), lessons.rows[tokens], len(lessons.index)
    if answers.all() or not answers.any():
        return np.append(np.zeros(width), -NEVER if answers.any() else NEVER)
    bounds = np.arange(0, rows.size + 1, rows.shape[1])
    is_known = (rows > 0).ravel().astype(float)
    classifier.fit(csr_matrix((is_known, rows.ravel(), bounds), (len(rows), width)), answers)
    return np.append(classifier.coef_, classifier.intercept_)


def edges_in(batch: Batch, weights: np.ndarray, lengths: np.ndarray) -> Edges:
    begins, ends = (expit(own[batch.rows].sum(axis=1) + own[-1]) for own in weights)
    return Edges(begins, ends, lengths)


def paired(edges: Edges, batch: Batch, attribute: int) -> list[Span]:
    """The likeliest pairs first, by P(begin) * P(end) * P(length)."""
    (begins, ends, lengths), pairs = edges, []
    for first in np.flatnonzero(begins > 0.5).tolist():
        for last in (at for at in reach(batch, first, 1) if ends[at] > 0.5):
            score = begins[first] * ends[last] * lengths[last - first]
            pairs.append(Span(first, last + 1, attribute, score))
    return [own._replace(score=begins[own.start] * ends[own.stop - 1]) for own in apart(pairs)]


def reach(batch: Batch | Lessons, token: int, direction: int) -> range:
    """Where the other edge of a span may be, the nearest first."""
    first, stop = batch.tokens.offsets[batch.tokens.owners[token] :][:2]
    return range(token, np.clip(token + direction * MAX_LENGTH, first - 1, stop), direction)
