"""Train the packaged segmenter's taggers of lines. `train_tagger` trains its finder."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer

from scripts import segmenter_material as material
from scripts.corpora.data import Data
from scripts.corpora.law import read_law
from scripts.corpora.stock import real_stock
from scripts.invent.references import invent_references
from spacy_authx.extraction.segmenting.segmenter import Segmenter
from spacy_authx.plumbing.packaged import SEGMENTER_FILE
from spacy_authx.training.segmenter.line_labelling import LabelledDocument
from spacy_authx.training.segmenter.stages import fit_lines, fit_one_line


class SegmenterTrainer:
    """Prepares all that is invented once, so that each fold of a cross-validation can reuse it."""

    def __init__(self, data: Data) -> None:
        self.gold = material.gold_papers(data.folder / "excite/train")
        labelled, chance = data.other_labelled + data.excite, random.Random(0)
        stock = real_stock(data.names, labelled, material.sentences(list(self.gold.values())))
        notes = [item["text"] for item in data.wild if item["kind"] == "note"]
        notes = [text for text in notes if len(text) < 500 and text[0].isalpha()]
        self.papers = [
            *material.with_variants(list(read_law(data.folder / "documents/law")), chance),
            *material.with_variants(material.typeset_papers(stock, data.lists, notes, 140), chance),
            *material.typed_papers(stock, data.lists, notes, chance, 4000),
            *material.wrapped_references([text.text for text in labelled], chance, 600),
        ]
        references = [text.text for text in (*labelled, *invent_references(stock, chance, 8000))]
        prose = list(material.prose_lines(list(self.gold.values()), stock, chance))
        self.one_line = fit_one_line(
            references + prose, [True] * len(references) + [False] * len(prose)
        )

    def train(self, gold: Sequence[LabelledDocument]) -> Segmenter:
        lines = fit_lines(material.with_variants(gold, random.Random(0)) + self.papers)
        return replace(Segmenter.packaged(), lines=lines, one_line=self.one_line)


def main(folder: Path, output: Path) -> None:
    trainer = SegmenterTrainer(Data(folder))
    files = trainer.train(list(trainer.gold.values())).to_files()
    (output / SEGMENTER_FILE).write_bytes(files[SEGMENTER_FILE])  # Its lexicon is the tagger's.


if __name__ == "__main__":
    typer.run(main)
