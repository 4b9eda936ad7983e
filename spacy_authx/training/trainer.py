"""Train a token tagger on labelled references, unlabelled ones, or both.

The loss is -log L + λ·ΣKL + ‖θ‖²/2σ². In adapting, the prior is centred on the base's weights.
"""

import sys
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from msgspec.structs import replace

from ..chain.architectures import attrs_of
from ..chain.fitting import Prior, feature_counts, fit
from ..chain.labeller import Labeller
from ..chain.layers import ChainModel
from ..chain.objectives import Term
from ..errors import AuthxError
from ..extraction.tagging import facts as f
from ..extraction.tagging.named_schemes import SCHEMES
from ..extraction.tagging.tagger import Tagger
from ..features.feature_sets import FEATURE_SETS
from ..features.featurizer import Featurizer
from ..names.lexicon import Lexicon
from ..records.labelled import LabelledText
from ..records.labels import PART_LABELS
from .adapting import Changes, kept, why_names_cannot_teach, widened
from .arrays import choose_features
from .distant import DistantSupervision
from .recipe import Recipe
from .supervision import first_lesson, label_term
from .token_facts import marked_categories

# Where something else teaches too, all constraints together weigh as much as this many references.
GE_REFERENCES = 500
MANY_LABELS = 1000  # labelled references. With so many, the names no longer lead.
FEW_LABELS_WEIGHT = 20.0  # of labels that must overrule the names or a base
# With labels, features are chosen on those and on this many unlabelled references.
UNLABELLED_SAMPLE = 3000
FIRST_LESSON_STEPS = 15
LONGEST_SECTION = 300  # references. One file of a whole collection is cut into such.


class _Teacher(Enum):
    """What a model mainly learns from."""

    NAMES = auto()
    NAMES_AND_FEW_LABELS = auto()  # The labels only correct the names' constraints.
    LABELS = auto()  # Constraints are noisy, and must not drown these.
    BASE = auto()  # Constraints must not drown it either, and labels need weight to overrule it.


def train(
    corpus: Sequence[LabelledText],
    lexicon: Lexicon,
    model: ChainModel,
    recipe: Recipe,
    base: Tagger | None = None,
) -> Tagger:
    """The model only names the architecture. Neither it nor the base is changed."""
    if base:
        require_adaptable(base, model)
    if own_trainer := attrs_of(model).get("train"):  # as the systems of `survey` have
        return own_trainer(corpus, lexicon, model, recipe)
    labelled = [text for text in corpus if recipe.label_weight and text.is_labelled]
    uses_names = recipe.ge_weight or recipe.match_weight
    unlabelled = _unlabelled_sequences(corpus, recipe) if uses_names else []
    if not labelled and not unlabelled:
        raise AuthxError("There are no references to train on. Give references, papers or labels.")
    teacher = _teacher(labelled, unlabelled, base)
    recipe = _settled(recipe, teacher, _has_fields(labelled), len(unlabelled))
    stride = 1 if teacher is _Teacher.NAMES else len(unlabelled) // UNLABELLED_SAMPLE + 1
    sample = [text.text for text in labelled] + unlabelled[::stride]
    if base:
        return _adapted(base, labelled, unlabelled, sample, lexicon, recipe)
    tagger = _untrained(labelled, sample, lexicon, model, recipe)
    prior = Prior(float(recipe.variance))
    if lesson := first_lesson(labelled):
        term = label_term(tagger, lesson, float(recipe.label_weight))
        fit(tagger.labeller.model, [term], prior, max_steps=FIRST_LESSON_STEPS, title="Preparing")
    distant = DistantSupervision(tagger, unlabelled, recipe) if unlabelled else None
    if distant and teacher is _Teacher.NAMES:
        distant.require_matches()
    _fit(tagger, labelled, distant, prior, recipe)
    return tagger


def require_adaptable(base: Tagger, model: ChainModel) -> None:
    for own in (base.labeller.model, model):
        if "train" in attrs_of(own):
            raise AuthxError(f"The model {own.name} cannot be adapted. Train it without a base.")


def _unlabelled_sequences(corpus: Sequence[LabelledText], recipe: Recipe) -> list[str]:
    texts = (text for text in corpus if not text.is_labelled)
    if recipe.sequence == "reference":
        return [text.text for text in texts]
    sections: list[list[str]] = []
    for text in texts:
        if not (text.continues and sections and len(sections[-1]) < LONGEST_SECTION):
            sections.append([])
        sections[-1].append(text.text)
    return [" ".join(section) for section in sections]


