"""What spaCy knows of us by name. Every `spacy.blank` imports this, so it imports nothing heavy."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model

Paths = str | list[str] | None


@Language.factory(
    "reference_segmenter",
    default_config={
        "size": "default",
        "bert": None,
        "input": "auto",
        "spans_key": "references",
        "sections_key": "reference_sections",
    },
    assigns=["doc.spans"],
    retokenizes=True,
)
def make_reference_segmenter(
    nlp: Language,
    name: str,
    size: str,
    bert: str | None,
    input: str,
    spans_key: str,
    sections_key: str,
) -> Any:
    from .reference_segmenter import ReferenceSegmenter

    return ReferenceSegmenter(
        name, size=size, bert=bert, input=input, spans_key=spans_key, sections_key=sections_key
    )


@Language.factory(
    "name_lexicon",
    default_config={"spans_key": "name_matches"},
    assigns=["doc.spans"],
    retokenizes=True,
)
def make_name_lexicon(nlp: Language, name: str, spans_key: str) -> Any:
    from .name_lexicon import NameLexicon

    return NameLexicon(name, spans_key=spans_key)


@Language.factory(
    "author_crf",
    default_config={
        "model": {"@architectures": "spacy_authx.CRF.v1"},
        "size": "default",
        "bert": None,
        "input": "auto",
        "n_best": 0,
        "min_confidence": 0.0,
        "context": False,
        "spans_key": "reference_fields",
        "mentions_key": "citation_mentions",
        "references_key": "references",
        "scorer": {"@scorers": "spacy_authx.author_crf_scorer.v1"},
    },
    default_score_weights={"authx_f": 1.0, "authx_p": 0.0, "authx_r": 0.0, "authx_per_type": None},
    assigns=["doc.ents", "doc.spans", "token.ent_iob", "token.ent_type"],
    retokenizes=True,
)
def make_author_crf(
    nlp: Language,
    name: str,
    model: Model,
    size: str,
    bert: str | None,
    input: str,
    n_best: int,
    min_confidence: float,
    context: bool,
    spans_key: str,
    mentions_key: str,
    references_key: str,
    scorer: Callable | None,
) -> Any:
    from .author_crf import AuthorCRF

    return AuthorCRF(
        nlp.vocab,
        model,
        name,
        size=size,
        bert=bert,
        input=input,
        n_best=n_best,
        min_confidence=min_confidence,
        context=context,
        spans_key=spans_key,
        mentions_key=mentions_key,
        references_key=references_key,
        scorer=scorer,
    )


@registry.scorers("spacy_authx.author_crf_scorer.v1")
def make_scorer() -> Callable:
    return _score


def _score(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    # It brings the trainer's imports, which tagging does without.
    from .scorer import score_examples

    return score_examples(examples, **settings)


@registry.readers("spacy_authx.TrainingCorpus.v1")
def training_corpus(
    references: Paths = None, papers: Paths = None, labels: Paths = None
) -> Callable[[Language], Iterable[Example]]:
    from .corpus_readers import TrainingCorpus

    return TrainingCorpus(_listed(references), _listed(papers), _listed(labels))


@registry.readers("spacy_authx.GoldCorpus.v1")
def gold_corpus(path: Paths = None) -> Callable[[Language], Iterable[Example]]:
    from .corpus_readers import GoldCorpus

    return GoldCorpus(_listed(path))


def _listed(paths: Paths) -> list[str]:
    return [paths] if isinstance(paths, str) and paths else list(paths or ())
