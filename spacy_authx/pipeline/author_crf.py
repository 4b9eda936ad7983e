"""The component that tags names and fields."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..chain import architectures
from ..chain.layers import ChainModel
from ..errors import AuthxError
from ..extraction.extractor import Extractor
from ..extraction.resolving.resolver import Extraction
from ..extraction.segmenting.segmenter import Segmenter, checked
from ..extraction.tagging.tagger import Tagger
from ..names.lexicon import Lexicon
from ..plumbing.archives import read_settings
from ..plumbing.packaged import (
    ADAPTER_FILE,
    LEXICON_FILE,
    SEGMENTER_FILE,
    SEGMENTER_LEXICON_FILE,
    TAGGER_FILE,
    WEIGHTS_OF_FORMAT_1,
    packaged_file,
)
from ..plumbing.threads import no_garbage_collection
from .annotations import annotate
from .batching import doc_batches
from .doc_passages import segmentations, set_aside
from .extensions import register_extensions
from .reference_segmenter import ReferenceSegmenter
from .sizes import checked_size
from .span_keys import FIELDS_KEY, MENTIONS_KEY, REFERENCES_KEY
from .stored import Files, Stored

if TYPE_CHECKING:
    from .training_run import TrainingRun

_UNTRAINED_FILE = "untrained"


class AuthorCRF(Stored, TrainablePipe):
    """If the packaged weights fit its model, it begins with them. Else it has to be trained."""

    def __init__(
        self,
        vocab: Vocab,
        model: ChainModel,
        name: str = "author_crf",
        *,
        size: str = "default",
        bert: str | None = None,
        input: str = "auto",
        n_best: int = 0,
        min_confidence: float = 0.0,
        context: bool = False,
        spans_key: str = FIELDS_KEY,
        mentions_key: str = MENTIONS_KEY,
        references_key: str = REFERENCES_KEY,
        scorer: Callable | None = None,
    ) -> None:
        if n_best < 0 or not 0 <= min_confidence <= 1:
            raise AuthxError("n_best cannot be negative, and min_confidence runs from 0 to 1.")
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg: dict[str, Any] = {
            "size": checked_size(size, bert),
            "bert": bert,
            "input": checked(input),
            "n_best": n_best,
            "min_confidence": min_confidence,
            "context": context,
            "spans_key": spans_key,
            "mentions_key": mentions_key,
            "references_key": references_key,
        }
        self._tagger: Tagger | None = None
        self._run: TrainingRun | None = None
        packaged = packaged_file(TAGGER_FILE)
        if architectures.fits(model, read_settings(packaged)):
            self._use(Tagger.load(packaged, Lexicon.packaged(), model))
        register_extensions()

    @property
    def tagger(self) -> Tagger:
        if self._tagger is None:
            raise AuthxError(
                f"{self.name} has no weights: the packaged ones are for spacy_authx.CRF.v1 with "
                "its default settings. Train this model first, or leave `model` out of the config."
            )
        return self._tagger

    @cached_property
    def segmenter(self) -> Segmenter:
        """For Docs in which no references are marked."""
        return Segmenter.packaged()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted(self._tagger.scheme.span_labels)) if self._tagger else ()

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in doc_batches(stream, batch_size):
            try:
                with no_garbage_collection():
                    self.set_annotations(docs, self.predict(docs))
                yield from docs
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)

    def predict(self, docs: Sequence[Doc]) -> list[Extraction]:
        cfg = self.cfg
        extractor = Extractor(
            self.tagger,
            self.segmenter,
            input=cfg["input"],
            n_best=cfg["n_best"],
            min_confidence=cfg["min_confidence"],
            context=cfg["context"],
        )
        key, large = cfg["references_key"], self.tagger.large
        return extractor.parse(segmentations(docs, self.segmenter, cfg["input"], key, large))

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Extraction]) -> None:
        register_extensions()  # A new process, or an unpickled pipeline, has none yet.
        cfg = self.cfg
        for doc, found in zip(docs, predictions, strict=True):
            if found.references or found.mentions:
                annotate(doc, found, cfg["spans_key"], cfg["mentions_key"])
            if found.repeats and cfg["references_key"] in doc.spans:
                set_aside(doc, cfg["references_key"], found.repeats)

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
        from ..training.trainer import require_adaptable
        from .training_run import TrainingRun

        self._run = TrainingRun.plan(get_examples, nlp, names, base, recipe or {})
        if nlp is None or self.name not in nlp.component_names:
            return
        if self._run.base:
            require_adaptable(self._run.base, self.model)
            self._warn_unless_it_fits(self._run.base)
            self._adopt_config(nlp, self._run.base)
        else:
            section = nlp.config.interpolate()["components"][self.name]
            if "model" in section:
                architectures.set_config(self.model, section["model"])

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
            keys = self.cfg["spans_key"], self.cfg["references_key"]
            if trained := self._run.train(examples, self.model, *keys):
                self._use(trained)
                losses[self.name] += trained.loss
        return losses

    def finish_update(self, sgd: Any) -> None:
        """L-BFGS has already taken its steps."""

    def to_files(self) -> dict[str, bytes]:
        if self._tagger is None:
            return {_UNTRAINED_FILE: b""}
        return self._tagger.to_files() | self.segmenter.to_files()

    def to_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> None:
        # An adapter that an earlier pipeline has left there would make this one large.
        Path(path, ADAPTER_FILE).unlink(missing_ok=True)
        super().to_disk(path, exclude=exclude)

    def from_files(self, files: Files) -> None:
        if _UNTRAINED_FILE in files and TAGGER_FILE not in files:
            return
        tagger = Tagger.load(files[TAGGER_FILE], Lexicon.load(files[LEXICON_FILE]), self.model)
        self._warn_unless_it_fits(tagger)
        self._use(tagger, files.get(ADAPTER_FILE))
        source = files.get(SEGMENTER_FILE, WEIGHTS_OF_FORMAT_1 / SEGMENTER_FILE)
        self.segmenter = Segmenter.load(source, files[SEGMENTER_LEXICON_FILE])

    def _use(self, tagger: Tagger, adapter: bytes | Path | None = None) -> None:
        if self.cfg["size"] == "large" and not tagger.large:
            tagger = tagger.enlarged(adapter or packaged_file(ADAPTER_FILE), self.cfg["bert"])
        self._tagger, self.model = tagger, tagger.labeller.model

    def _adopt_config(self, nlp: Language, base: Tagger) -> None:
        """An adapted model keeps the architecture and size of its base, so the config must too."""
        config = nlp.get_pipe_config(self.name)
        config["model"] = dict(architectures.describe(base.labeller.model)["config"])
        if base.large:
            config["size"] = self.cfg["size"] = "large"
            for name, component in nlp.components:
                if isinstance(component, ReferenceSegmenter):
                    nlp.get_pipe_config(name)["size"] = component.size = "large"

    def _warn_unless_it_fits(self, tagger: Tagger) -> None:
        description = architectures.describe(tagger.labeller.model)
        if not architectures.fits(self.model, description):
            warnings.warn(
                f"The weights for {self.name} belong to {description['config']}. That model is "
                "used in place of the one in the config.",
                stacklevel=3,
            )

    def __reduce__(self) -> tuple:
        state = vars(self) | {"_run": None}
        return _restored, (self.vocab, self.model, self.name, self.cfg, self.scorer, state)


def _restored(
    vocab: Vocab, model: ChainModel, name: str, cfg: dict, scorer: Callable | None, state: dict
) -> AuthorCRF:
    """Without `__init__`, which would put the packaged weights into the model."""
    component = AuthorCRF.__new__(AuthorCRF)
    # `TrainablePipe` keeps these five in Cython fields, and not in `__dict__`.
    component.vocab, component.model, component.name = vocab, model, name
    component.cfg, component.scorer = cfg, scorer
    component.__dict__ = state
    return component
