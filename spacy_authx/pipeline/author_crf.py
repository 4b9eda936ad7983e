"""The component that tags names and fields, and its training."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..chain.layers import ChainModel
from ..errors import AuthxError
from ..extractor import Extractor
from ..labelled import ALL_LABELS
from ..records import Reference
from ..segmenting.citation import Citation
from ..segmenting.segmenter import Segmenter, checked
from ..tagging.tagger import LEXICON_FILE, TAGGER_FILE, Tagger
from .annotations import annotate
from .batching import doc_batches
from .extensions import register_extensions
from .papers import find_citations
from .stored import Stored

Prediction = tuple[list[Citation], list[Reference]]


class AuthorCRF(Stored, TrainablePipe):
    """Until it is trained or loaded, it uses the packaged model."""

    def __init__(
        self,
        vocab: Vocab,
        model: ChainModel,
        name: str = "author_crf",
        *,
        input: str = "auto",
        n_best: int = 0,
        min_confidence: float = 0.0,
    ) -> None:
        if n_best < 0 or not 0 <= min_confidence <= 1:
            raise AuthxError("n_best cannot be negative, and min_confidence runs from 0 to 1.")
        self.vocab, self.model, self.name = vocab, model, name
        self.cfg: dict[str, Any] = {
            "input": checked(input),
            "n_best": n_best,
            "min_confidence": min_confidence,
        }
        self._tagger: Tagger | None = None
        self._run: Any = None
        register_extensions()

    @property
    def tagger(self) -> Tagger:
        return self._tagger or Tagger.packaged()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted(ALL_LABELS)) if self.tagger.scheme.knows_roles else ("AUTHOR",)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in doc_batches(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
                yield from docs
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)

    def predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        extractor = Extractor(self.tagger, Segmenter.packaged(), **self.cfg)
        citations = find_citations(docs, extractor)
        return list(zip(citations, extractor.parse(citations), strict=True))

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        register_extensions()  # A new process, or an unpickled pipeline, has none yet.
        for doc, (citations, references) in zip(docs, predictions, strict=True):
            if citations:
                annotate(doc, citations, references)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        names: Any = None,
        base: str | None = None,
        recipe: dict[str, Any] | None = None,
    ) -> None:
        """Only plan the training, so that the model still works after a bare `nlp.initialize()`."""
        from .training_run import TrainingRun

        self._run = TrainingRun.plan(get_examples, nlp, names, base, recipe or {})

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Any = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Train on the whole corpus. Without `initialize`, adapt the current model."""
        from .training_run import TrainingRun

        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if examples := list(examples):
            self._run = self._run or TrainingRun(self.tagger.lexicon, base=self.tagger)
            if trained := self._run.train(examples, self.model):
                self._use(trained)
                losses[self.name] += trained.loss
        return losses

    def finish_update(self, sgd: Any) -> None:
        """L-BFGS has already taken its steps."""

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        from .gold import score_examples

        return score_examples(examples, self.tagger.scheme.knows_roles)

    def to_files(self) -> dict[str, bytes]:
        return self.tagger.to_files()

    def from_files(self, files: Mapping[str, bytes | Path]) -> None:
        self._use(Tagger.from_files(files[TAGGER_FILE], files[LEXICON_FILE]))

    def _use(self, tagger: Tagger) -> None:
        self._tagger, self.model = tagger, tagger.labeller.model

    def __reduce__(self) -> tuple:
        return _restored, (self.vocab, self.model, self.name, self.cfg, self._tagger)


def _restored(
    vocab: Vocab, model: ChainModel, name: str, settings: dict[str, Any], tagger: Tagger | None
) -> AuthorCRF:
    component = AuthorCRF(vocab, model, name, **settings)
    component._tagger = tagger
    return component
