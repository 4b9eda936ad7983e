"""Train the packaged segmenter."""

import random
from collections.abc import Sequence
from pathlib import Path

import typer

from scripts.corpora.data import Data
from scripts.corpora.stock import real_stock
from scripts.corpora.tei import read_footnotes
from scripts.segmenter import material
from scripts.segmenter.fitting import NOTE_FEATURES, fit_lines, fit_notes
from scripts.segmenter.labelling import LabelledPaper
from spacy_authx.segmenting.segmenter import SEGMENTER_FILE, Segmenter


class SegmenterTrainer:
    """Prepares all that is invented once, so that each fold of a cross-validation can reuse it."""

    def __init__(self, data: Data) -> None:
        self.gold = material.gold_papers(data.folder / "excite/train")
        labelled, chance = data.other_labelled + data.excite, random.Random(0)
        stock = real_stock(data.names, labelled, material.sentences(list(self.gold.values())))
        self.papers = [
            *material.with_variants(material.typeset_papers(stock, data.lists, 140), chance),
            *material.typed_papers(stock, data.lists, chance, 4000),
            *material.single_lines(stock, [text.text for text in labelled], chance, 3000),
        ]
        self.notes = read_footnotes(data.folder / "labelled/mpilhlt-footnotes")
        self.notes += material.invented_notes(stock, chance, 3000)

    def train(self, gold: Sequence[LabelledPaper]) -> Segmenter:
        lines = fit_lines(material.with_variants(gold, random.Random(0)) + self.papers)
        notes = fit_notes([note for paper in gold for note in paper.notes] + self.notes)
        return Segmenter(lines, NOTE_FEATURES, notes)


def main(folder: Path, output: Path) -> None:
    trainer = SegmenterTrainer(Data(folder))
    (output / SEGMENTER_FILE).write_bytes(trainer.train(list(trainer.gold.values())).to_bytes())


if __name__ == "__main__":
    typer.run(main)
