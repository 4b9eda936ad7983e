"""BIEN (Peshkin and Pfeffer): a dynamic Bayesian network that remembers the last field.

Each token has two hidden variables. Its Tag emits the features, and depends on the Tag and the Last
Target before it. Its Last Target is the Tag's field or, in the background, stays as it was. Their
pairs are the states of a chain, so inference is exact.
"""

import numpy as np
from thinc.model import Model

from ..chain.positions import Runs
from ..extraction.tagging import facts as f
from ..extraction.tagging.tagger import Tagger
from . import hmms
from .lessons import FEW_FEATURES, MAIN_FIELDS, Lessons, Task
from .systems import Trainer, chain_system

TASK = Task((*MAIN_FIELDS, "VOLUME", "ISSUE", "PAGES", "PUBLISHER", "PLACE"), FEW_FEATURES)


def build_bien(remembers: bool = True) -> Model:
    """Unless it `remembers`, it has no Last Target, and is a plain HMM to compare with."""
    return chain_system("bien", "spacy_authx.BIEN.v1", Trainer(TASK, teach), remembers=remembers)


def teach(lessons: Lessons, model: Model) -> Tagger:
    fields, offsets = lessons.scheme.first_categories, lessons.tokens.offsets
    of_tokens = fields[lessons.labels]
    if model.attrs["settings"]["remembers"]:
        of_tokens = of_tokens[Runs.of_offsets(offsets).latest(of_tokens != f.OTHER)]
    pairs, states = np.unique([lessons.labels, of_tokens], axis=1, return_inverse=True)
    (tags, last_targets), states = pairs, states.ravel()

    legal = hmms.legal_between(lessons, tags)
    if model.attrs["settings"]["remembers"]:
        is_kept = np.append(last_targets, f.OTHER)[:, None] == last_targets
        legal[:, :-1] &= is_kept | (fields[tags] != f.OTHER)
    steps = hmms.normalised(hmms.steps_between(states, offsets, len(tags)), legal)
    counts = hmms.emitted_by(lessons, lessons.labels, len(lessons.scheme))
    weights = hmms.emissions(counts, hmms.slots_of(lessons), fields)
    return hmms.chain_tagger(lessons, model, tags, weights[:, tags], steps)
