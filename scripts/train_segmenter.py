"""Train the packaged segmenter."""

import random
from collections.abc import Sequence
from pathlib import Path

import typer

from scripts.corpora.data import Data
from scripts.corpora.stock import real_stock
from scripts.corpora.tei import read_footnotes
from scripts.invent.references import invent_references
from scripts.segmenter import material
from scripts.segmenter.fitting import fit_lines, fit_notes, fit_one_line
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
            *material.wrapped_references([text.text for text in labelled], chance, 600),
        ]
        references = [text.text for text in (*labelled, *invent_references(stock, chance, 8000))]
        prose = list(material.prose_lines(list(self.gold.values()), stock, chance))
        self.one_line = fit_one_line(
            references + prose, [True] * len(references) + [False] * len(prose)
        )
        self.notes = read_footnotes(data.folder / "labelled/mpilhlt-footnotes")
        self.notes += material.invented_notes(stock, chance, 3000)

    def train(self, gold: Sequence[LabelledPaper]) -> Segmenter:
        lines = fit_lines(material.with_variants(gold, random.Random(0)) + self.papers)
        notes = fit_notes([note for paper in gold for note in paper.notes] + self.notes)
        return Segmenter(*lines, self.one_line, notes)


def main(folder: Path, output: Path) -> None:
    trainer = SegmenterTrainer(Data(folder))
    (output / SEGMENTER_FILE).write_bytes(trainer.train(list(trainer.gold.values())).to_bytes())


if __name__ == "__main__":
    typer.run(main)
