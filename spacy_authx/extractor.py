"""The whole path from papers to their references, with no spaCy in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from .model_files import find_model_files
from .reading.paper import Paper
from .records import Reference
from .segmenting.citation import Citation
from .segmenting.segmenter import Input, Segmenter
from .tagging.inheritance import inherit
from .tagging.tagger import Tagger


@dataclass
class Extractor:
    tagger: Tagger
    segmenter: Segmenter
    input: Input = "auto"
    n_best: int = 0
    min_confidence: float = 0.0

    @classmethod
    def load(cls, model: Path | None = None) -> "Extractor":
        """The packaged models, or those in the folder of a saved pipeline."""
        if model is None:
            return cls(Tagger.packaged(), Segmenter.packaged())
        files = find_model_files(model)
        return cls(Tagger.from_folder(files.tagger.parent), Segmenter.load(files.segmenter))

    def references(self, papers: Sequence[Paper]) -> list[list[Reference]]:
        found = self.segmenter.segment(papers, self.input)
        return self.parse([segmentation.citations for segmentation in found])

    def parse(self, papers: Sequence[Sequence[Citation]]) -> list[list[Reference]]:
        """Tag the citations of several papers in one batch."""
        tagged = iter(self.tagger.tag([c.text for paper in papers for c in paper], self.n_best))
        results = [list(islice(tagged, len(paper))) for paper in papers]
        for citations, references in zip(papers, results, strict=True):
            for citation, reference in zip(citations, references, strict=True):
                for reading in (reference, *reference.readings):
                    reading.page, reading.origin = citation.page, citation.origin
            inherit(references, [citation.follows_on for citation in citations])
            for reference in references if self.min_confidence else ():
                _drop_doubtful(reference, self.min_confidence)
        return results


def _drop_doubtful(reference: Reference, min_confidence: float) -> None:
    for names in (reference.authors, reference.editors):
        doubtful = {name.span for name in names if (name.confidence or 0) < min_confidence}
        names[:] = [name for name in names if (name.confidence or 0) >= min_confidence]
        reference.spans = [span for span in reference.spans if span[:2] not in doubtful]
