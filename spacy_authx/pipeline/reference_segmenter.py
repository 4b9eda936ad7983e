"""The component that finds reference sections and single references."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

from spacy.tokens import Doc

from ..segmenting.segmenter import SEGMENTER_FILE, Segmenter, checked
from .batching import doc_batches
from .papers import paper_of, store_segmentation
from .stored import Stored


class ReferenceSegmenter(Stored):
    def __init__(self, name: str = "reference_segmenter", *, input: str = "auto") -> None:
        self.name, self.input = name, checked(input)

    @cached_property
    def segmenter(self) -> Segmenter:
        return Segmenter.packaged()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in doc_batches(stream, batch_size):
            for doc, found in zip(
                docs, self.segmenter.segment(list(map(paper_of, docs)), self.input), strict=True
            ):
                store_segmentation(doc, found)
                yield doc

    def to_files(self) -> dict[str, bytes]:
        return {SEGMENTER_FILE: self.segmenter.to_bytes()}

    def from_files(self, files: Mapping[str, bytes | Path]) -> None:
        self.segmenter = Segmenter.load(files[SEGMENTER_FILE])
