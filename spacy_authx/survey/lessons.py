"""What every system here learns from: references in which each token has one label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict

from ..errors import AuthxError
from ..extraction.tagging import facts as f
from ..extraction.tagging.decoding import Units
from ..extraction.tagging.named_schemes import SCHEMES
from ..extraction.tagging.schemes import Scheme
from ..extraction.tagging.tagger import Tagger
from ..features.feature_sets import FEATURE_SETS
from ..features.featurizer import Featurizer
from ..names.lexicon import Lexicon
from ..plumbing.hashing import HashIndex
from ..records.labelled import LabelledText
from ..training.arrays import choose_features
from ..training.recipe import Recipe
from ..training.supervision import label_term, report_dropped
from ..words.tokens import Tokens

ROLES = ("AUTHOR", "EDITOR")
MAIN_FIELDS = (*ROLES, "YEAR", "TITLE", "CONTAINER")
# A generative model takes its features to be independent, so it has few.
FEW_FEATURES = ("word", "kind after", "before", "leaning", "passed")
_SETTINGS = ("features", "min_count", "max_features", "seed")


class Task(NamedTuple):
    attributes: Sequence[str]  # what a system finds
    features: Sequence[str]  # its templates, unless the recipe has others


class Batch(NamedTuple):
    tokens: Tokens
    rows: np.ndarray  # [tokens, templates]: the number of each feature, or 0 for an unknown one

    @classmethod
    def of(cls, texts: Sequence[str], featurizer: Featurizer, index: HashIndex) -> "Batch":
        tokens, hashes = featurizer(texts)
        return cls(tokens, index.find(hashes).clip(0))


@dataclass
class Lessons:
    scheme: Scheme
    recipe: Recipe
    featurizer: Featurizer
    index: HashIndex
    tokens: Tokens
    rows: np.ndarray  # as in a Batch
    labels: np.ndarray  # [tokens], of the scheme

    @classmethod
    def of(
        cls, corpus: Sequence[LabelledText], lexicon: Lexicon, recipe: Recipe, task: Task
    ) -> "Lessons":
        _require_known_settings(recipe)
        scheme = _scheme_of(task.attributes)
        texts, labels = _completed(corpus, scheme)
        named = task.features if recipe.features == "auto" else recipe.features
        featurizer = Featurizer(FEATURE_SETS[named] if isinstance(named, str) else named, lexicon)
        return cls(scheme, recipe, *_featurized(texts, featurizer, recipe), labels)

    def with_templates(self, templates: Sequence[str]) -> "Lessons":
        featurizer = Featurizer(templates, self.featurizer.lexicon)
        featurized = _featurized(self.tokens.texts, featurizer, self.recipe)
        return Lessons(self.scheme, self.recipe, *featurized, self.labels)

    def only(self, numbers: np.ndarray) -> "Lessons":
        """Of these references, with the same features."""
        kept = np.isin(self.tokens.owners, numbers)
        tokens = Tokens([self.tokens.texts[n] for n in np.sort(numbers)])
        return replace(self, tokens=tokens, rows=self.rows[kept], labels=self.labels[kept])

    @cached_property
    def chance(self) -> np.random.Generator:
        return np.random.default_rng(self.recipe.seed)

    @cached_property
    def units(self) -> Units:
        return Units.of(self.tokens, self.scheme, self.labels)

    @cached_property
    def given_labels(self) -> np.ndarray:
        """For each label of the scheme, whether it is that of a given name."""
        return self.scheme.facts & f.ANY_PART == f.GIVEN

    def spans(self, facts: int) -> tuple[np.ndarray, np.ndarray]:
        """The starts and stops of what has one of these categories, or of the GIVEN names."""
        starts, stops, categories = self.units
        if facts != f.GIVEN:
            return starts[categories & facts > 0], stops[categories & facts > 0]
        is_given = self.given_labels[self.labels]
        goes_on = np.append(False, is_given[:-1] & is_given[1:])
        goes_on[starts] = False
        is_first, is_last = is_given & ~goes_on, is_given & ~np.roll(goes_on, -1)
        return np.flatnonzero(is_first), np.flatnonzero(is_last) + 1


def _featurized(
    texts: Sequence[str], featurizer: Featurizer, recipe: Recipe
) -> tuple[Featurizer, HashIndex, Tokens, np.ndarray]:
    features = choose_features(featurizer, texts, recipe.min_count, recipe.max_features)
    index = HashIndex(np.union1d(np.zeros(1, np.uint64), features))
    return featurizer, index, *Batch.of(texts, featurizer, index)


def _require_known_settings(recipe: Recipe) -> None:
    for name, value in asdict(recipe).items():
        if name not in _SETTINGS and value != getattr(Recipe(), name):
            raise AuthxError(f"This model takes no {name}. Its recipe has {', '.join(_SETTINGS)}.")


def _scheme_of(attributes: Sequence[str]) -> Scheme:
    """A person's words are a family name or a given name. The last label is O."""
    labels = SCHEMES["flat"].only(f.from_names([*attributes, "OTHER"])).labels
    return Scheme(tuple(own for own in labels if not own.facts & (f.SUFFIX | f.DEGREE)))


def _completed(corpus: Sequence[LabelledText], scheme: Scheme) -> tuple[list[str], np.ndarray]:
    """The packaged model settles what the labels leave open, such as if an editor is a body."""
    marked = [text for text in corpus if "AUTHOR" in text.complete]
    if not any(mark.label == "AUTHOR" for text in marked for mark in text.marks):
        raise AuthxError("This model learns from labels alone. Give labels that mark authors.")
    unmarked = [text.text for text in corpus if "AUTHOR" not in text.complete]
    report_dropped(unmarked, "references whose authors are not labelled, or not soundly")
    lacking = {*f.CATEGORY, "CORPORATE"} - set(f.names_of(scheme.categories))
    unknown = [t.text[m.start : m.end] for t in marked for m in t.marks if m.label in lacking]
    report_dropped(unknown, "gold spans of a kind that this model does not find")

    packaged, texts, labels = Tagger.packaged(), [], []
    term, facts = label_term(packaged, marked, 1.0), packaged.scheme.facts
    ours = scheme.classify(np.where(facts & (f.SUFFIX | f.DEGREE), facts | f.FAMILY, facts))
    for window in term.sequences.windows(4096):
        lattice = packaged.labeller.model.predict(term.sequences[window])
        allowed, weights = term.observe(lattice, window)
        paths = np.split(ours[allowed.best_labels()], allowed.offsets[1:-1])
        for text, path, weight in zip(marked[window.sequences], paths, weights, strict=True):
            if weight and len(path):
                texts.append(text.text)
                labels.append(path)
    if not texts:
        raise AuthxError("No reference has labels that this model can express.")
    return texts, np.concatenate(labels)
