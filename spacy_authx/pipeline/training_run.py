"""Training as spaCy asks for it, batch by batch, met by a trainer that needs the whole corpus."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example

from ..chain.layers import ChainModel
from ..errors import AuthxError
from ..extractor import Extractor
from ..knowledge.base import load_lexicon
from ..knowledge.lexicon import Lexicon
from ..tagging.tagger import Tagger
from ..training.recipe import Recipe, from_config
from ..training.trainer import train
from .corpora import corpus_of
from .name_lexicon import NameLexicon

_IN_BATCHES = (
    "author_crf trains with L-BFGS on the whole corpus at once, and was given it in batches. In "
    'the config, read [corpora.train] with "spacy_authx.TrainingCorpus.v1", which works with any '
    "batcher, and set max_epochs = 1. In Python, pass all examples to one call of nlp.update."
)


@dataclass
class TrainingRun:
    lexicon: Lexicon
    base: Tagger | None = None
    recipe: Recipe = field(default_factory=Recipe)
    n_examples: int = 0
    _trained_on: int | None = None

    @classmethod
    def plan(
        cls,
        get_examples: Callable[[], Iterable[Example]],
        nlp: Language | None,
        names: Any,
        base: str | None,
        recipe: dict[str, Any],
    ) -> "TrainingRun":
        settings = from_config(
            Recipe,
            {"seed": nlp.config.interpolate()["training"]["seed"] or 0, **recipe}
            if nlp
            else recipe,
        )
        beside = [
            pipe.lexicon
            for _, pipe in (nlp.pipeline if nlp else ())
            if isinstance(pipe, NameLexicon)
        ]
        lexicon = load_lexicon(names) if names else beside[0] if beside else Lexicon.packaged()
        tagger = Extractor.load(None if base == "packaged" else Path(base)).tagger if base else None
        return cls(lexicon, tagger, settings, sum(1 for _ in get_examples()))

    def train(self, examples: Sequence[Example], model: ChainModel) -> Tagger | None:
        """None if these are the examples of the last call, as in a second epoch."""
        fingerprint = sum(hash(example.reference.text) for example in examples)
        if fingerprint == self._trained_on:
            return None
        if len(examples) < self.n_examples or self._trained_on is not None:
            raise AuthxError(_IN_BATCHES)
        tagger = train(corpus_of(examples), self.lexicon, model, self.recipe, self.base)
        self._trained_on = fingerprint
        return tagger
