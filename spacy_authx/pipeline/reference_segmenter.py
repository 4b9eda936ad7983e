"""The component that finds reference sections, single references and the citations in notes."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from spacy.tokens import Doc

from ..extraction.segmenting.segmenter import Segmenter, checked
from ..extraction.tagging.large import LargeEncoder
from ..plumbing.packaged import ADAPTER_FILE, SEGMENTER_FILE, SEGMENTER_LEXICON_FILE, packaged_file
from .batching import doc_batches
from .doc_documents import document_of
from .doc_passages import store_segmentation
from .sizes import checked_size
from .span_keys import REFERENCES_KEY, SECTIONS_KEY
from .stored import Files, Stored


class ReferenceSegmenter(Stored):
    def __init__(
        self,
        name: str = "reference_segmenter",
        *,
        size: str = "default",
        bert: str | None = None,
        input: str = "auto",
        spans_key: str = REFERENCES_KEY,
        sections_key: str = SECTIONS_KEY,
    ) -> None:
        self.name, self.input = name, checked(input)
        self.size, self.bert = checked_size(size, bert), bert
        self.spans_key, self.sections_key = spans_key, sections_key

    @cached_property
    def segmenter(self) -> Segmenter:
        return Segmenter.packaged()

    @cached_property
    def large(self) -> LargeEncoder | None:
        """It finds the citations in notes."""
        return (
            LargeEncoder(packaged_file(ADAPTER_FILE), self.bert) if self.size == "large" else None
        )

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in doc_batches(stream, batch_size):
            segmented = self.segmenter.segment(list(map(document_of, docs)), self.input, self.large)
            for doc, found in zip(docs, segmented, strict=True):
                store_segmentation(doc, found, self.spans_key, self.sections_key)
                yield doc

    def to_files(self) -> dict[str, bytes]:
        return self.segmenter.to_files() | (
            {ADAPTER_FILE: self.large.to_bytes()} if self.large else {}
        )

    def from_files(self, files: Files) -> None:
        self.segmenter = Segmenter.load(files[SEGMENTER_FILE], files[SEGMENTER_LEXICON_FILE])
        if self.size == "large" and ADAPTER_FILE in files:
            self.large = LargeEncoder(files[ADAPTER_FILE], self.bert)
