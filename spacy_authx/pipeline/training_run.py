"""Joins spaCy's training loop, which gives batches, to a trainer that needs the whole corpus."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy.language import Language
from spacy.training import Example

from ..chain.layers import ChainModel
from ..errors import AuthxError
from ..extraction.extractor import Extractor
from ..extraction.model_files import choose_model
from ..extraction.tagging.tagger import Tagger
from ..names.knowledge_base import load_lexicon
from ..names.lexicon import Lexicon
from ..training.recipe import Recipe
from ..training.trainer import train
from .corpus_readers import carried_corpus, texts_of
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
    _trained_on: Counter[int] | None = None

    @classmethod
    def plan(
        cls,
        get_examples: Callable[[], Iterable[Example]],
        nlp: Language | None,
        names: Any,
        base: str | None,
        recipe: dict[str, Any],
    ) -> "TrainingRun":
        seed = nlp.config.interpolate()["training"]["seed"] if nlp else None
        settings = Recipe.from_config({"seed": seed or 0, **recipe})
        model = None if base == "packaged" else choose_model(base)
        tagger = Extractor.load(model).tagger if base else None
        return cls(_lexicon(names, nlp), tagger, settings, _count(get_examples()))

    def train(
        self, examples: Sequence[Example], model: ChainModel, spans_key: str, references_key: str
    ) -> Tagger | None:
        """None if these examples hold what those of the last call did, as in a second epoch."""
        content = Counter(hash(eg.reference.text) for eg in examples if not carried_corpus(eg))
        content.update({id(corpus) for corpus in filter(None, map(carried_corpus, examples))})
        if content == self._trained_on:
            return None
        if len(examples) < self.n_examples or self._trained_on is not None:
            raise AuthxError(_IN_BATCHES)
        texts = texts_of(examples, spans_key, references_key)
        tagger = train(texts, self.lexicon, model, self.recipe, self.base)
        self._trained_on = content
        return tagger


def _lexicon(names: Any, nlp: Language | None) -> Lexicon:
    """The given names, or else those of a name_lexicon in the pipeline, or else the packaged."""
    if names:
        return load_lexicon(names)
    for _, component in nlp.pipeline if nlp else ():
        if isinstance(component, NameLexicon):
            return component.lexicon
    return Lexicon.packaged()


def _count(examples: Iterable[Example]) -> int:
    """How many an update must have to hold the whole corpus."""
    count = 0
    for count, example in enumerate(examples, 1):
        if carried_corpus(example):
            return count
    return count
