"""SIFT (Miller and others): one generative tree for structure, entities and relations.

    REFERENCE -> WROTE O EDITED O       WROTE -> AUTHOR AUTHOR YEAR TITLE
    AUTHOR -> B-family given            EDITED -> EDITOR O CONTAINER

A child depends on its parent and on the child before it, and a token's features depend on its tag.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from thinc.model import Model

from ..extraction.resolving.choosing import Judge
from ..extraction.tagging import facts as f
from ..plumbing.archives import Arrays
from . import chart, coreference, hmms
from .lessons import FEW_FEATURES, MAIN_FIELDS, Batch, Lessons, Task
from .span_tagger import Span, SpanTagger
from .systems import require_at_least, span_system

TASK = Task(MAIN_FIELDS, FEW_FEATURES)
MAX_TOKENS = 120  # A longer text is parsed in pieces, since the time grows with the cube.
ENTITIES = [f.CATEGORY[name] for name in MAIN_FIELDS]
# "Wrote" and "edited", by what they relate.
RELATIONS = [f.from_names(["AUTHOR", "TITLE"]), f.from_names(["EDITOR", "CONTAINER"])]


class Tree(NamedTuple):
    symbol: int  # The tags come first, then entities, relations and the root.
    children: Sequence["Tree"] = ()
    category: int = 0


class SiftTagger(SpanTagger):
    @cached_property
    def judge(self) -> Judge:
        return coreference.NaiveBayes(self.labeller.model.attrs["learned"]["coreference"])


def build_sift(beam: float = 15.0) -> Model:
    """An item is pruned if its log probability is `beam` below the best for the same tokens."""
    require_at_least(1, "beam", beam)
    return span_system("sift", "spacy_authx.SIFT.v1", TASK, learn, find, SiftTagger, beam=beam)


def learn(lessons: Lessons, beam: float) -> Arrays:
    n_tags = len(lessons.scheme)
    edge = n_tags + len(ENTITIES) + len(RELATIONS)  # As a child, the root's number is "none".
    counts = np.zeros((edge + 1,) * 3)  # [parent, the child before, child]
    for tree in trees_of(lessons):
        _count(tree, counts)
    emitted = hmms.emitted_by(lessons, lessons.labels, n_tags)
    weights = np.zeros(emitted.shape)
    for rows in filter(len, hmms.slots_of(lessons)):
        anywhere = witten_bell(emitted[rows].sum(axis=1), 1 / len(rows))
        weights[rows] = np.log(witten_bell(emitted[rows].T, anywhere)).T
    return {
        **_grammar(counts)._asdict(),
        "tags": weights.astype(np.float32),
        "is-given": lessons.given_labels,
        "coreference": coreference.learn(lessons),
    }


def find(learned: Arrays, batch: Batch, beam: float) -> list[Span]:
    """Each span has the probability of its whole tree."""
    grammar = chart.Grammar(*(learned[name] for name in chart.Grammar._fields))
    scores = learned["tags"][batch.rows].sum(axis=1)
    attributes = [*np.where(learned["is-given"], f.GIVEN, 0), *ENTITIES, *[0] * len(RELATIONS), 0]
    spans = []
    for first, last in pairwise(batch.tokens.offsets.tolist()):
        for at in range(first, last, MAX_TOKENS):
            nodes, probability = chart.parse(grammar, scores[at : min(at + MAX_TOKENS, last)], beam)
            spans += [Span(at + a, at + b, attributes[own], probability) for own, a, b in nodes]
    return [span for span in spans if span.attribute]


def witten_bell(counts: np.ndarray, lower: np.ndarray | float) -> np.ndarray:
    """Each row leans on the `lower` distribution as much as it has seen distinct outcomes."""
    distinct = np.maximum((counts > 0).sum(axis=-1, keepdims=True), 1)
    return (counts + distinct * lower) / (counts.sum(axis=-1, keepdims=True) + distinct)


def trees_of(lessons: Lessons) -> Iterator[Tree]:
    n_tags, leaves = len(lessons.scheme), [Tree(tag) for tag in lessons.labels.tolist()]
    units = {start: (stop, category) for start, stop, category in zip(*lessons.units, strict=True)}
    for at, last in pairwise(lessons.tokens.offsets.tolist()):
        nodes = []
        while at < last:
            stop, category = units.get(at, (at + 1, 0))
            if category:
                nodes.append(Tree(n_tags + ENTITIES.index(category), leaves[at:stop], category))
            else:
                nodes.append(leaves[at])
            at = stop
        for symbol, relation in enumerate(RELATIONS, n_tags + len(ENTITIES)):
            nodes = _related(nodes, symbol, relation)
        yield Tree(n_tags + len(ENTITIES) + len(RELATIONS), nodes)


def _related(nodes: list[Tree], symbol: int, relation: int) -> list[Tree]:
    """One node from the first to the last of a relation's entities, if both kinds are there."""
    places = [n for n, node in enumerate(nodes) if node.category & relation]
    if len({nodes[n].category for n in places}) < 2:
        return nodes
    first, stop = places[0], places[-1] + 1
    return [*nodes[:first], Tree(symbol, nodes[first:stop]), *nodes[stop:]]


def _count(tree: Tree, counts: np.ndarray) -> None:
    for before, child in pairwise([-1, *(own.symbol for own in tree.children), -1]):
        counts[tree.symbol, before, child] += 1
    for own in tree.children:
        if own.children:
            _count(own, counts)


def _grammar(counts: np.ndarray) -> chart.Grammar:
    """P(child | parent, the child before) backs off to P(child | parent)."""
    by_parent = counts.sum(axis=1, keepdims=True)
    lower = by_parent / np.maximum(by_parent.sum(axis=2, keepdims=True), 1)
    with np.errstate(divide="ignore"):
        rules = np.log(witten_bell(counts, lower))
    parents, children = np.nonzero(by_parent[:, 0, :-1])
    following = rules[parents[:, None], children[:, None], children]
    following[parents[:, None] != parents] = -np.inf
    opening, closing = rules[parents, -1, children], rules[parents, children, -1]
    return chart.Grammar(parents, children, opening, following, closing)
