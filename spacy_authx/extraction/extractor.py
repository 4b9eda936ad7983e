"""The whole path from documents to their references, with no spaCy in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..errors import AuthxError
from ..names.lexicon import Lexicon
from ..plumbing.packaged import LEXICON_FILE, SEGMENTER_LEXICON_FILE
from ..readers.document import Document
from ..records.reference import Reference
from .model_files import Model, find_model_files
from .normalising.inheritance import inherit
from .parsing import parse
from .passage import Passage
from .segmenting.segmenter import Input, Segmenter
from .tagging.tagger import Tagger


@dataclass
class Extractor:
    tagger: Tagger
    segmenter: Segmenter
    input: Input = "auto"
    n_best: int = 0
    min_confidence: float = 0.0

    @classmethod
    def load(cls, model: Model = None, bert: str | None = None) -> "Extractor":
        """`bert` is the folder of BERT, for a large model."""
        files = find_model_files(model)
        if bert and not files.adapter:
            raise AuthxError(
                "Only the large model uses BERT. Choose it, or name no folder for BERT."
            )
        if isinstance(model, Path):
            tagger = Tagger.load(files.tagger, Lexicon.load(files.tagger.with_name(LEXICON_FILE)))
            lexicon = files.segmenter.with_name(SEGMENTER_LEXICON_FILE)
            segmenter = Segmenter.load(files.segmenter, lexicon)
        else:
            tagger, segmenter = Tagger.packaged(), Segmenter.packaged()
        if files.adapter:
            tagger = tagger.enlarged(files.adapter, bert)
        return cls(tagger, segmenter)

    def references(self, documents: Sequence[Document]) -> list[list[Reference]]:
        found = self.segmenter.segment(documents, self.input)
        return self.parse([segmentation.passages for segmentation in found])

    def parse(self, documents: Sequence[Sequence[Passage]]) -> list[list[Reference]]:
        """Parse the passages of several documents in one batch."""
        tagged = iter(
            parse(self.tagger, [c.text for document in documents for c in document], self.n_best)
        )
        results = [list(islice(tagged, len(document))) for document in documents]
        for passages, references in zip(documents, results, strict=True):
            for passage, reference in zip(passages, references, strict=True):
                for reading in (reference, *reference.readings):
                    reading.page, reading.origin = passage.page, passage.origin
                    reading.label = passage.label or reading.label
            inherit(references, [passage.follows_on for passage in passages])
            if self.min_confidence:
                for reference in references:
                    _drop_doubtful(reference, self.min_confidence)
        return results


def _drop_doubtful(reference: Reference, min_confidence: float) -> None:
    for _, names in reference.roles():
        doubtful = {name.span for name in names if (name.confidence or 0) < min_confidence}
        names[:] = [name for name in names if (name.confidence or 0) >= min_confidence]
        reference.spans = [span for span in reference.spans if span[:2] not in doubtful]
