"""What each encoder learns from, and in which shares."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from zlib import crc32

from scripts.corpora.conventions import loosened
from scripts.corpora.data import Data
from scripts.corpora.measured import letters_of
from scripts.corpora.stock import real_people
from scripts.corpora.wild import Item, fragments_of, references_of
from scripts.encoders.lessons import Course, Source
from scripts.encoders.varying import Varier
from scripts.invent.stock import Stock
from scripts.invent.works import invent_person
from scripts.render.note_styles import render_notes
from scripts.render.records import Shelf, read_records, record_of
from scripts.render.styles import choose_note_styles, choose_styles, render
from spacy_authx.records.labelled import LabelledText

FOLDS = 6
PER_STYLE, PER_NOTE_STYLE = 50, 24
N_PEOPLE = 60_000
# Of the corpora that have the most references, and are the least like our users'.
N_ISIS, N_LINKED_BOOKS = 4000, 6000


@dataclass
class Material:
    data: Data
    fold: int = 0  # of `wild`. It is left out, to choose settings and to calibrate on.

    @cached_property
    def held_out(self) -> list[Item]:
        return [item for item in self.data.wild if crc32(item["id"].encode()) % FOLDS == self.fold]

    @cached_property
    def kept(self) -> list[Item]:
        """The real items that have every field labelled, and are not held out."""
        held_out = {item["id"] for item in self.held_out}
        return [item for item in self.data.wild if item["id"] not in held_out] + self.data.own

    @cached_property
    def real(self) -> list[LabelledText]:
        return self._without(references_of(self.held_out), references_of(self.kept))

    @cached_property
    def invented(self) -> list[LabelledText]:
        return references_of(self.data.invented)

    @cached_property
    def of_notes(self) -> list[LabelledText]:
        """Those of the real and invented ones that stand in notes."""
        notes = (item for item in self.kept + self.data.invented if item["kind"] == "note")
        return self._without(references_of(self.held_out), references_of(notes))

    def render(self) -> list[LabelledText]:
        chance = random.Random(0)
        return list(render(self._shelf(chance), choose_styles(chance), PER_STYLE))

    def render_notes(self) -> list[LabelledText]:
        chance = random.Random(1)
        return list(render_notes(self._shelf(chance), choose_note_styles(chance), PER_NOTE_STYLE))

    def _shelf(self, chance: random.Random) -> Shelf:
        measured, labelled = self.data.measured, self.real + self.invented * 2
        records = chain(read_records(self.data.folder), map(record_of, labelled))
        return Shelf((own for own in records if not measured.holds(own.get("title", ""))), chance)

    def for_teacher_to_label(self, notes: list[LabelledText]) -> list[LabelledText]:
        """References with whatever labels they have, and the full citations marked in `notes`."""
        data, chance = self.data, random.Random(0)
        isis = {text.text for text in data.unlabelled_from("isiscb")}
        texts = chain(
            map(loosened, data.excite + data.other_labelled + data.scielo),
            chance.sample(data.linked_books, N_LINKED_BOOKS),
            (text for text in data.decisions if not text.is_labelled),
            (text for text in data.measured.without(data.unlabelled) if text.text not in isis),
            map(LabelledText, chance.sample(sorted(isis), N_ISIS)),
            (
                LabelledText(own.text[a:b])
                for own in notes
                for a, b, label in own.marks
                if label == "FULL"
            ),
        )
        distinct = {letters_of(text.text): text for text in reversed(list(texts))}
        return self._without(references_of(self.held_out) + self.real, distinct.values())

    def for_teacher(self, rendered: list[LabelledText]) -> Course:
        data = self.data
        sources = [
            Source(self.real, 34, swaps=0.3),
            Source(self.invented, 14, swaps=0.3),
            Source(self.of_notes, 28, swaps=0.3),
            Source(rendered, 12),
            Source(self._loosened(data.excite), 4, may_be_wrong=True),
            Source(self._loosened(data.other_labelled + data.scielo), 5, may_be_wrong=True),
            *self._small_sources(),
        ]
        return Course(sources, self.varier([]), size=16, length=32)

    def for_student(self, rendered: list[LabelledText], taught: list[LabelledText]) -> Course:
        excite = {text.text for text in self.data.excite}
        sources = [
            Source(self.real, 21, swaps=0.7),
            Source(self.invented, 7, swaps=0.7),
            Source(self.of_notes, 14, swaps=0.7),
            Source(rendered, 15, swaps=0.4),
            Source(taught, 34, swaps=0.4, may_be_wrong=True),
            # These are the most like our users' references.
            Source([own for own in taught if own.text in excite], 6, swaps=0.5, may_be_wrong=True),
            *self._small_sources(),
        ]
        return Course(sources, self.varier(taught), size=96, length=100)

    def _small_sources(self) -> list[Source]:
        cases = [text for text in self.data.decisions if text.is_labelled]
        return [Source(fragments_of(self.kept), 2.5, swaps=0.5), Source(cases, 0.5)]

    def varier(self, taught: list[LabelledText]) -> Varier:
        stock, chance = Stock(real_people(self.data.names)), random.Random(0)
        invented = (invent_person(stock, chance) for _ in range(N_PEOPLE))
        people = [(f"{own.particle} {own.family}".strip(), own.given) for own in invented]
        return Varier(self.real + self.invented + taught, people)

    def _loosened(self, texts: list[LabelledText]) -> list[LabelledText]:
        return self._without(references_of(self.held_out) + self.real, map(loosened, texts))

    @staticmethod
    def _without(unwanted: list[LabelledText], texts: Iterable[LabelledText]) -> list[LabelledText]:
        """Corpora differ in whether they keep a reference's number, so its end is compared."""
        ends = {letters_of(text.text)[-60:] for text in unwanted}
        return [text for text in texts if letters_of(text.text)[-60:] not in ends]
