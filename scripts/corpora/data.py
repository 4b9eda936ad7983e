"""The folder of public data that the packaged models are trained on. docs/accuracy.md lists it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from scripts.corpora.anystyle import read_anystyle
from scripts.corpora.measured import Measured
from scripts.corpora.partial import read_decisions, read_linked_books, read_scielo
from scripts.corpora.tei import read_footnote_citations, read_grobid
from scripts.corpora.wild import Item, read_items
from scripts.labelling.store import invented_items, own_items
from scripts.marked import stripped
from spacy_authx.errors import ReadError
from spacy_authx.extraction.segmenting.gathering import Segmentation, one_for_each_line
from spacy_authx.extraction.segmenting.segmenter import Segmenter
from spacy_authx.names.knowledge_base import KnowledgeBase
from spacy_authx.plumbing.packaged import SEGMENTER_FILE, WEIGHTS_OF_FORMAT_1
from spacy_authx.plumbing.plain_text import read_text
from spacy_authx.readers.dispatch import read_document
from spacy_authx.readers.read_options import ReadOptions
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
        return self.measured.without(map(stripped, texts))

    @cached_property
    def measured(self) -> Measured:
        return Measured(self.folder)

    @cached_property
    def scielo(self) -> list[LabelledText]:
        return self.measured.without(read_scielo(self.folder / "labelled/scielo.jsonl.gz"))

    @cached_property
    def linked_books(self) -> list[LabelledText]:
        texts = read_linked_books(self.folder / "labelled/linkedbooks.jsonl.gz")
        return self.measured.without(texts)

    @cached_property
    def decisions(self) -> list[LabelledText]:
        return read_decisions(self.folder / "labelled/german-ler.jsonl.gz")

    @cached_property
    def real(self) -> list[LabelledText]:
        """Every real reference that may be trained on, with whatever labels its corpus has."""
        others = self.other_labelled, self.scielo, self.linked_books, self.decisions
        return list(chain(self.excite, *others, self.measured.without(self.unlabelled)))

    @cached_property
    def wild(self) -> list[Item]:
        return read_items(self.folder / "wild/train.jsonl")

    @cached_property
    def own(self) -> list[Item]:
        """The real references and notes that are model-labelled in `scripts/labelling`."""
        return own_items((text.text for text in self.real), "entry") + own_items(self.notes, "note")

    @cached_property
    def papers(self) -> list[Segmentation]:
        """As the segmenter of format 1 sees them. It never changes, so our labels keep fitting."""
        segmenter = Segmenter.load(WEIGHTS_OF_FORMAT_1 / SEGMENTER_FILE, b"")
        papers = []
        for folder in ("excite/train", "documents/law/train"):
            for pdf in sorted((self.folder / folder).rglob("*.pdf")):
                with suppress(ReadError):
                    papers += segmenter.segment([read_document(pdf, ReadOptions())])
        return papers

    @cached_property
    def notes(self) -> list[str]:
        """Real notes, and lines and sentences that cite as notes do."""
        texts = [note.text for paper in self.papers for note in paper.notes]
        for name in ("linkedbooks", "german-ler"):
            texts += [row["text"] for row in read_items(self.folder / f"labelled/{name}.jsonl.gz")]
        return [text for text in texts if not self.measured.holds(text)]

    @cached_property
    def invented(self) -> list[Item]:
        return invented_items()

    @cached_property
    def unlabelled(self) -> list[LabelledText]:
        return list(read_references(self.folder / "unlabelled"))

    def unlabelled_from(self, name: str) -> list[LabelledText]:
        return self.measured.without(read_references(self.folder / f"unlabelled/{name}.txt.gz"))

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