def _adapted(
    base: Tagger,
    labelled: list[LabelledText],
    unlabelled: list[str],
    sample: list[str],
    lexicon: Lexicon,
    recipe: Recipe,
) -> Tagger:
    """The base itself, unless there is something to learn and learning it does no harm."""
    tagger = widened(base, labelled, sample, lexicon, recipe)
    distant = DistantSupervision(tagger, unlabelled, recipe) if unlabelled else None
    if distant:
        disputed, matched = distant.defer_to_model()
        if reason := why_names_cannot_teach(disputed, matched):
            if not labelled:
                return kept(base, reason)
            distant = None
    prior = Prior.around(tagger.labeller.model, float(recipe.variance), tagger.labeller.counts)
    _fit(tagger, labelled, distant, prior, recipe)
    changes = Changes.between(base, tagger, [text.text for text in labelled] + unlabelled)
    if not labelled and changes.loses_persons:
        return kept(base, f"Adapting to the names would lose persons: {changes}")
    print(f"Adapted: {changes}", file=sys.stderr)
    return tagger


def _fit(
    tagger: Tagger,
    labelled: list[LabelledText],
    distant: DistantSupervision | None,
    prior: Prior,
    recipe: Recipe,
) -> None:
    model, weight = tagger.labeller.model, float(recipe.label_weight)
    terms: list[Term] = [label_term(tagger, labelled, weight)] if labelled else []
    for rounds_done in range(1 + recipe.self_training if distant else 1):
        if distant and rounds_done:
            distant.believe_model()
        all_terms = terms + (distant.terms() if distant else [])
        tagger.loss = fit(
            model,
            all_terms,
            prior,
            max_steps=recipe.max_steps // 3 + 1 if rounds_done else recipe.max_steps,
            tolerance=recipe.tolerance,
            title="Self-training" if rounds_done else "Training",
        )
    tagger.labeller.counts += feature_counts(model, all_terms)
    tagger.labeller.round_weights()


def _teacher(labelled: list[LabelledText], unlabelled: list[str], base: Tagger | None) -> _Teacher:
    if base:
        return _Teacher.BASE
    if not unlabelled or len(labelled) >= MANY_LABELS or _has_fields(labelled):
        return _Teacher.LABELS
    return _Teacher.NAMES_AND_FEW_LABELS if labelled else _Teacher.NAMES


def _has_fields(labelled: list[LabelledText]) -> bool:
    """Whether anything but authors is marked: editors and bodies count too."""
    firsts = {mark.labels[0] for text in labelled for mark in text.marks}
    return not firsts <= {"AUTHOR", "OTHER", "UNKNOWN", *PART_LABELS}


def _settled(recipe: Recipe, teacher: _Teacher, has_fields: bool, n_unlabelled: int) -> Recipe:
    """Make the choices that are left to "auto"."""
    names_lead = teacher in (_Teacher.NAMES, _Teacher.NAMES_AND_FEW_LABELS)
    choices: dict[str, Any] = {
        "scheme": "persons" if names_lead else "full" if has_fields else "any-persons",
        "features": "names" if names_lead else "full",
        "label_weight": 1.0 if teacher is _Teacher.LABELS else FEW_LABELS_WEIGHT,
        "ge_weight": 1.0 if names_lead else min(GE_REFERENCES / max(n_unlabelled, 1), 0.2),
        "variance": 0.1 if names_lead else 1.0,
    }
    return replace(
        recipe,
        **{name: value for name, value in choices.items() if getattr(recipe, name) == "auto"},
    )


def _untrained(
    labelled: list[LabelledText],
    sample: list[str],
    lexicon: Lexicon,
    model: ChainModel,
    recipe: Recipe,
) -> Tagger:
    # A field that nothing marks would be filled at random, so it gets no labels.
    always = f.from_names(["AUTHOR", "OTHER", "REPEATED_AUTHOR", "REPEATED_EDITOR"])
    scheme = SCHEMES[recipe.scheme].only(marked_categories(labelled) | always)
    templates = recipe.features
    if isinstance(templates, str):
        templates = FEATURE_SETS[templates]
    featurizer = Featurizer(templates, lexicon, recipe.whole_words)
    features = choose_features(featurizer, sample, recipe.min_count, recipe.max_features)
    return Tagger(scheme, featurizer, Labeller.untrained(model, scheme.legal, features))
