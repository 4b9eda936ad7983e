"""What adapting needs beyond training: room in the base model, and the checks that guard it."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..chain.labeller import Labeller
from ..chain.layers import get_param
from ..extraction.parsing import parse
from ..extraction.tagging.named_schemes import SCHEMES
from ..extraction.tagging.schemes import Scheme
from ..extraction.tagging.tagger import Tagger
from ..features.featurizer import Featurizer, batches
from ..names.lexicon import Lexicon
from ..records.labelled import LabelledText
from ..records.reference import Reference
from .arrays import BATCH, choose_features
from .distant import MIN_MATCHES
from .recipe import Recipe
from .token_facts import marked_categories

# Some matches are wrong, such as a name in a title. Disputes below this share teach only those.
LEAST_DISPUTED = 0.05
MOST_PERSONS_LOST = 0.02
# An encoder has seen far more references than a model of features alone, and would never yield.
ENCODER_FIRMNESS = 0.1
NEW_LABELS_UNLIKELINESS = 3.0  # the first penalty on each transition with a new label


def widened(
    base: Tagger,
    labelled: Sequence[LabelledText],
    sample: list[str],
    lexicon: Lexicon,
    recipe: Recipe,
) -> Tagger:
    """A copy of the base that also knows the new names, and has room for what is new to it."""
    old, limit = base.featurizer, recipe.max_features // 4 + 1
    featurizer = Featurizer(old.templates.templates, base.lexicon.merged(lexicon), old.whole_words)
    features = choose_features(featurizer, sample, recipe.min_count, limit)
    if labelled:  # Whatever a user has labelled, if only once, must be learnable.
        own = choose_features(featurizer, [text.text for text in labelled], 1, limit)
        features = np.union1d(features, own)
    labeller = base.labeller.widened(features)
    if base.encoder:
        rows = base.encoder.index.find(labeller.index.keys)
        seen = np.where(rows >= 0, base.encoder.counts[rows] * ENCODER_FIRMNESS, 0)
        labeller.counts = np.maximum(labeller.counts, seen)
        return replace(base, featurizer=featurizer, labeller=labeller)
    scheme, labeller = _with_categories(base.scheme, labeller, marked_categories(labelled))
    return Tagger(scheme, featurizer, labeller)


def _with_categories(scheme: Scheme, labeller: Labeller, marked: int) -> tuple[Scheme, Labeller]:
    """Add labels for what the model could not find before, if it knows roles and is of order 1."""
    known = int(np.bitwise_or.reduce(scheme.facts[labeller.legal[:, :-1].any(axis=0)]))
    added = SCHEMES["flat"].only(marked & ~known).labels
    widths = {get_param(labeller.model, name).shape[1] for name in ("W", "T")}
    if not added or not scheme.knows_roles or widths != {len(scheme), len(scheme) + 1}:
        return scheme, labeller
    own = np.r_[: len(scheme), -1]
    # Each of its labels may follow a new one, whatever it remembers.
    wider = replace(scheme, labels=(*(replace(old, after="*") for old in scheme.labels), *added))
    legal = wider.legal.copy()
    legal[:, own] &= labeller.legal.any(axis=0)
    legal[np.ix_(own, own)] = labeller.legal
    return wider, labeller.with_labels(legal, NEW_LABELS_UNLIKELINESS)


def why_names_cannot_teach(disputed: np.ndarray, matched: np.ndarray) -> str | None:
    """None if they can. The arguments are what `DistantSupervision.defer_to_model` returns."""
    n_disputed, n_matched = disputed.sum(), matched.sum()
    if n_matched < MIN_MATCHES:
        return (
            f"Known names match in only {n_matched} of {len(matched)} references, and adapting "
            f"needs {MIN_MATCHES}. Add references, names of the people that they cite, or labels."
        )
    if n_disputed < max(MIN_MATCHES, LEAST_DISPUTED * n_matched):
        return (
            f"Known names match in {n_matched} references, and the model reads them otherwise in "
            f"only {n_disputed}, which is too few to learn from. To mend those, use `review`."
        )
    return None


def kept(base: Tagger, reason: str) -> Tagger:
    warnings.warn(f"The model stays as it was, and no reading changed. {reason}", stacklevel=2)
    return base


class Changes(NamedTuple):
    n_texts: int
    n_changed: int
    persons_before: int
    persons_after: int

    @classmethod
    def between(cls, base: Tagger, adapted: Tagger, texts: Sequence[str]) -> "Changes":
        totals = np.zeros(3, int)
        for batch in batches(texts, BATCH):
            before, after = (
                parse(replace(own, large=None), texts[batch]) for own in (base, adapted)
            )
            changed = sum(_reading(a) != _reading(b) for a, b in zip(before, after, strict=True))
            totals += changed, _count_persons(before), _count_persons(after)
        return cls(len(texts), *totals.tolist())

    @property
    def loses_persons(self) -> bool:
        return self.persons_after < (1 - MOST_PERSONS_LOST) * self.persons_before

    def __str__(self) -> str:
        return (
            f"the readings of {self.n_changed} of {self.n_texts} references changed, and they "
            f"have {self.persons_after} persons in place of {self.persons_before}."
        )


def _reading(reference: Reference) -> tuple:
    return reference.spans, [name.inverted() for name in reference.all_names()]


def _count_persons(references: list[Reference]) -> int:
    return sum(bool(name.family) for own in references for name in own.all_names())
