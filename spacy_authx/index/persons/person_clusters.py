"""From signatures to persons."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..matching.linkage import Graph, link
from ..matching.model import IndexModel
from ..matching.pairs import Pairs
from ..works.forms import Form
from .marks import AUTHORITY, NAME, first_names, marks_of
from .person_evidence import PersonEvidence
from .signatures import BODY, Signature, initial_in

# A weight is odds, and not their log: a work need resemble only some of a person's others.
UNIT = 1 << 12  # even odds
MAX_LOG_ODDS = 8
LEAD = 2  # An initial takes the name that is so much likelier than all its rivals.
CERTAIN = 1 << 40
THRESHOLDS = tuple(round(UNIT * np.exp(nats)) for nats in (4, 2, 1, 0))


def comparable(evidence: PersonEvidence, marks: np.ndarray) -> Pairs:
    """The candidate pairs whose given names do not rule each other out."""
    left, right = evidence.candidates()
    values, known = marks[:, :, NAME].T
    fit = (values[left] ^ values[right]) & known[left] & known[right] == 0
    # Two names on one work were kept apart for a reason.
    forms = evidence.arrays.facts["form"]
    fit &= forms[left] != forms[right]
    return left[fit], right[fit]


def weighed(
    signatures: Sequence[Signature], forms: Mapping[int, Form], marks: np.ndarray, model: IndexModel
) -> Graph:
    evidence = PersonEvidence(signatures, forms, model)
    left, right = comparable(evidence, marks)
    log_odds = model.judges["persons"].log_odds(evidence, left, right)
    odds = _among_rivals(np.exp(log_odds.clip(max=MAX_LOG_ODDS)), left, right, marks)
    weights = (UNIT * odds).astype(np.int64)
    authorities = marks[:, 0, AUTHORITY]
    is_body = np.array([initial_in(own.block) == BODY for own in signatures])
    have_one_id = (authorities[left] == authorities[right]) & (authorities[left] > 0)
    weights[is_body[left] | have_one_id] = CERTAIN
    return Graph(left, right, weights)


def _among_rivals(
    odds: np.ndarray, left: np.ndarray, right: np.ndarray, marks: np.ndarray
) -> np.ndarray:
    """An initial that fits Max as well as Marianne is neither's."""
    firsts = first_names(marks)
    mixed = np.flatnonzero((firsts[left] == 0) != (firsts[right] == 0))
    initials = np.where(firsts[left] == 0, left, right)[mixed].astype(np.int64)
    choices, of_pairs = np.unique(
        initials << 32 | (firsts[left] | firsts[right])[mixed], return_inverse=True
    )
    best = np.zeros(len(choices), np.int64)
    np.maximum.at(best, of_pairs, (UNIT * odds[mixed]).astype(np.int64))
    # The judge has weighed the many unlikely names of a block already.
    best[best < UNIT // 4] = 0
    rivals = np.bincount(choices >> 32, best)[initials] - best[of_pairs]
    odds[mixed] /= 1 + LEAD * rivals / UNIT
    return odds


def cluster_signatures(
    signatures: Sequence[Signature], forms: Mapping[int, Form], model: IndexModel
) -> np.ndarray:
    marks = marks_of(signatures)
    pins = [
        max(name.person if name.is_pinned else 0 for name in own.occurrences) for own in signatures
    ]
    return link(weighed(signatures, forms, marks, model), THRESHOLDS, np.array(pins), marks)
