"""The whole path from a paper to its references, with no spaCy in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from .errors import AuthxError
from .reading.paper import Paper
from .records import Reference
from .segmenting.citation import Citation
from .segmenting.segmenter import Segmenter
from .tagging.inheritance import inherit
from .tagging.tagger import TAGGER_FILE, Tagger

Input = Literal["auto", "paper", "references"]

SEGMENTER_FILE = "segmenter.zip"


@dataclass
class Extractor:
    tagger: Tagger
    segmenter: Segmenter

    @classmethod
    def load(cls, model: Path | None = None) -> "Extractor":
        """The packaged models, or those in the folder of a saved pipeline."""
        if model is None:
            return cls(Tagger.packaged(), Segmenter.packaged())
        taggers, segmenters = (sorted(model.glob(f"*/{n}")) for n in (TAGGER_FILE, SEGMENTER_FILE))
        if len(taggers) != 1:
            raise AuthxError(
                f"{model} is not the folder of a pipeline with one author_crf. Give the folder that "
                "`spacy-authx train` wrote, or the `model-best` folder of `spacy train`."
            )
        own = Segmenter.from_bytes(segmenters[0].read_bytes()) if segmenters else None
        return cls(Tagger.from_folder(taggers[0].parent), own or Segmenter.packaged())

    def references(
        self, paper: Paper, *, input: Input = "auto", n_best: int = 0, min_confidence: float = 0.0
    ) -> list[Reference]:
        citations = self.segmenter.segment(paper, input).citations
        [references] = parse_citations(self.tagger, [citations], n_best, min_confidence)
        return references


def parse_citations(
    tagger: Tagger, papers: Sequence[Sequence[Citation]], n_best: int, min_confidence: float
) -> list[list[Reference]]:
    """Tag the citations of several papers in one batch."""
    tagged = iter(tagger.tag([citation.text for paper in papers for citation in paper], n_best))
    results = [list(islice(tagged, len(paper))) for paper in papers]
    for citations, references in zip(papers, results, strict=True):
        for citation, reference in zip(citations, references, strict=True):
            for reading in (reference, *reference.readings):
                reading.page, reading.origin = citation.page, citation.origin
        inherit(references)
        for reference in references if min_confidence else ():
            _drop_doubtful(reference, min_confidence)
    return results


def _drop_doubtful(reference: Reference, min_confidence: float) -> None:
    for names in (reference.authors, reference.editors):
        doubtful = {name.span for name in names if (name.confidence or 0) < min_confidence}
        names[:] = [name for name in names if (name.confidence or 0) >= min_confidence]
        reference.spans = [span for span in reference.spans if span[:2] not in doubtful]
