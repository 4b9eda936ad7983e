"""What the encoders learn the finding of citations from, and in which shares."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scripts.corpora.measured import letters_of
from scripts.corpora.partial import read_sentences_of_decisions, read_templates
from scripts.corpora.stock import real_stock
from scripts.corpora.tei import read_footnotes
from scripts.corpora.wild import extents_of
from scripts.encoders.lessons import Course, NoteLesson, Source
from scripts.encoders.material import Material
from scripts.encoders.note_varying import NoteVarier
from scripts.invent.lookalikes import SUBHEADINGS, invent_lookalikes
from scripts.marked import cropped, joined, marked
from spacy_authx.extraction.extractor import Extractor
from spacy_authx.extraction.segmenting.repair import Joiner
from spacy_authx.records.labelled import LabelledText, Mark

LONGEST = 900  # characters, for BERT
N_LINES, N_LOOKALIKES, N_RUN_TOGETHER = 3500, 3000, 3000
LINES_OF_PROSE = 6
_SECTIONS = (
    "§ {} BGB|vgl. § {} StGB|§ {} Abs. {} ZPO|Art. {} Abs. {} GG|§§ {} ff. HGB|see Art. {}({}) TFEU"
    "|Article {} ECHR|art. {} du Code civil|s. o. S. {}|see chapter {}|vgl. oben Anm. {}"
).split("|")
_LEAD_INS = """Abgedruckt in|Ediert in|Veröffentlicht in|Erschienen in|Wiederabgedruckt bei
|Zitiert nach|Zit. n.|In Anlehnung an|Eigene Darstellung nach|Quelle:|Entnommen aus|Nachweise bei
|Belege bei|Näheres bei|Übersetzung nach|Abbildung bei|Ausführlich|Kritisch dazu|Zustimmend
|Ablehnend|Ebenso|Ähnlich|Anders aber|A. A.|Statt vieler|Grundlegend|Zuletzt|Weiterführend
|Instruktiv|Einführend|Exemplarisch|Zusammenfassend|So schon|Zum Begriff|Zur Diskussion s.
|Zu Leben und Werk|Im Anschluss an|Nach|Laut|Dagegen|Hierzu|Siehe etwa|Reprinted in|Quoted in
|Published in|Edited in|Reproduced in|Adapted from|Source:|Translation from|Contra|But see|Accord
|See generally|Compare|Following|According to|As argued by|Discussed in|Data from|Most recently,
|E.g.,|Cité par|Publié dans|Reproduit dans|D'après|Selon|Voir notamment|Sur ce point, v.
|En ce sens,|Cfr.|V.|Si veda|Sul punto v.|In tal senso|Per tutti|Edito in|Citato da|Secondo|Véase
|Citado por|Según|Ver|Nesse sentido,|Apud|Siehe|Siehe auch|Man vergleiche|Vergleiche dazu
|Vergleiche auch|Beispielsweise|Zum Beispiel|Etwa|Näher|For example,|Voir aussi|Comparer|Vedi
""".replace("\n", "").split("|")
# What is taken from a source, what that is about, and the word that leads to the source.
_TAKEN = [
    (
        "Photos|Images|Examples|Figures|Details|Data|Maps|Quote|Quotations|Estimates|Statistics"
        "|Historical photographs|Background|Further examples|Biographical details|Indirect quote",
        "||| of the {}| on the {}| of {}| on {} and others",
        "in|in|in|from|from|appeared in|first appeared in|are in|based on|drawn from|reported in",
    ),
    (
        "Fotos|Abbildungen|Beispiele|Zahlen|Einzelheiten|Daten|Karten|Zitat|Alle Zitate|Angaben"
        "|Weitere Beispiele|Ein Überblick|Biographische Angaben|Eine Liste|Der Wortlaut",
        "||| zu {}| zum {}| über {}| von {} und anderen",
        "in|in|in:|bei|bei|nach|aus|finden sich in|stammen aus|laut",
    ),
]
# Prose with this may hold a full citation, which nothing would mark.
_IMPRINT = re.compile(r"http|www\.|Hr?sg\.|\b[Ii]n: |Verlag|Press\b|ISBN|Urteil|Zitierung|Citation")
_CITES = re.compile(r"cfr|ivi,|ibid|cit\.|si veda", re.IGNORECASE)


@dataclass
class NoteMaterial:
    references: Material
    rendered: list[LabelledText]  # citations in notes' styles; the short ones have no type

    @cached_property
    def real(self) -> list[LabelledText]:
        return extents_of(item for item in self.references.kept if item["kind"] == "note")

    @cached_property
    def invented(self) -> list[LabelledText]:
        return extents_of(item for item in self.references.data.invented if item["kind"] == "note")

    def for_teacher_to_label(self) -> list[LabelledText]:
        """The papers' other notes, and lines of Italian notes."""
        data, chance = self.references.data, random.Random(0)
        of_papers = {note.text for paper in data.papers for note in paper.notes}
        lines = [text for text in data.notes if text not in of_papers and _CITES.search(text)]
        texts = [text for text in data.notes if text in of_papers]
        texts += chance.sample(lines, N_LINES)
        known = {letters_of(item["text"])[:40] for item in data.wild + data.own}
        return [LabelledText(text) for text in texts if letters_of(text)[:40] not in known]

    def for_teacher(self) -> Course:
        sources = [Source(self.real, 46, swaps=0.35), Source(self.invented, 34, swaps=0.35)]
        sources += self._small_sources(1.0)
        varier = self._varier([])
        return Course(sources, varier, size=12, length=32, kind=NoteLesson, longest=LONGEST)

    def for_student(self, taught: list[LabelledText], references: list[LabelledText]) -> Course:
        sources = [
            Source(self.real, 27, swaps=0.7),
            Source(self.invented, 23, swaps=0.7),
            Source(taught, 22, swaps=0.5, may_be_wrong=True),
            *self._small_sources(1.4),
        ]
        varier = self._varier(references)
        return Course(sources, varier, size=64, length=100, kind=NoteLesson, longest=3 * LONGEST)

    def _small_sources(self, scale: float) -> list[Source]:
        data, chance = self.references.data, random.Random(0)
        labelled, measured = data.folder / "labelled", data.measured
        entries = extents_of(item for item in self.references.kept if item["kind"] == "entry")
        stock = real_stock(data.names, data.excite)
        lookalikes = [invent_lookalikes(stock, chance, 6) for _ in range(N_LOOKALIKES)]
        others = [
            text
            for heading, lines in lookalikes
            for text in (*lines[:3], " ".join(lines[3 : chance.randint(4, 6)]))
        ]
        topics = [word for own in entries for word in re.findall("[A-Z][a-z]{4,}", own.text)]
        others += (SUBHEADINGS + [heading for heading, _ in lookalikes[:100]]) * 5
        sources = [  # texts, share, swaps, may_be_wrong
            (read_templates(data.folder / "records/note-templates.jsonl.gz"), 4, 1.0, True),
            (measured.without(read_footnotes(labelled / "mpilhlt-footnotes")), 1.5, 0.3, True),
            (read_sentences_of_decisions(labelled / "german-ler.jsonl.gz"), 2.5, 0.3, True),
            ([own for own in self.prose if own.marks], 4, 0.3, True),
            ([own for own in self.prose if not own.marks], 5, 0.0, True),
            ([_chain(chance, topics) for _ in range(4000)], 10, 1.0, False),
            (entries, 5, 0.0, False),
            ([_run_together(entries, chance) for _ in range(N_RUN_TOGETHER)], 3, 0.0, False),
            (list(map(LabelledText, others)), 5, 0.0, False),
        ]
        return [Source(texts, share * scale, *rest) for texts, share, *rest in sources]

    def _varier(self, taught: list[LabelledText]) -> NoteVarier:
        shorts = [
            own.text[start:end]
            for own in self.real + self.invented
            for start, end, label in own.marks
            if label == "SHORT"
        ]
        shorts += [own.text for own in self.rendered if not own.types][: len(shorts) // 2]
        full = [self.references.of_notes] * 5 + [[own for own in self.rendered if own.types]] * 2
        full += [self.references.real, taught or self.references.real]
        return NoteVarier(self.references.varier(taught), full, shorts)

    @cached_property
    def prose(self) -> list[LabelledText]:
        """Notes that explain are like a paper's prose, whose citations the list of works shows."""
        extractor, texts = Extractor.load(), []
        for paper in self.references.data.papers:
            if not paper.sections:
                continue
            [found], joiner = extractor.parse([paper]), Joiner(paper.document)
            # "Ost 1990; 1992" has two mentions that begin alike, and the longer one stays.
            spans = list(dict(own.span for own in found.mentions if own.note is None).items())
            before_list = [line for line in paper.prose if line[1] < paper.sections[-1][0]]
            for at in range(0, len(before_list), LINES_OF_PROSE):
                passage = joiner.join(before_list[at : at + LINES_OF_PROSE])
                inside = [own for own in spans if own[0] < passage.end and own[1] > passage.start]
                marks = (Mark(*passage.place(*own), "SHORT") for own in inside)
                marks = (mark for mark in marks if mark.start < mark.end)
                texts.append(_whole_sentences(LabelledText(passage.text, tuple(marks))))
        return [text for text in texts if not _IMPRINT.search(text.text)]


def _whole_sentences(text: LabelledText) -> LabelledText:
    """A table has none, and stays whole."""
    found = re.search(r"(?<=\w\w\w\. )[A-ZÄÖÜ].{60,}[\w)]\.(?= [A-ZÄÖÜ])", text.text)
    return cropped(text, *found.span()) if found else text


def _chain(chance: random.Random, topics: Sequence[str]) -> LabelledText:
    """Slots with nothing but a sign or a word between them."""
    joint = chance.choice(["; ", "; ", "; ", ". ", " ; ", "; see also ", "; vgl. auch ", " und "])
    slots = [marked("x", "SLOT"), joint] * chance.choice([1, 1, 1, 2, 2, 3, 4, 7])
    if chance.random() < 0.2:  # A bare section of a statute is no citation.
        form = chance.choice(_SECTIONS).format(chance.randint(1, 400), chance.randint(1, 4))
        slots[2 * chance.randrange(len(slots) // 2)] = form
    lead_in = chance.choice(["", "", "See", "Vgl.", "Voir", *chance.sample(_LEAD_INS, 5)])
    lead_in = "Vergleiche" if lead_in == "Vgl." and chance.random() < 0.4 else lead_in
    if chance.random() < 0.25:
        what, about, word = (chance.choice(own.split("|")) for own in chance.choice(_TAKEN))
        lead_in = f"{what}{about.format(chance.choice(topics))} {word}"
    return joined([f"{lead_in} ".lstrip(), *slots[:-1], "."])


def _run_together(entries: Sequence[LabelledText], chance: random.Random) -> LabelledText:
    """Several entries of a list on one line, perhaps lettered as in chemistry."""
    letter = chance.choice(["", "", "", "", "({}) ", "{}) "])
    joint, pieces = chance.choice([" ", " ", " ", "; ", " - "]), list[str | LabelledText]()
    for own in "abcd"[: chance.choice([2, 2, 2, 3, 4])]:
        entry = chance.choice([e for e in chance.sample(entries, 9) if e.marks] or entries)
        start, end, _ = next(iter(entry.marks), Mark(0, len(entry.text), ""))
        text = entry.text[start:end].rstrip(". ") + ("" if joint == "; " else ".")
        pieces += [joint if pieces else "", letter.format(own), marked(text, "FULL")]
    return joined(pieces)
