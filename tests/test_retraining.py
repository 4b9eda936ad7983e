"""The parts that the packaged tagger is made with, on our invented references."""

import itertools
import random
import shutil

import numpy as np
import pytest

from scripts.corpora.wild import extents_of, references_of
from scripts.encoders import student
from scripts.encoders.lessons import COLUMNS, SCHEME, Course, Lesson, NoteLesson, Source
from scripts.encoders.note_varying import NoteVarier
from scripts.encoders.teaching import teach
from scripts.encoders.varying import Varier
from scripts.labelling.markup import parse_markup
from scripts.labelling.store import invented_items
from scripts.render.records import Shelf, record_of
from scripts.render.styles import Style, render
from spacy_authx.extraction.segmenting.finder import Finder
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.records.labelled import LabelledText, Mark
from tests.helpers import write

TEXTS = references_of(invented_items())
TRANSITIONS = np.zeros(SCHEME.legal.shape, np.float32)
STYLE = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<info><title/><id/><updated>2020-01-01T00:00:00+00:00</updated></info><citation><layout/></citation>
<bibliography><layout suffix="."><group delimiter=". ">
<names variable="author"><name initialize-with="." name-as-sort-order="first"/></names>
<text variable="title" quotes="true"/><text variable="page"/><date variable="issued" form="text"/>
</group></layout></bibliography></style>"""


def marked(text):
    return [(text.text[start:end], label) for start, end, label in text.marks]


def test_markup():
    line = "[4] <r book ?t><a>{Beyme}, K. {von}</>/<e>OECD</>: <t>A <b> {c}</></r>."
    [text] = references_of([parse_markup(line)])
    assert text.text == "[4] Beyme, K. von/OECD: A <b> {c}." and text.types == {"book"}
    assert marked(text) == [
        ("4", "LABEL"), ("Beyme, K. von", "AUTHOR"), ("Beyme", "FAMILY"), ("K.", "GIVEN"),
        ("von", "FAMILY"), ("OECD", "CORPORATE_EDITOR"), ("A <b> {c}", "TITLE"),
    ]  # fmt: skip
    for faulty in ("<r book><t>A</r>", "<r novel>A</r>", "<r book>A", "<t>A</>"):
        with pytest.raises(ValueError):
            parse_markup(faulty)


def test_varied_references_still_have_one_reading():
    chance, vary = random.Random(0), Varier(TEXTS, [("van Ost", "Uta")])
    varied = [vary(vary(text, chance, 0.5), chance, 0.5) for text in TEXTS]
    lesson = Lesson.of(varied, [False] * len(varied))
    lattice = lesson.lattice(np.zeros((len(lesson.labels), len(COLUMNS)), "f"), TRANSITIONS)
    n_readings = np.exp(lattice.restricted(lesson.labels).log_totals).round()
    assert n_readings.min() >= 1 and (n_readings == 1).mean() > 0.95


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_rendered_records_have_their_marks(tmp_path):
    shelf = Shelf(map(record_of, TEXTS), random.Random(0))
    texts = list(render(shelf, [Style(write(tmp_path / "a.csl", STYLE), "fr-FR")], 60))
    titles = {
        words.casefold() for text in TEXTS for words, label in marked(text) if label == "TITLE"
    }
    found = [words for text in texts for words, label in marked(text) if label == "TITLE"]
    assert len(found) == len(texts) > 30
    assert sum(words.casefold() in titles for words in found) > 0.6 * len(found)


def test_the_gradient_of_a_lesson():
    rng, lesson = np.random.default_rng(0), Lesson.of(TEXTS[:3], [False] * 3)
    scores = rng.normal(size=(len(lesson.labels), len(COLUMNS)))
    _, d_scores, d_transitions = lesson.gradients(scores, TRANSITIONS)
    a, b = rng.normal(size=scores.shape) * 1e-5, rng.normal(size=TRANSITIONS.shape) * 1e-5
    up, down = (lesson.gradients(scores + s * a, TRANSITIONS + s * b)[0] for s in (1, -1))
    assert (d_scores * a).sum() + (d_transitions * b).sum() == pytest.approx(
        (up - down) / 2, rel=1e-3
    )


def test_a_teacher_labels_unlabelled_references():
    tagger = Tagger.packaged()

    def encode(tokens):
        return tagger.encoder(tagger.featurizer(tokens.texts)[1], tokens.offsets)

    [text] = teach(encode, TRANSITIONS, [LabelledText("Ost, Uta (1990): Das Dorf. Ulm: Enke.")])
    assert text.types == {"book"} and marked(text)[:5] == [
        ("Ost, Uta", "AUTHOR"), ("Ost", "FAMILY"), ("Uta", "GIVEN"), ("1990", "YEAR"), ("Das Dorf", "TITLE"),
    ]  # fmt: skip


def test_the_small_encoder_learns_and_resumes(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(student, "CHECKPOINT_CHAPTERS", 2)
    course = Course([Source(TEXTS[:40], 1)], Varier(TEXTS, [("Ost", "Uta")]), size=8, length=20)
    featurizer, lesson = Tagger.packaged().featurizer, Lesson.of(TEXTS[:40], [False] * 40)
    for n_left in (3, 1):
        encoder = student.train_student(
            featurizer, course, (1, 3), TRANSITIONS, tmp_path / "checkpoint"
        )
        assert f"of at most {n_left}," in capfd.readouterr().err
        scores = encoder(featurizer(lesson.texts)[1], lesson.offsets)
        assert (
            lesson.gradients(scores, TRANSITIONS)[0]
            < lesson.gradients(0 * scores, TRANSITIONS)[0] / 5
        )
    other = Course([Source(TEXTS[40:80], 1)], course.varier, size=8, length=20)
    with pytest.raises(SystemExit, match="other material"):
        student.train_student(featurizer, other, (1, 3), TRANSITIONS, tmp_path / "checkpoint")


NOTES = extents_of(item for item in invented_items() if item["kind"] == "note")


def test_the_loss_of_a_note_against_enumeration_and_its_gradient():
    note = LabelledText("Vgl. Ost 1990, 3", (Mark(5, 16, "FULL|SHORT"),))
    rng, lesson = np.random.default_rng(0), NoteLesson.of([note], [False])
    scores = rng.normal(size=lesson.labels.shape)
    weights = {
        path: np.exp(scores[range(4), path].sum())
        for path in itertools.product(range(5), repeat=4)
        if all(b < 3 or a in (b, b - 2) for a, b in itertools.pairwise((0, *path)))
    }
    allowed = sum(weight for path, weight in weights.items() if lesson.labels[range(4), path].all())
    loss, slopes, _ = lesson.gradients(scores, TRANSITIONS)
    assert loss == pytest.approx(-np.log(allowed / sum(weights.values())))
    step = rng.normal(size=scores.shape) * 1e-5
    up, down = (lesson.gradients(scores + sign * step, TRANSITIONS)[0] for sign in (1, -1))
    assert (slopes * step).sum() == pytest.approx((up - down) / 2, rel=1e-3)


def test_a_finder_learns_from_varied_notes(tmp_path):
    tagger, notes = Tagger.packaged(), NOTES[::40]
    varier = NoteVarier(Varier(TEXTS, [("Ost", "Uta")]), [TEXTS], ["Ebd., S. 3"])
    course = Course([Source(notes, 1, swaps=0.5)], varier, 8, 30, NoteLesson)
    encoder = student.train_finder(
        tagger.featurizer, course, (3, 4), tagger.encoder, tmp_path / "checkpoint"
    )
    found = Finder(tagger.featurizer, encoder).find([note.text for note in notes])
    assert (
        np.mean([len(own) == len(note.marks) for own, note in zip(found, notes, strict=True)]) > 0.7
    )
