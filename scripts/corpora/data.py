"""The folder of public data that the packaged models are trained on. docs/accuracy.md lists it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from scripts.corpora.anystyle import read_anystyle
from scripts.corpora.cora import without_cora
from scripts.corpora.tei import read_footnote_citations, read_grobid
from scripts.marked import stripped
from spacy_authx.knowledge.base import KnowledgeBase
from spacy_authx.labelled import LabelledText
from spacy_authx.reading.files import read_text
from spacy_authx.reading.text import paper_from_text
from spacy_authx.segmenting.gathering import one_for_each_line
from spacy_authx.training.corpus import read_references
from spacy_authx.training.excite import read_excite


@dataclass
class Data:
    folder: Path

    def __post_init__(self) -> None:
        if not (self.folder / "excite").is_dir():
            raise SystemExit(f"{self.folder} lacks the public data. See docs/contributing.md.")

    @cached_property
    def names(self) -> KnowledgeBase:
        return KnowledgeBase.build([self.folder / "names"])

    @cached_property
    def excite(self) -> list[LabelledText]:
        return list(read_excite(self.folder / "excite/train"))

    @cached_property
    def dev(self) -> list[LabelledText]:
        return list(read_excite(self.folder / "excite/dev"))

    @cached_property
    def other_labelled(self) -> list[LabelledText]:
        labelled = self.folder / "labelled"
        texts = [
            *read_grobid(labelled / "grobid"),
            *read_anystyle(labelled / "anystyle"),
            *read_footnote_citations(labelled / "mpilhlt-footnotes"),
        ]
        return without_cora(map(stripped, texts), labelled / "cora")

    @cached_property
    def unlabelled(self) -> list[LabelledText]:
        return list(read_references(self.folder / "unlabelled"))

    @cached_property
    def lists(self) -> list[list[str]]:
        """Whole lists of references, as papers printed them."""
        files = (
            self.folder / f"unlabelled/{name}.txt.gz" for name in ("grobid-refseg", "dhd-abstracts")
        )
        blocks = (
            paper_from_text(block) for file in files for block in read_text(file).split("\n\n")
        )
        lists = (
            [citation.text for citation in one_for_each_line(block).citations] for block in blocks
        )
        return [references for references in lists if len(references) >= 15]
