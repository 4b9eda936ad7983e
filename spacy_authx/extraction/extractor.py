"""The whole path from documents to their references and mentions, with no spaCy in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from pathlib import Path

from ..errors import AuthxError
from ..names.lexicon import Lexicon
from ..plumbing.packaged import LEXICON_FILE, SEGMENTER_LEXICON_FILE
from ..readers.document import Document, Style
from ..records.reference import Reference
from .model_files import Model, find_model_files
from .normalising.inheritance import inheriting
from .parsing import parse_lazily
from .resolving.resolver import Extraction, resolve
from .segmenting.gathering import Segmentation, one_for_each_line, one_for_each_text
from .segmenting.segmenter import Input, Segmenter
from .tagging.emphasis import Ranges
from .tagging.tagger import Tagger


@dataclass
class Extractor:
    tagger: Tagger
    segmenter: Segmenter
    input: Input = "auto"
    n_best: int = 0
    min_confidence: float = 0.0
    context: bool = False  # Mentions get their sentences.

    def __post_init__(self) -> None:
        if self.n_best:
            self.tagger.require_lattice("give other readings")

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

    def extract(self, documents: Sequence[Document]) -> list[Extraction]:
        return self.parse(self.segmenter.segment(documents, self.input, self.tagger.large))

    def parse_each(self, texts: Sequence[str]) -> list[Reference]:
        """One record for each text. A "ders." in one stands for the names of the one before."""
        return self.parse([Segmentation(passages=one_for_each_text(texts))])[0].references

    def parse(self, documents: Sequence[Segmentation]) -> list[Extraction]:
        """Parse the passages of several documents in one batch."""
        tagged, extractions = self._tagged(documents), []
        for found in documents:
            parsed = list(islice(tagged, len(found.passages)))
            extractions.append(resolve(found, parsed, self.context, self.tagger.judge))
            for reference in parsed:
                _drop_doubtful(reference, self.min_confidence)
        return extractions

    def parse_list(self, parts: Iterable[Document]) -> Iterator[Reference]:
        """Parse a text with a reference on each line, with one part in memory at a time."""
        tagged = (own for found in _in_pages(parts) for own in self._tagged([found]))
        for reference in inheriting(tagged):
            _drop_doubtful(reference, self.min_confidence)
            yield reference

    def _tagged(self, documents: Sequence[Segmentation]) -> Iterator[Reference]:
        passages = [passage for found in documents for passage in found.passages]
        emphasised = [ranges for found in documents for ranges in _emphasised(found)]
        tagged = parse_lazily(self.tagger, [own.text for own in passages], self.n_best, emphasised)
        for passage, reference in zip(passages, tagged, strict=True):
            for reading in (reference, *reference.readings):
                reading.page, reading.origin = passage.page, passage.origin
                reading.note, reading.label = passage.note, passage.label or reading.label
            yield reference


def _in_pages(parts: Iterable[Document]) -> Iterator[Segmentation]:
    """The pages of a part count on from those before it."""
    n_pages = 0
    for part in parts:
        found = one_for_each_line(part)
        if n_pages:
            for passage in found.passages:
                passage.page = n_pages + (passage.page or 1)
        n_pages += part.n_pages
        yield found


def _emphasised(found: Segmentation) -> Iterator[Ranges]:
    """Each passage's emphasised ranges. Lists get none, since their punctuation says as much."""
    ranges = found.document.set_in(Style.EMPHASISED) if found.document else []
    for passage in found.passages:
        if not ranges or passage.origin == "list":
            yield ()
            continue
        first = bisect_right(ranges, passage.start, key=itemgetter(1))
        stop = bisect_left(ranges, passage.end, key=itemgetter(0))
        yield [passage.place(*own) for own in ranges[first:stop]]


def _drop_doubtful(reference: Reference, min_confidence: float) -> None:
    if not min_confidence:
        return
    for _, names in reference.roles():
        doubtful = {name.span for name in names if (name.confidence or 0) < min_confidence}
        names[:] = [name for name in names if (name.confidence or 0) >= min_confidence]
        reference.spans = [span for span in reference.spans if span[:2] not in doubtful]
