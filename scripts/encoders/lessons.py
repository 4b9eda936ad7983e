"""Batches of labelled references or notes, and the gradient of the loss on them."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from spacy_authx.chain.lattice import Gradient, Lattice
from spacy_authx.chain.sequences import mean_of_each
from spacy_authx.extraction.segmenting import finder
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
    swaps: float = 0.0  # how often a text has parts replaced; see `Varier` and `NoteVarier`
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
        losses, weights, slopes = _likelihood(lattice, self.labels, self.may_be_wrong)

        by_type = mean_of_each(scores[:, len(SCHEME) :], self.offsets)
        of_allowed = np.where(self.types, by_type, -np.inf)
        losses += logsumexp(by_type, axis=1) - logsumexp(of_allowed, axis=1)
        d_types = softmax(by_type, axis=1) - softmax(of_allowed, axis=1)
        d_types *= (weights / np.maximum(lengths, 1))[:, None]
        d_scores = np.hstack([slopes.scores, d_types.repeat(lengths, axis=0)])
        return weights @ losses, d_scores.astype(np.float32), slopes.transitions.astype(np.float32)


class NoteLesson(NamedTuple):
    """Where the citations of some notes lie. Their marks are FULL, SHORT and OUTSIDE."""

    texts: list[str]
    offsets: np.ndarray
    labels: np.ndarray
    may_be_wrong: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[LabelledText], may_be_wrong: Sequence[bool]) -> "NoteLesson":
        tokens = Tokens([text.text for text in texts])
        labels = np.zeros((len(tokens), len(finder.LABELS)), bool)
        labels[:, finder.OUTSIDE] = True
        for text, origin in zip(texts, tokens.text_starts.tolist(), strict=False):
            for mark in text.marks:
                first = tokens.ends.searchsorted(origin + mark.start, "right")
                own = labels[first : tokens.starts.searchsorted(origin + mark.end)]
                own[:] = mark.label == "UNKNOWN"
                for name in set(mark.labels) & set(finder.LABELS):
                    own[1:, finder.LABELS.index(name)] = True
                    own[:1, finder.LABELS.index(name if name == "OUTSIDE" else f"B-{name}")] = True
        return cls(tokens.texts, tokens.offsets, labels, np.array(may_be_wrong))

    def gradients(
        self, scores: np.ndarray, transitions: np.ndarray
    ) -> tuple[float, np.ndarray, np.ndarray]:
        """As those of a `Lesson`. The transitions are the tagger's, and count for nothing here."""
        lattice = finder.lattice_of(scores, self.offsets)
        losses, weights, slopes = _likelihood(lattice, self.labels, self.may_be_wrong)
        return weights @ losses, slopes.scores.astype(np.float32), np.zeros_like(transitions)


def _likelihood(
    lattice: Lattice, labels: np.ndarray, may_be_wrong: np.ndarray
) -> tuple[np.ndarray, np.ndarray, Gradient]:
    """-log P(labels) of each text, the weight of each, and the slopes of the weighted sum."""
    observed = lattice.restricted(labels)
    losses = lattice.log_totals - observed.log_totals
    possible = np.isfinite(losses)
    losses[~possible] = 0
    weights = possible * np.exp(-DISTRUST * may_be_wrong * losses) / len(losses)
    expected, seen = lattice.expectations(weights), observed.expectations(weights)
    return losses, weights, Gradient(*map(np.subtract, expected, seen))


@dataclass
class Course:
    """A lesson is a batch, and a chapter is a run of lessons.

    A chapter follows from its number alone, so training can resume at any.
    """

    sources: list[Source]
    varier: Callable[[LabelledText, random.Random, float], LabelledText]
    size: int  # texts in a lesson
    length: int  # lessons in a chapter
    kind: type[Lesson] | type[NoteLesson] = Lesson
    longest: int = LONGEST

    def chapter(self, number: int) -> list[Lesson | NoteLesson]:
        chance, drawn = random.Random(number), []
        shares = [source.share for source in self.sources]
        while len(drawn) < self.size * self.length:
            [source] = chance.choices(self.sources, shares)
            text = chance.choice(source.texts)
            if len(text.text) <= self.longest:
                drawn.append((self.varier(text, chance, source.swaps), source.may_be_wrong))
        # References of about one length need little padding.
        drawn.sort(key=lambda pair: len(_PIECE.findall(pair[0].text)))
        groups = [drawn[at : at + self.size] for at in range(0, len(drawn), self.size)]
        chance.shuffle(groups)
        return [self.kind.of(*zip(*group, strict=True)) for group in groups]

    def every_text(self) -> list[str]:
        return [text.text for source in self.sources for text in source.texts]


def rate_at(progress: float) -> float:
    """The share of the highest learning rate: it soon rises, and then falls to nothing."""
    return min(progress / 0.03 + 0.01, (1 - progress) / 0.8, 1.0)
