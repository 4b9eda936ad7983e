"""What spaCy knows of us by name. Every `spacy.blank` imports this, so it imports nothing heavy."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model

Paths = str | list[str] | None


@Language.factory("reference_segmenter", default_config={"input": "auto"}, assigns=["doc.spans"])
def make_reference_segmenter(nlp: Language, name: str, input: str) -> Any:
    from .reference_segmenter import ReferenceSegmenter

    return ReferenceSegmenter(name, input=input)


@Language.factory("name_lexicon", assigns=["doc.spans"])
def make_name_lexicon(nlp: Language, name: str) -> Any:
    from .name_lexicon import NameLexicon

    return NameLexicon(name)


@Language.factory(
    "author_crf",
    default_config={
        "model": {"@architectures": "spacy_authx.CRF.v1"},
        "input": "auto",
        "n_best": 0,
        "min_confidence": 0.0,
    },
    default_score_weights={"authx_f": 1.0, "authx_p": 0.0, "authx_r": 0.0, "authx_per_type": None},
    assigns=["doc.ents", "doc.spans", "token.ent_iob", "token.ent_type"],
    retokenizes=True,
)
def make_author_crf(
    nlp: Language, name: str, model: Model, input: str, n_best: int, min_confidence: float
) -> Any:
    from .author_crf import AuthorCRF

    return AuthorCRF(
        nlp.vocab, model, name, input=input, n_best=n_best, min_confidence=min_confidence
    )


@registry.architectures("spacy_authx.CRF.v1")
def crf(order: int = 1, feature_orders: Sequence[int] = (0,), constrained: bool = True) -> Model:
    return _build("crf", order=order, feature_orders=feature_orders, constrained=constrained)


@registry.architectures("spacy_authx.HMM.v1")
def hmm(decoding: str = "viterbi") -> Model:
    return _build("hmm", decoding=decoding)


@registry.architectures("spacy_authx.MEMM.v1")
def memm() -> Model:
    return _build("memm")


@registry.architectures("spacy_authx.MaxEnt.v1")
def maxent() -> Model:
    return _build("maxent")


@registry.readers("spacy_authx.TrainingCorpus.v1")
def training_corpus(
    references: Paths = None, papers: Paths = None, labels: Paths = None
) -> Callable[[Language], Iterable[Example]]:
    from .corpora import TrainingCorpus

    return TrainingCorpus(_listed(references), _listed(papers), _listed(labels))


@registry.readers("spacy_authx.GoldCorpus.v1")
def gold_corpus(path: Paths = None) -> Callable[[Language], Iterable[Example]]:
    from .corpora import GoldCorpus

    return GoldCorpus(_listed(path))


def _build(architecture: str, **settings: Any) -> Model:
    from ..chain.relatives import ARCHITECTURES

    return ARCHITECTURES[architecture](**settings)


def _listed(paths: Paths) -> list[str]:
    return [paths] if isinstance(paths, str) and paths else list(paths or ())
