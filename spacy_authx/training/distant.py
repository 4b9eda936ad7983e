"""The terms of the loss that a list of names and unlabelled references give."""

from collections.abc import Sequence

from ..chain.objectives import Expectation, Term
from ..errors import AuthxError
from ..knowledge.constraints import Constraints
from ..tagging.tagger import Tagger
from .arrays import encode
from .recipe import Recipe

MIN_MATCHES = 20


def distant_terms(tagger: Tagger, texts: Sequence[str], recipe: Recipe, alone: bool) -> list[Term]:
    """`alone` says that there is nothing else to learn from."""
    classes = tagger.scheme.constrained
    constraints = Constraints(recipe.constraints, classes, tagger.lexicon)
    sequences = encode(tagger, texts, lambda tokens, _: constraints.add(tokens))
    if alone and constraints.n_matches < MIN_MATCHES:
        raise AuthxError(
            f"The names match only {constraints.n_matches} times in {len(texts)} references, and "
            f"training needs at least {MIN_MATCHES} matches. Add references, or names of the "
            "people that they cite."
        )
    rows, targets = constraints.targets()
    return [Expectation(sequences, rows, targets, classes.classify(tagger.scheme.facts), recipe.ge_weight)]
