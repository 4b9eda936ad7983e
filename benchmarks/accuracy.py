"""The figures of docs/accuracy.md, from the scorer beside the data.

    python -m benchmarks.accuracy ../shared [--ocr] [--folds]

`--folds` trains the segmenter five times, and needs what retraining needs.
"""

import importlib
import random
import re
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2
import typer

from scripts.corpora.cora import read_cora
from scripts.corpora.data import Data
from scripts.segmenter_material import gold_papers
from scripts.train_segmenter import SegmenterTrainer
from spacy_authx.extraction.extractor import Extractor
from spacy_authx.extraction.parsing import parse
from spacy_authx.readers.dispatch import read_document
from spacy_authx.readers.document import Document
from spacy_authx.readers.read_options import ReadOptions
from spacy_authx.readers.text import document_from_text
from spacy_authx.records.jsonl import to_record
from spacy_authx.training.segmenter.line_labelling import OTHER
from spacy_authx.training.segmenter.variants import rows_of, unwrapped

RESAMPLES = 1000


class Accuracy:
    def __init__(self, shared: Path) -> None:
        sys.path.append(str(shared))
        self.scorer, self.data = importlib.import_module("score"), shared / "data"
        self.extractor = Extractor.load()
        self.gold = {
            split: list(self.scorer.gold_papers(self.data / "excite" / split))
            for split in ("train", "dev")
        }

    def predict(self, papers: dict[str, Document], **changes: object) -> dict[str, list[dict]]:
        extractor = Extractor(**vars(self.extractor) | changes)
        return {
            name: list(map(to_record, extractor.extract([paper])[0].references))
            for name, paper in papers.items()
        }

    def report(
        self,
        title: str,
        mode: str,
        predictions: dict,
        group: str = "de+en",
        splits: Iterable[str] = ("dev",),
    ) -> None:
        """F1, with a 95% interval from resampling the papers that have a prediction."""
        counts, whole = [], self.scorer.gold_papers
        for split in splits:
            for paper in (paper for paper in self.gold[split] if paper[0] in predictions):
                self.scorer.gold_papers = lambda _, paper=paper: [paper]
                scores = self.scorer.score(mode, self.data / "excite" / split, predictions)
                counts += filter(
                    None, [{measure: row for (own, measure), row in scores.items() if own == group}]
                )
        self.scorer.gold_papers = whole
        print(f"{title} ({len(counts)} papers)")
        draws = np.random.default_rng(0).integers(len(counts), size=(RESAMPLES, len(counts)))
        for measure in counts[0]:
            table = np.array([row[measure] for row in counts])
            low, high = np.percentile(
                [self.scorer.f1(*sums) for sums in table[draws].sum(axis=1)], [2.5, 97.5]
            )
            print(f"  {measure:12}{self.scorer.f1(*table.sum(axis=0)):.4f} ({low:.3f}-{high:.3f})")

    def strings(self) -> None:
        lists = {
            name: document_from_text("\n".join(r["text"] for r in gold))
            for name, _, gold in self.gold["dev"]
        }
        predictions = self.predict(lists, input="references")
        self.report("Strings", "strings", predictions)
        judged, n_gold = [], 0
        for name, group, references in self.gold["dev"]:
            for gold, found in (
                zip(references, predictions[name], strict=True) if group != "footnotes" else ()
            ):
                wanted = self.scorer.keys([gold])["author"]
                n_gold += wanted.total()
                for person in (
                    a
                    for a in found["authors"]
                    if "family" in a and "inherited" not in a and not gold["broken"]
                ):
                    key = (
                        self.scorer.name_part(person["family"]),
                        self.scorer.name_part(person.get("given")),
                    )
                    judged.append((person["confidence"], wanted[key] > 0))
                    wanted[key] -= 1
        confidence, right = np.array(sorted(judged)).T
        error = abs(
            np.bincount(np.minimum(confidence * 10, 9).astype(int), confidence - right)
        ).sum() / len(right)
        print(
            f"Calibration error {error:.4f}; the least sure tenth has "
            f"{(1 - right[: len(right) // 10]).sum() / (1 - right).sum():.0%} of errors"
        )
        for least in (0, 0.5, 0.8, 0.9, 0.99):
            print(
                f"  at least {least}: P {right[confidence >= least].mean():.3f}, R "
                f"{right[confidence >= least].sum() / n_gold:.3f}"
            )

    def cora(self) -> None:
        texts, counts = read_cora(self.data / "labelled/cora"), np.zeros(3)
        for text, found in zip(
            texts, parse(self.extractor.tagger, [text.text for text in texts]), strict=True
        ):
            spans = [name.span for name in found.authors if name.span]
            words = [word.span() for word in re.finditer(r"\S+", text.text)]
            wanted = {
                w
                for w in words
                for a, b, label in text.marks
                if label == "AUTHOR" and a <= w[0] < b
            }
            got = {w for w in words if spans and w[1] > spans[0][0] and w[0] < spans[-1][1]}
            counts += len(wanted & got), len(got), len(wanted)
        print(
            f"Cora's author field, from the first author to the last: {self.scorer.f1(*counts):.4f}"
        )

    def papers(self) -> None:
        labelled = gold_papers(self.data / "excite/dev")
        papers = {name: own.document for name, own in labelled.items()}
        self.report("PDFs", "papers", self.predict(papers))
        self.report(
            "Their plain text",
            "papers",
            self.predict({n: document_from_text(p.text) for n, p in papers.items()}),
        )
        journals = {
            pdf.stem: read_document(pdf, ReadOptions())
            for pdf in (self.data / "journals").glob("*.pdf")
        }
        counts = self.scorer.journal_counts(
            self.data / "journals/key.jsonl", self.predict(journals)
        )
        print(f"Journals: {self.scorer.f1(*np.sum(list(counts.values()), axis=0)):.4f}")
        # The ends of a paper hold cover sheets and lists that the gold standard leaves out.
        rows = (unwrapped(rows_of(own)) for own in labelled.values())
        prose = [
            text
            for own in rows
            for text, allowed in own[len(own) // 10 : len(own) * 3 // 4]
            if allowed == OTHER and len(text) > 150
        ]
        paragraphs = random.Random(0).sample(prose, 1000)
        for form, width in (("on one line", 10**6), ("wrapped", 80)):
            found = self.extractor.extract(
                [document_from_text(textwrap.fill(text, width)) for text in paragraphs]
            )
            named = sum(any(r.authors or r.editors for r in own.references) for own in found)
            print(f"Of 1,000 paragraphs, {form}, {named} gain a name")
        singles = [reference["text"] for _, _, gold in self.gold["dev"] for reference in gold]
        found = [
            own.references for own in self.extractor.extract(list(map(document_from_text, singles)))
        ]
        print(
            f"Of {len(singles):,} references given alone, {sum(map(bool, found)):,} are read as one"
        )

    def ocr(self) -> None:
        """The first ten papers that have a list and at most 16 pages."""
        pdfs = [
            p
            for p in sorted((self.data / "excite/dev").glob("*/1-*/*/*.pdf"))
            if len(pypdfium2.PdfDocument(p)) <= 16
        ][:10]
        scans = {}
        with TemporaryDirectory() as scratch:
            for pdf in pdfs:
                first, *rest = (
                    page.render(200 / 72, grayscale=True).to_pil()
                    for page in pypdfium2.PdfDocument(pdf)
                )
                first.save(
                    Path(scratch, "scan.pdf"), save_all=True, append_images=rest, resolution=200
                )
                scans[pdf.stem] = read_document(Path(scratch, "scan.pdf"), ReadOptions(ocr=True))
        self.report(
            "As they are",
            "papers",
            self.predict({pdf.stem: read_document(pdf, ReadOptions()) for pdf in pdfs}),
        )
        self.report("As pictures, by OCR", "papers", self.predict(scans))

    def folds(self) -> None:
        """Dev's footnote papers join the folds, since there are so few."""
        trainer, dev = SegmenterTrainer(Data(self.data)), gold_papers(self.data / "excite/dev")
        papers = trainer.gold | {
            name: dev[name] for name, group, _ in self.gold["dev"] if group == "footnotes"
        }
        predictions = {}
        for fold in range(5):
            held_out = sorted(papers)[fold::5]
            segmenter = trainer.train(
                [paper for name, paper in papers.items() if name not in held_out]
            )
            predictions |= self.predict(
                {name: papers[name].document for name in held_out}, segmenter=segmenter
            )
        self.report("Five folds, lists", "papers", predictions, splits=["train"])
        self.report("Five folds, footnotes", "papers", predictions, "footnotes", ["train", "dev"])


def main(shared: Path, ocr: bool = False, folds: bool = False) -> None:
    accuracy = Accuracy(shared)
    accuracy.strings()
    accuracy.cora()
    accuracy.papers()
    if ocr:
        accuracy.ocr()
    if folds:
        accuracy.folds()


if __name__ == "__main__":
    typer.run(main)
