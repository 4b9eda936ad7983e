"""The folder of public data that the packaged models are trained on. docs/accuracy.md lists it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from scripts.corpora.anystyle import read_anystyle
from scripts.corpora.cora import without_cora
from scripts.corpora.tei import read_footnote_citations, read_grobid
from scripts.marked import stripped
from spacy_authx.extraction.segmenting.gathering import one_for_each_line
from spacy_authx.names.knowledge_base import KnowledgeBase
from spacy_authx.plumbing.plain_text import read_text
from spacy_authx.readers.text import document_from_text
from spacy_authx.records.labelled import LabelledText
from spacy_authx.training.corpora.excite import read_excite
from spacy_authx.training.corpora.loading import read_references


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
            document_from_text(block) for file in files for block in read_text(file).split("\n\n")
        )
        lists = (
            [passage.text for passage in one_for_each_line(block).passages] for block in blocks
        )
        return [references for references in lists if len(references) >= 15]
