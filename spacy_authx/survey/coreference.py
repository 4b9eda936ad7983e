"""SIFT's model across sentences: does a short citation point to this earlier reference?

Naive Bayes weighs how the two agree. No labels tie citations to works, so it learns from short
forms of the labelled references, each set beside its own work and beside those most like it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..extraction.normalising.assembling import assemble_reference
from ..extraction.resolving.choosing import Fit, candidates_for
from ..extraction.resolving.short_citations import ShortCitation
from ..extraction.resolving.works import Works
from ..extraction.tagging import facts as f
from ..records.reference import Reference
from .hmms import normalised
from .lessons import Lessons
from .span_tagger import Span, stretches_of

N_FEATURES, N_VALUES = 4, 5
PAPER = 40  # references that stand together, as those of one paper do


def features_of(fit: Fit) -> list[int]:
    """Whose name it has, whether the year agrees, and how much of the rest is in title and text."""
    is_named = fit.has_its_first_name or (fit.is_in_note and not fit.short.words)
    shares = (1 + 3 * n // len(fit.rest) if fit.rest else 0 for n in (fit.in_title, fit.in_text))
    return [2 if is_named else bool(fit.names), bool(fit.short.years) + fit.has_its_year, *shares]


@dataclass
class NaiveBayes:
    counts: np.ndarray  # [does not point or does, features, values]

    def __call__(self, fit: Fit) -> float | None:
        """The log odds, if they are in favour. The works of a note that it names come first."""
        likelihoods = normalised(self.counts)[:, np.arange(N_FEATURES), features_of(fit)]
        priors = normalised(self.counts[:, 0].sum(axis=1))
        against, in_favour = np.log(priors * likelihoods.prod(axis=1))
        return in_favour - against + 100 * fit.is_in_note if in_favour > against else None


def learn(lessons: Lessons) -> np.ndarray:
    counts, references = np.zeros((2, N_FEATURES, N_VALUES)), _references(lessons)
    for first in range(0, len(references), PAPER):
        works = Works.of(references[first : first + PAPER])
        for meant in works.all:
            for short in map(ShortCitation, _short_forms(meant.reference)):
                for work in {meant, *candidates_for(short, works, set())}:
                    features = features_of(Fit(short, work, False, False))
                    counts[int(work is meant), np.arange(N_FEATURES), features] += 1
    return counts


def _references(lessons: Lessons) -> list[Reference]:
    spans = [Span(*unit, 1.0) for unit in zip(*lessons.units, strict=True)]
    spans += [Span(*own, f.GIVEN, 1.0) for own in zip(*lessons.spans(f.GIVEN), strict=True)]
    return list(map(assemble_reference, lessons.tokens.texts, stretches_of(lessons.tokens, spans)))


def _short_forms(reference: Reference) -> Iterator[str]:
    names = "/".join(name.family or "" for name in (reference.authors or reference.editors)[:2])
    title = " ".join((reference.title or "").split()[:3])
    if names:
        yield f"{names}, a.a.O., S. 5"
    if names and reference.year:
        yield f"{names} {reference.year}, S. 5"
    if title:
        yield f"{names}, {title}, S. 5"
