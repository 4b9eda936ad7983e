"""Batches of labelled references, and the gradient of the loss on them. Both encoders use these."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from scripts.encoders.varying import Varier
from spacy_authx.chain.lattice import Lattice
from spacy_authx.chain.sequences import mean_of_each
from spacy_authx.extraction.tagging.named_schemes import SCHEMES
from spacy_authx.records.labelled import LabelledText
from spacy_authx.records.reference import WORK_TYPES
from spacy_authx.training.token_facts import token_facts
from spacy_authx.words.tokens import Tokens

SCHEME = SCHEMES["flat"]
COLUMNS = [*(label.name for label in SCHEME.labels), *WORK_TYPES]
LONGEST = 600  # characters
# Labels that may be wrong are weighed by this power of the probability that the model gives them.
DISTRUST = 0.2
_PIECE = re.compile(r"[A-Z]?[a-z]{1,6}|\w{1,3}|\S")  # about one of BERT's


class Source(NamedTuple):
    texts: Sequence[LabelledText]
    share: float
    swaps: float = 0.0  # see `Varier`
    may_be_wrong: bool = False


class Lesson(NamedTuple):
    texts: list[str]
    offsets: np.ndarray
    labels: np.ndarray  # bool [tokens, labels]: those that are allowed
    types: np.ndarray  # bool [texts, types]
    may_be_wrong: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[LabelledText], may_be_wrong: Sequence[bool]) -> "Lesson":
        tokens = Tokens([text.text for text in texts])
        distinct, rows = np.unique(token_facts(tokens, texts)[0], return_inverse=True)
        types = [[not text.types or own in text.types for own in WORK_TYPES] for text in texts]
        labels = SCHEME.allowed(distinct)[rows]
        return cls(tokens.texts, tokens.offsets, labels, np.array(types), np.array(may_be_wrong))

    def lattice(self, scores: np.ndarray, transitions: np.ndarray) -> Lattice:
        legal = np.where(SCHEME.legal, transitions, -np.inf)
        own = np.ascontiguousarray(scores[:, : len(SCHEME)])
        return Lattice(own, legal, self.offsets, np.arange(len(SCHEME)))

    def gradients(
        self, scores: np.ndarray, transitions: np.ndarray
    ) -> tuple[float, np.ndarray, np.ndarray]:
        """The mean of -log P(labels) - log P(type), and its slopes along both arguments."""
        lattice, lengths = self.lattice(scores, transitions), np.diff(self.offsets)
        observed = lattice.restricted(self.labels)
        losses = lattice.log_totals - observed.log_totals
        possible = np.isfinite(losses)
        losses[~possible] = 0
        weights = possible * np.exp(-DISTRUST * self.may_be_wrong * losses) / len(losses)
        expected, seen = lattice.expectations(weights), observed.expectations(weights)

        by_type = mean_of_each(scores[:, len(SCHEME) :], self.offsets)
        of_allowed = np.where(self.types, by_type, -np.inf)
        losses += logsumexp(by_type, axis=1) - logsumexp(of_allowed, axis=1)
        d_types = softmax(by_type, axis=1) - softmax(of_allowed, axis=1)
        d_types *= (weights / np.maximum(lengths, 1))[:, None]
        d_scores = np.hstack([expected.scores - seen.scores, d_types.repeat(lengths, axis=0)])
        d_transitions = expected.transitions - seen.transitions
        return weights @ losses, d_scores.astype(np.float32), d_transitions.astype(np.float32)


@dataclass
class Course:
    """The lessons of a chapter follow from its number alone, so training can resume at any."""

    sources: list[Source]
    varier: Varier
    size: int  # references in a lesson
    length: int  # lessons in a chapter

    def chapter(self, number: int) -> list[Lesson]:
        chance, drawn = random.Random(number), []
        shares = [source.share for source in self.sources]
        while len(drawn) < self.size * self.length:
            [source] = chance.choices(self.sources, shares)
            text = chance.choice(source.texts)
            if len(text.text) <= LONGEST:
                drawn.append((self.varier(text, chance, source.swaps), source.may_be_wrong))
        # References of about one length need little padding.
        drawn.sort(key=lambda pair: len(_PIECE.findall(pair[0].text)))
        groups = [drawn[at : at + self.size] for at in range(0, len(drawn), self.size)]
        chance.shuffle(groups)
        return [Lesson.of(*zip(*group, strict=True)) for group in groups]

    def every_text(self) -> list[str]:
        return [text.text for source in self.sources for text in source.texts]


def rate_at(progress: float) -> float:
    """The share of the highest learning rate: it soon rises, and then falls to nothing."""
    return min(progress / 0.03 + 0.01, (1 - progress) / 0.8, 1.0)
