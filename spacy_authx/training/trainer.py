"""Train a token tagger on labelled references, unlabelled ones, or both.

The loss is -log L + λ·ΣKL + ‖θ‖²/2σ².
"""

from collections.abc import Sequence

import numpy as np

from ..chain.fitting import fit
from ..chain.labeller import Labeller
from ..chain.layers import ChainModel
from ..chain.objectives import Term
from ..errors import AuthxError
from ..knowledge.lexicon import Lexicon
from ..labelled import LabelledText
from ..tagging import facts as f
from ..tagging.feature_sets import FEATURE_SETS
from ..tagging.features import Featurizer
from ..tagging.schemes import SCHEMES, Scheme
from ..tagging.tagger import Tagger
from .arrays import choose_features
from .distant import distant_terms
from .gold import marked_kinds
from .recipe import Recipe
from .supervision import label_term


def train(
    corpus: Sequence[LabelledText], lexicon: Lexicon, model: ChainModel, recipe: Recipe
) -> Tagger:
    """Train from scratch. The model only names the architecture, and is left as it is."""
    labelled, unlabelled = divide(corpus, recipe)
    tagger = _untrained(labelled, unlabelled, lexicon, model, recipe)
    terms: list[Term] = []
    if labelled:
        terms.append(label_term(tagger, labelled, recipe.label_weight))
    if unlabelled:
        terms += distant_terms(tagger, unlabelled, recipe, alone=not labelled)
    fit(
        tagger.labeller.model,
        terms,
        variance=recipe.variance,
        max_steps=recipe.max_steps,
        tolerance=recipe.tolerance,
    )
    tagger.labeller.round_weights()
    return tagger


def divide(corpus: Sequence[LabelledText], recipe: Recipe) -> tuple[list[LabelledText], list[str]]:
    """The labelled references and the unlabelled texts, where the recipe has a use for them."""
    labelled = [text for text in corpus if recipe.label_weight and (text.marks or text.complete)]
    unlabelled = [t.text for t in corpus if recipe.ge_weight and not (t.marks or t.complete)]
    if not labelled and not unlabelled:
        raise AuthxError("There are no references to train on. Give references, papers or labels.")
    return labelled, unlabelled


def _untrained(
    labelled: list[LabelledText],
    unlabelled: list[str],
    lexicon: Lexicon,
    model: ChainModel,
    recipe: Recipe,
) -> Tagger:
    marked = marked_kinds(labelled) | f.KIND["AUTHOR"] | f.OTHER
    scheme, templates = recipe.scheme, recipe.features
    if scheme == "auto":
        scheme = "full" if marked & ~(f.KIND["AUTHOR"] | f.OTHER) else "BIO"
    if templates == "auto":
        templates = "full" if labelled else "names"
    if isinstance(templates, str):
        templates = FEATURE_SETS[templates]
    featurizer = Featurizer(templates, lexicon, recipe.whole_words)
    # Labels teach far more of a rare feature than matches do.
    texts = [text.text for text in labelled] + unlabelled[:: len(unlabelled) // 5000 + 1 if labelled else 1]
    features = choose_features(featurizer, texts, recipe.min_count, recipe.max_features)
    legal = _learnable_steps(SCHEMES[scheme], marked | f.REPEATED)
    return Tagger(scheme, featurizer, Labeller.untrained(model, legal, features))


def _learnable_steps(scheme: Scheme, kinds: int) -> np.ndarray:
    """A field that nothing marks would be filled at random, so its labels are ruled out."""
    return scheme.legal & np.append(scheme.facts & kinds > 0, True)
