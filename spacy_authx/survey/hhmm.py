"""Hierarchical HMMs (Skounakis, Craven and Ray): a chain of phrases, each with a word model.

A phrase is a stretch between punctuation. Its state is its last label other than O. A word's state
is its label, and whether it is the last of its phrase. The two levels are laid out as one chain.
"""

import numpy as np
from thinc.model import Model

from ..chain.positions import Runs
from ..extraction.tagging.tagger import Tagger
from ..features.token_attributes import TokenAttributes
from . import hmms
from .lessons import FEW_FEATURES, MAIN_FIELDS, Lessons, Task
from .systems import Trainer, chain_system

TASK = Task(MAIN_FIELDS, FEW_FEATURES)


def build_hhmm() -> Model:
    return chain_system("hhmm", "spacy_authx.HHMM.v1", Trainer(TASK, teach))


def build_chhmm() -> Model:
    """The context variant: each word emits its trigram, whose features count as independent."""
    return chain_system("chhmm", "spacy_authx.CHHMM.v1", Trainer(TASK, teach_trigrams))


def teach_trigrams(lessons: Lessons, model: Model) -> Tagger:
    own = lessons.featurizer.templates.templates
    trigrams = [_shifted(template, shift) for template in own for shift in (-1, 0, 1)]
    return teach(lessons.with_templates(list(dict.fromkeys(trigrams))), model)


def _shifted(template: str, shift: int) -> str:
    terms = (term.partition("@") for term in template.split())
    return " ".join(f"{name}@{int(own or 0) + shift}" for name, _, own in terms)


def teach(lessons: Lessons, model: Model) -> Tagger:
    lessons = lessons.with_templates([*lessons.featurizer.templates.templates, "ends_phrase"])
    ends = TokenAttributes(lessons.tokens, lessons.featurizer.lexicon)["ends_phrase"] > 0
    phrases, background = Runs(np.roll(ends, 1)), len(lessons.scheme) - 1
    of_tokens = lessons.labels[phrases.latest(lessons.labels != background)[phrases.last]]
    pairs, words = np.unique([of_tokens, lessons.labels], axis=1, return_inverse=True)
    # State 2n is word state n within its phrase, and state 2n + 1 is the same at the end.
    states, (phrase_of, shown) = 2 * words.ravel() + ends, pairs.repeat(2, axis=1)
    is_last = np.arange(len(shown)) % 2 == 1

    *slots, of_ends = hmms.slots_of(lessons)
    counts = hmms.emitted_by(lessons, states, len(shown))
    weights = hmms.emissions(counts, slots, shown)
    # This makes the word model end exactly where the phrase does.
    for row in of_ends:
        weights[row] = np.where(is_last == counts[row, is_last].any(), 0, -np.inf)
    counts = hmms.steps_between(states, lessons.tokens.offsets, len(shown))
    steps = _two_levels(counts, phrase_of, is_last) * hmms.legal_between(lessons, shown)
    return hmms.chain_tagger(lessons, model, shown, weights, steps)


def _two_levels(counts: np.ndarray, phrase_of: np.ndarray, is_last: np.ndarray) -> np.ndarray:
    """Within a phrase, P(word | word). From its end, P(phrase | phrase) * P(first word | phrase).

    The start and end of a reference are a phrase of their own.
    """
    phrase_of, is_last = np.append(phrase_of, -1), np.append(is_last, True)
    member = (phrase_of[:, None] == np.unique(phrase_of)).astype(float)  # [states, phrases]
    leaving = counts * is_last[:, None]
    next_phrase = hmms.normalised(member.T @ leaving @ member)
    first_word = hmms.normalised(member.T * leaving.sum(axis=0), member.T)
    next_word = hmms.normalised(counts, member @ member.T)
    return np.where(is_last[:, None], member @ next_phrase @ first_word, next_word)
