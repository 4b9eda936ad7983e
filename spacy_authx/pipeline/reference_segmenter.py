"""The component that finds reference sections and single references."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from spacy.tokens import Doc

from ..extraction.segmenting.segmenter import Segmenter, checked
from ..plumbing.packaged import SEGMENTER_FILE, SEGMENTER_LEXICON_FILE
from .batching import doc_batches
from .doc_documents import document_of
from .doc_passages import store_segmentation
from .span_keys import REFERENCES_KEY, SECTIONS_KEY
from .stored import Files, Stored


class ReferenceSegmenter(Stored):
    def __init__(
        self,
        name: str = "reference_segmenter",
        *,
        input: str = "auto",
        spans_key: str = REFERENCES_KEY,
        sections_key: str = SECTIONS_KEY,
    ) -> None:
        self.name, self.input = name, checked(input)
        self.spans_key, self.sections_key = spans_key, sections_key

    @cached_property
    def segmenter(self) -> Segmenter:
        return Segmenter.packaged()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in doc_batches(stream, batch_size):
            segmented = self.segmenter.segment(list(map(document_of, docs)), self.input)
            for doc, found in zip(docs, segmented, strict=True):
                store_segmentation(doc, found, self.spans_key, self.sections_key)
                yield doc

    def to_files(self) -> dict[str, bytes]:
        return self.segmenter.to_files()

    def from_files(self, files: Files) -> None:
        self.segmenter = Segmenter.load(files[SEGMENTER_FILE], files[SEGMENTER_LEXICON_FILE])
