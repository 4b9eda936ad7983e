"""The types of entities and their relations, inferred together in a belief network (Roth and Yih).

An entity is an author or an editor, or else a title or a container. A person and a work have one of
the `RELATIONS`, which depends on both their types.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product

import numpy as np

from ..extraction.tagging import facts as f
from ..plumbing.archives import Arrays
from . import winnow
from .hmms import normalised
from .lessons import Batch, Lessons
from .span_tagger import Span

TYPES = np.array([f.CATEGORY[name] for name in ("AUTHOR", "EDITOR", "TITLE", "CONTAINER")])
PERSON, WORK = int(TYPES[:2].sum()), int(TYPES[2:].sum())
RELATIONS = ("none", "wrote this title", "edited this container")
_BY_TYPES = np.array([[1, 0], [0, 2]])  # [a person's type, a work's type]
MAX_WORKS = 4  # of one reference, whose types are tried in every combination

Describe = Callable[[np.ndarray], np.ndarray]  # from starts and stops to features


def learn(lessons: Lessons, describe: Describe) -> Arrays:
    starts, stops, categories = lessons.units
    borders, types = np.array([starts, stops]), (categories[:, None] == TYPES).argmax(axis=1)
    is_work, features = types >= 2, describe(borders)
    persons, works = _pairs(lessons.tokens.owners[starts], is_work)
    relations = _BY_TYPES[types[persons], types[works] - 2]
    counts = np.zeros((2, 2, len(RELATIONS)))
    np.add.at(counts, (types[persons], types[works] - 2, relations), 1)
    of_pairs = _pair_features(features, persons, works)
    return {
        "types": winnow.train(features, types, len(TYPES), lessons.chance),
        "relations": winnow.train(of_pairs, relations, len(RELATIONS), lessons.chance),
        "relation-given-types": normalised(counts),
    }


def typed(
    learned: Arrays, batch: Batch, entities: Sequence[Span], describe: Describe, joint: bool
) -> Iterator[Span]:
    if not entities:
        return
    borders = np.array([own[:2] for own in entities]).T
    is_work, features = np.array([own.attribute == WORK for own in entities]), describe(borders)
    of_types = winnow.probabilities(learned["types"], features)
    beliefs = np.where(is_work[:, None], of_types[:, 2:], of_types[:, :2])
    types = beliefs.argmax(axis=1)
    if joint:
        owners = batch.tokens.owners[borders[0]]
        persons, works = _pairs(owners, is_work)
        pair_features = _pair_features(features, persons, works)
        of_pairs = winnow.probabilities(learned["relations"], pair_features)
        for _, group in groupby(range(len(persons)), lambda n: owners[persons[n]]):
            pairs = list(group)
            these, those = np.unique(persons[pairs]), np.unique(works[pairs])
            types[these], types[those], _ = jointly(
                beliefs[these],
                beliefs[those],
                of_pairs[pairs].reshape(len(these), len(those), -1),
                learned["relation-given-types"],
            )
    for entity, category in zip(entities, TYPES[types + 2 * is_work].tolist(), strict=True):
        yield entity._replace(attribute=category)


def jointly(
    persons: np.ndarray, works: np.ndarray, relations: np.ndarray, given_types: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The likeliest types of [persons] and [works], and relations of [persons, works].

    The first three arguments are what the classifiers believe of each. Once the works have types,
    the persons are independent of each other.
    """
    # [persons, works, the person's type, the work's type, relations]
    factors = np.log(relations[:, :, None, None] * given_types + 1e-30)
    each = np.arange(len(works))

    def by_person(of_works: tuple[int, ...]) -> np.ndarray:
        return np.log(persons + 1e-30) + factors[:, each, :, of_works].max(axis=-1).sum(axis=0)

    def score(of_works: tuple[int, ...]) -> float:
        return np.log(works[each, of_works] + 1e-30).sum() + by_person(of_works).max(axis=1).sum()

    of_works = max(product(range(2), repeat=len(works)), key=score)
    of_persons = by_person(of_works).argmax(axis=1)
    chosen = factors[np.arange(len(persons))[:, None], each, of_persons[:, None], of_works]
    return of_persons, np.array(of_works), chosen.argmax(axis=-1)


def _pairs(owners: np.ndarray, is_work: np.ndarray) -> np.ndarray:
    """[person and work, pairs]: each person with each work of the same reference."""
    pairs: list[tuple[int, int]] = []
    for _, group in groupby(range(len(owners)), owners.__getitem__):
        own = np.array(list(group))
        pairs += product(own[~is_work[own]], own[is_work[own]][:MAX_WORKS])
    return np.array(pairs, int).reshape(-1, 2).T


def _pair_features(features: np.ndarray, persons: np.ndarray, works: np.ndarray) -> np.ndarray:
    """Those of both, each with whether the person comes first, and how far apart they are."""
    both = np.hstack([features[persons], features[works]])
    apart = np.clip(works - persons, -4, 4)
    return np.column_stack([winnow.joined(both, (apart > 0)[:, None]), winnow.joined(apart)])
