"""Memory-based learning (Zavrel and Daelemans): a token gets the tag of those most like it.

Two tokens are as far apart as the information gain of the features in which they differ. The tags
are IOB1: a person begins with B only straight after another of the same role.
"""

from collections.abc import Iterator

import numpy as np
from scipy.stats import entropy
from thinc.model import Model

from ..chain.positions import Runs
from ..extraction.tagging import facts as f
from ..plumbing.archives import Arrays
from .lessons import ROLES, Batch, Lessons, Task
from .span_tagger import Span
from .systems import require_at_least, require_scikit_learn, span_system

_FEATURES = [
    "kind", "before", "after", "leaning", "kind@-1", "kind@1", "before@-1", "after@1",
    "leaning@-1", "leaning@1", "names_follow", "passed", "position",
]  # fmt: skip
TASK = Task(ROLES, _FEATURES)
MUST_AGREE = 2  # features, those with the greatest gain, if any token in memory has both values
# O, and then for each role I-family, I-given, B-family and B-given.
_TAGS = [(f.OTHER, False, False)] + [
    (f.CATEGORY[role], is_b, is_given) for role in ROLES for is_b in (0, 1) for is_given in (0, 1)
]
_CATEGORY, _IS_B, _IS_GIVEN = np.array(_TAGS).T


def build_mbl(neighbours: int = 5) -> Model:
    require_scikit_learn()
    require_at_least(1, "neighbours", neighbours)
    return span_system("mbl", "spacy_authx.MBL.v1", TASK, learn, find, neighbours=neighbours)


def learn(lessons: Lessons, neighbours: int) -> Arrays:
    """It only remembers: each distinct token, with how often it had each tag."""
    tags = iob1(lessons)
    memory, which = np.unique(lessons.rows, axis=0, return_inverse=True)
    votes = np.zeros((len(memory), len(_TAGS)), np.float32)
    np.add.at(votes, (which.ravel(), tags), 1)
    gains = np.array([information_gain(column, tags) for column in lessons.rows.T])
    return {"memory": memory, "votes": votes, "gains": gains}


def iob1(lessons: Lessons) -> np.ndarray:
    tags = np.zeros(len(lessons.labels), int)
    is_given = lessons.given_labels[lessons.labels]
    for n, role in enumerate(ROLES):
        starts, stops = lessons.spans(f.CATEGORY[role])
        inside = lessons.scheme.first_categories[lessons.labels] == f.CATEGORY[role]
        tags[inside] = 1 + 4 * n + is_given[inside]
        tags[np.setdiff1d(np.intersect1d(starts, stops), lessons.tokens.offsets)] += 2
    return tags


def information_gain(values: np.ndarray, tags: np.ndarray) -> float:
    """H(tag) - H(tag | value), in bits."""
    pairs = values.astype(np.int64) * len(_TAGS) + tags
    of_tags, of_values, of_pairs = (
        entropy(np.unique(own, return_counts=True)[1], base=2) for own in (tags, values, pairs)
    )
    return max(of_tags + of_values - of_pairs, 0.0)


def find(learned: Arrays, batch: Batch, neighbours: int) -> list[Span]:
    shares = _shares(learned, batch.rows, neighbours)
    tags, sureness = shares.argmax(axis=1), shares.max(axis=1)
    categories, is_given = _CATEGORY[tags], _IS_GIVEN[tags]
    begins = Runs.of_offsets(batch.tokens.offsets).begins | (_IS_B[tags] > 0)
    runs = Runs(begins | (categories != np.roll(categories, 1)))
    starts, stops = runs.firsts.tolist(), (runs.lasts + 1).tolist()
    scores = np.minimum.reduceat(sureness, starts)
    persons = map(Span, starts, stops, categories[starts], scores)
    given = (Span(at, at + 1, f.GIVEN, sureness[at]) for at in np.flatnonzero(is_given).tolist())
    return [*(own for own in persons if own.attribute != f.OTHER), *given]


def _shares(learned: Arrays, rows: np.ndarray, neighbours: int) -> np.ndarray:
    """[tokens, tags]. A near neighbour has more of a say."""
    from sklearn.neighbors import NearestNeighbors

    memory, gains, votes = learned["memory"], learned["gains"], np.zeros((len(rows), len(_TAGS)))
    weights = {"w": gains + 1e-9}
    search = NearestNeighbors(algorithm="brute", metric="hamming", metric_params=weights)
    for asked, known in _alike(rows, memory, gains.argsort()[-MUST_AGREE:]):
        search.fit(memory[known])
        distances, nearest = search.kneighbors(rows[asked], min(neighbours, len(known)))
        say = 1 / (distances[..., None] + 0.01)
        votes[asked] = (learned["votes"][known[nearest]] * say).sum(axis=1)
    return votes / votes.sum(axis=1, keepdims=True)


def _alike(rows: np.ndarray, memory: np.ndarray, slots: np.ndarray) -> Iterator[tuple]:
    """Tokens that agree in these slots, with the part of the memory that does, to save time."""
    asked, known = (np.ascontiguousarray(own[:, slots].T) for own in (rows, memory))
    for values in np.unique(asked, axis=1).T[..., None]:
        same = (known == values).all(axis=0)
        yield (asked == values).all(axis=0), np.flatnonzero(same | ~same.any())
