"""SNoW-IE (Roth and Yih): filter all fragments cheaply, and classify the few that are left.

That finds the borders of persons and of the names of works. `relations` gives them their types.
"""

from itertools import combinations

import numpy as np
from thinc.model import Model

from ..extraction.tagging import facts as f
from ..plumbing.archives import Arrays
from . import relations, winnow
from .lessons import ROLES, Batch, Lessons, Task
from .span_tagger import Span, apart
from .systems import span_system

# Words, tags and their bigrams, in a window on each side
_FEATURES = [
    "kind after", "before", "word", "word@-1", "word@1", "leaning", "kind@-1 before kind",
    "kind after kind@1", "kind@-2 kind@-1", "kind@1 kind@2", "leaning@-1 before leaning",
    "leaning after leaning@1", "passed", "landmark before", "names_follow names_precede",
    "position", "opening before kind", "clause_number",
]  # fmt: skip
TASK = Task((*ROLES, "TITLE", "CONTAINER"), _FEATURES)
# What is looked for, with its greatest length in tokens.
KINDS = {"person": (relations.PERSON, 6), "given": (f.GIVEN, 4), "work": (relations.WORK, 40)}
PASSING = 0.02  # the probability with which a fragment passes the filter
MAX_WRONG = 400_000  # fragments that a filter learns from
AT_ONCE = 100_000  # fragments that are filtered together


def build_snow(joint: bool = True) -> Model:
    """Unless it is `joint`, each type is chosen by its own classifier alone."""
    return span_system("snow", "spacy_authx.SNoW.v1", TASK, learn, find, joint=joint)


def learn(lessons: Lessons, joint: bool) -> Arrays:
    batch, learned, chance = Batch(lessons.tokens, lessons.rows), {}, lessons.chance
    for kind, (attribute, longest) in KINDS.items():
        gold = np.array(lessons.spans(attribute))
        every = fragments(batch, longest)
        sample = every[:, chance.permutation(every.shape[1])[:MAX_WRONG]]
        sample = np.unique(np.hstack([gold, sample]), axis=1)
        sieve = winnow.train(plain_features(batch, sample), _among(sample, gold), 2, chance)
        passed = np.unique(np.hstack([gold, filtered(batch, every, sieve)]), axis=1)
        learned[f"{kind}-filter"] = sieve
        learned[kind] = winnow.train(rich_features(batch, passed), _among(passed, gold), 2, chance)
    return learned | relations.learn(lessons, lambda own: rich_features(batch, own))


def find(learned: Arrays, batch: Batch, joint: bool) -> list[Span]:
    found = {}
    for kind, (attribute, longest) in KINDS.items():
        passed = filtered(batch, fragments(batch, longest), learned[f"{kind}-filter"])
        scores = winnow.probabilities(learned[kind], rich_features(batch, passed))[:, 1]
        spans = (Span(a, b, attribute, score) for a, b, score in zip(*passed, scores, strict=True))
        found[kind] = [own for own in spans if own.score > 0.5]
    entities = apart(found["person"] + found["work"])
    typed = relations.typed(learned, batch, entities, lambda own: rich_features(batch, own), joint)
    return [*typed, *apart(found["given"])]


def fragments(batch: Batch, longest: int) -> np.ndarray:
    """[start and stop, fragments]: all that lie within one text."""
    at = np.arange(len(batch.rows))
    room = batch.tokens.offsets[batch.tokens.owners + 1] - at
    starts, lengths = np.nonzero(np.arange(longest) < room[:, None])
    return np.array([starts, starts + lengths + 1])


def filtered(batch: Batch, candidates: np.ndarray, sieve: np.ndarray) -> np.ndarray:
    parts = np.array_split(candidates, candidates.shape[1] // AT_ONCE + 1, axis=1)
    scores = (winnow.probabilities(sieve, plain_features(batch, own))[:, 1] for own in parts)
    return candidates[:, np.concatenate(list(scores)) > PASSING]


def plain_features(batch: Batch, candidates: np.ndarray) -> np.ndarray:
    """Those of its first and last token, which look into the windows beside it, and its length."""
    starts, stops = candidates
    return np.column_stack([batch.rows[starts], batch.rows[stops - 1], stops - starts])


def rich_features(batch: Batch, candidates: np.ndarray) -> np.ndarray:
    """Sparse collocations too: each two and three of the tags around its edges, with any gaps.

    A token's tag is its first feature.
    """
    starts, stops = candidates
    first, stop = (batch.tokens.offsets[batch.tokens.owners[starts] + n] for n in (0, 1))
    places = [starts - 2, starts - 1, starts, np.minimum(starts + 1, stops - 1)]
    places += [np.maximum(stops - 2, starts), stops - 1, stops, stops + 1]
    tags = [
        np.where((first <= at) & (at < stop), batch.rows[:, 0].take(at, mode="clip"), -1)
        for at in places
    ]
    length = np.minimum(stops - starts, 5)
    collocations = [winnow.joined(length, *own) for n in (2, 3) for own in combinations(tags, n)]
    return np.column_stack([plain_features(batch, candidates).astype(np.uint64), *collocations])


def _among(candidates: np.ndarray, gold: np.ndarray) -> np.ndarray:
    return np.isin(candidates[0] << 32 | candidates[1], gold[0] << 32 | gold[1])
