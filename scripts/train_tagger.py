"""Train the packaged token tagger, the finder of citations, and BERT's adapter for both.

Each stage keeps its result in the work folder, and a second run goes on where the first stopped.
"""

import importlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np
import typer

from scripts.corpora.data import Data
from scripts.encoders.calibrating import fit_calibration, judge
from scripts.encoders.lessons import SCHEME
from scripts.encoders.material import Material
from scripts.encoders.note_material import NoteMaterial
from scripts.encoders.student import train_finder, train_student
from scripts.encoders.teaching import teach, teach_notes
from spacy_authx.chain.labeller import Labeller
from spacy_authx.chain.layers import build_crf, get_param, set_param
from spacy_authx.extraction.segmenting.finder import Finder
from spacy_authx.extraction.segmenting.segmenter import Segmenter
from spacy_authx.extraction.tagging import large
from spacy_authx.extraction.tagging.confidence import UNCALIBRATED
from spacy_authx.extraction.tagging.large import LargeEncoder, find_bert
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.features.feature_sets import FEATURE_SETS
from spacy_authx.features.featurizer import Featurizer
from spacy_authx.plumbing.archives import pack, unpack
from spacy_authx.plumbing.packaged import ADAPTER_FILE, LEXICON_FILE, SEGMENTER_FILE, TAGGER_FILE
from spacy_authx.plumbing.progress import progress
from spacy_authx.plumbing.replacing import replacing
from spacy_authx.records.labelled import LabelledText

TEACHER_CHAPTERS = 160
STUDENT_CYCLES, FINDER_CYCLES = (200,), (60, 90, 120, 150)
TAUGHT_AT_ONCE = 2000
BERT_SHARE = 0.8  # of the large model's scores. The small encoder gives the rest.


@dataclass
class Stages:
    material: Material
    work: Path

    def kept(self, name: str, make: Callable[[], bytes]) -> bytes:
        """The file of this name in the work folder, which is made only if it is missing."""
        if not (self.work / name).exists():
            content = make()
            with replacing(self.work / name) as stream:
                stream.write(content)
        return (self.work / name).read_bytes()

    def kept_texts(self, name: str, make: Callable[[], list[LabelledText]]) -> list[LabelledText]:
        content = self.kept(name, lambda: msgspec.json.encode(make()))
        return msgspec.json.decode(content, type=list[LabelledText])

    @cached_property
    def rendered(self) -> list[LabelledText]:
        of_notes = [text for text in self.notes.rendered if text.types]
        return self.kept_texts("rendered.json", self.material.render) + of_notes

    @cached_property
    def notes(self) -> NoteMaterial:
        rendered = self.kept_texts("rendered-notes.json", self.material.render_notes)
        return NoteMaterial(self.material, rendered)

    @cached_property
    def teacher(self) -> bytes:
        def train() -> bytes:
            from scripts.encoders.teacher import train_teacher

            courses = [self.material.for_teacher(self.rendered), self.notes.for_teacher()]
            checkpoint = self.work / "teacher.pt"
            settings, adapter = train_teacher(find_bert(), courses, TEACHER_CHAPTERS, checkpoint)
            settings |= {"share": 1.0, "calibration": UNCALIBRATED}
            return pack(large.CONTENT, large.VERSION, settings, adapter)

        return self.kept("teacher.zip", train)

    @cached_property
    def labeller(self) -> Labeller:
        """It has only transitions. Its features are for users to add."""
        labeller = Labeller.untrained(build_crf(), SCHEME.legal, np.zeros(0, np.uint64))
        set_param(labeller.model, "T", unpack(self.teacher, large.CONTENT, large.VERSION)[1]["T"])
        labeller.round_weights()
        return labeller

    @cached_property
    def taught_notes(self) -> list[LabelledText]:
        def label() -> list[LabelledText]:
            bert, texts = LargeEncoder(self.teacher), self.notes.for_teacher_to_label()
            return list(teach_notes(bert.in_notes, texts))

        return self.kept_texts("taught-notes.json", label)

    @cached_property
    def taught(self) -> list[LabelledText]:
        texts = self.kept_texts(
            "untaught.json", lambda: self.material.for_teacher_to_label(self.taught_notes)
        )
        bert, transitions = LargeEncoder(self.teacher), get_param(self.labeller.model, "T")
        starts, taught = range(0, len(texts), TAUGHT_AT_ONCE), []
        with progress("Labelling", len(starts), logged=True) as advance:
            for start in starts:
                part = teach(bert, transitions, texts[start : start + TAUGHT_AT_ONCE])
                taught += self.kept_texts(f"taught/{start}.json", lambda part=part: list(part))
                advance(f"{len(taught)} references")
        return taught

    @cached_property
    def student(self) -> Tagger:
        lexicon = self.material.data.names.lexicon

        def train() -> bytes:
            featurizer = Featurizer(FEATURE_SETS["encoded"], lexicon)
            course = self.material.for_student(self.rendered, self.taught)
            transitions, checkpoint = get_param(self.labeller.model, "T"), self.work / "student.zip"
            encoder = train_student(featurizer, course, STUDENT_CYCLES, transitions, checkpoint)
            return Tagger(SCHEME, featurizer, self.labeller, encoder).to_files()[TAGGER_FILE]

        return Tagger.load(self.kept(TAGGER_FILE, train), lexicon)

    @cached_property
    def segmenter(self) -> bytes:
        """The packaged one, with a new finder."""

        def train() -> bytes:
            featurizer, checkpoint = self.student.featurizer, self.work / "finder.zip"
            course = self.notes.for_student(self.taught_notes, self.taught)
            encoder = train_finder(
                featurizer, course, FINDER_CYCLES, self.student.encoder, checkpoint
            )
            segmenter = replace(Segmenter.packaged(), finder=Finder(featurizer, encoder))
            return segmenter.to_files()[SEGMENTER_FILE]

        return self.kept(SEGMENTER_FILE, train)


def main(folder: Path, output: Path, work: Path = Path("training/tagger"), fold: int = 0) -> None:
    material = Material(Data(folder), fold)
    stages = Stages(material, work)
    small, adapter = stages.student, stages.teacher
    sys.path.append(str(folder.parent))  # The scorer comes with the data.
    scorer = importlib.import_module("score_records")
    small.encoder.calibration = fit_calibration(*judge(small, material.held_out, scorer))
    tagger = small.enlarged(adapter)
    tagger.large.share = BERT_SHARE
    tagger.large.calibration = fit_calibration(*judge(tagger, material.held_out, scorer))

    files = tagger.to_files() | {SEGMENTER_FILE: stages.segmenter}
    output.mkdir(parents=True, exist_ok=True)
    for name in (TAGGER_FILE, ADAPTER_FILE, LEXICON_FILE, SEGMENTER_FILE):
        (output / name).write_bytes(files[name])
    if tagger.lexicon.is_of_format_1:  # That one is in the package already.
        (output / LEXICON_FILE).unlink()


if __name__ == "__main__":
    typer.run(main)
