"""Train a token tagger on labelled references, unlabelled ones, or both.

The loss is -log L + λ·ΣKL + ‖θ‖²/2σ². In adapting, the prior is centred on the base's weights.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..chain.fitting import Prior, feature_counts, fit
from ..chain.labeller import Labeller
from ..chain.layers import ChainModel
from ..chain.objectives import Term
from ..errors import AuthxError
from ..knowledge.lexicon import Lexicon
from ..labelled import PART_LABELS, LabelledText
from ..tagging import facts as f
from ..tagging.feature_sets import FEATURE_SETS
from ..tagging.features import Featurizer
from ..tagging.schemes import SCHEMES
from ..tagging.tagger import Tagger
from .arrays import choose_features
from .distant import DistantSupervision
from .gold import marked_kinds
from .recipe import Recipe
from .supervision import label_term

# Where something else teaches too, all constraints together weigh as much as this many references.
GE_REFERENCES = 500
MANY_LABELS, FEW_LABELS_WEIGHT = 1000, 20.0
# With labels, features are chosen on those and on this many unlabelled references.
UNLABELLED_SAMPLE = 3000


def train(
    corpus: Sequence[LabelledText],
    lexicon: Lexicon,
    model: ChainModel,
    recipe: Recipe,
    base: Tagger | None = None,
) -> Tagger:
    """The model only names the architecture. Neither it nor the base is changed."""
    labelled = [text for text in corpus if recipe.label_weight and (text.marks or text.complete)]
    unlabelled = [text.text for text in corpus if not (text.marks or text.complete)]
    unlabelled *= bool(recipe.ge_weight or recipe.match_weight)
    if not labelled and not unlabelled:
        raise AuthxError("There are no references to train on. Give references, papers or labels.")
    is_taught = bool(labelled or base)
    recipe = _settled(recipe, labelled, len(unlabelled), bool(base))
    stride = len(unlabelled) // UNLABELLED_SAMPLE + 1 if is_taught else 1
    sample = [text.text for text in labelled] + unlabelled[::stride]
    if base:
        tagger = _widened(base, sample, lexicon, recipe)
    else:
        tagger = _untrained(labelled, sample, lexicon, model, recipe)

    model = tagger.labeller.model
    variance = float(recipe.variance)
    prior = Prior.around(model, variance, tagger.labeller.counts) if base else Prior(variance)
    terms: list[Term] = (
        [label_term(tagger, labelled, float(recipe.label_weight))] if labelled else []
    )
    distant = DistantSupervision(tagger, unlabelled, recipe) if unlabelled else None
    if distant and not is_taught:
        distant.require_matches()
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
    return tagger


def _settled(
    recipe: Recipe, labelled: list[LabelledText], n_unlabelled: int, has_base: bool
) -> Recipe:
    """Make the choices that are left to "auto"."""
    firsts = {mark.labels[0] for text in labelled for mark in text.marks}
    has_fields = not firsts <= {"AUTHOR", "OTHER", "UNKNOWN", *PART_LABELS}
    # Constraints are noisy, and must not drown a base or many labels. A few only correct them.
    names_lead = (
        bool(n_unlabelled) and not has_base and not has_fields and len(labelled) < MANY_LABELS
    )
    choices: dict[str, Any] = {
        "scheme": "persons" if names_lead else "full" if has_fields else "any-persons",
        "features": "names" if names_lead else "full",
        "label_weight": FEW_LABELS_WEIGHT if names_lead else 1.0,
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
    marked = marked_kinds(labelled) | f.KIND["AUTHOR"] | f.OTHER
    scheme, templates = recipe.scheme, recipe.features
    if isinstance(templates, str):
        templates = FEATURE_SETS[templates]
    featurizer = Featurizer(templates, lexicon, recipe.whole_words)
    features = choose_features(featurizer, sample, recipe.min_count, recipe.max_features)
    # A field that nothing marks would be filled at random, so its labels are ruled out.
    learnable = np.append(SCHEMES[scheme].facts & (marked | f.REPEATED) > 0, True)
    return Tagger(
        scheme, featurizer, Labeller.untrained(model, SCHEMES[scheme].legal & learnable, features)
    )


def _widened(base: Tagger, sample: list[str], lexicon: Lexicon, recipe: Recipe) -> Tagger:
    """A copy of the base that also knows the new names, and has room for the new features."""
    old = base.featurizer
    featurizer = Featurizer(old.templates.templates, base.lexicon.merged(lexicon), old.whole_words)
    features = choose_features(featurizer, sample, recipe.min_count, recipe.max_features // 4 + 1)
    return Tagger(base.scheme_name, featurizer, base.labeller.widened(features))
