"""The corrections that the page and `review` share."""

import io
import random
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from typing import get_args

import pytest

import spacy_authx
from spacy_authx.errors import AuthxError
from spacy_authx.export.formats import FORMATS, writer_of
from spacy_authx.extraction.extractor import Extractor
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.records.jsonl import from_record, to_record
from spacy_authx.records.reference import FIELDS, WORK_TYPES
from spacy_authx.records.result import Result
from spacy_authx.training.corpora.tasks import Task
from spacy_authx.training.review.corrections import (
    LABELS,
    Action,
    Correction,
    Entry,
    correct,
    passed_on,
    readings_of,
)
from tests.helpers import REFERENCES, run, write

CHAPTER = "Ost, Eva/West, K. (1990): Das Dorf im Wandel. In: ders. (Hg.): Werke. Bonn/Wien: Beck, S. 1-20."
CASE = "Smith v. Jones, 347 U.S. 483 (1954)."
TEXTS = [
    *REFERENCES,
    CHAPTER,
    "Ders. (1991): Die Stadt. 2. Aufl. Köln: Beck. ISBN 978-3-16-148410-0",
    "— (1992): Das Land (Reihe Alltag 4). Köln: Beck.",
    CASE,
    "[4] Ng TW, Wu X, et al. Sleep in “old” age? J Rest. 2019;12(3):e1-9. https://doi.org/10.1000/xy_(2)z",
    "Amt für Wege (Hg.) (o. J.): Brücken 🌉. Übers. von Jan de Wit. www.example.org/a/b.html (Zugriff 3.4.21)",
    "King, M. L., Jr., & McDonald, J.-P. u. a. (2001a, May 3). Why wait. The Daily Post, pp. 3 ff.",
]


def entries(*texts, model=None):
    return [Entry(reference) for reference in spacy_authx.parse(texts, model=model)]


def change(entry, action, printed="", label="", previous=None, following=None, **more):
    start = entry.reference.text.index(printed)
    correction = Correction(action, start, start + len(printed), label, **more)
    return correct(Tagger.packaged(), correction, entry, previous, following)


def mark(entry, printed, label, previous=None):
    [entry] = change(entry, "mark", printed, label, previous)
    return entry


def names(own):
    return [name.inverted() for name in own]


def differences(old, new):
    return {
        key: getattr(new.reference, key)
        for key in FIELDS
        if getattr(old.reference, key) != getattr(new.reference, key)
    }


def labels(entry):
    return {(entry.reference.text[a:b], label) for a, b, label in entry.task.labelled.marks}


@pytest.fixture
def chapter():
    return entries(CHAPTER)[0]


def test_accepting_changes_no_value_and_teaches_all_of_it(chapter):
    chapter.reference.authors[0].person, chapter.reference.label = "P7", "12"
    [accepted] = change(chapter, "accept")
    record = accepted.reference
    assert not differences(chapter, accepted) and record.spans == chapter.reference.spans
    assert record.authors[0].person == "P7" and record.editors[0].inherited
    assert {record.confidence, *(name.confidence for name in record.all_names())} == {1.0}
    assert labels(accepted) >= {("Eva", "GIVEN"), ("ders", "REPEATED_EDITOR"), ("1990", "YEAR")}
    assert Task.from_line(accepted.task.to_line()).labelled.types == {"chapter"}


@pytest.mark.parametrize(
    ("printed", "label", "changes"),
    [
        (" Wande", "SERIES", {"title": "Das Dorf im", "series": "Wandel"}),
        (": Das Dorf ", "TITLE", {"title": "Das Dorf"}),
        ("Werke.", "TITLE", {"title": "Werke", "container": None}),
        ("Wien:", "PLACE", {"place": "Wien"}),
        ("(1990)", "ORIGINAL_YEAR", {"year": None, "original_year": "1990"}),
        ("(1990)", "DATE", {"date": "1990"}),
    ],
)
def test_a_mark_changes_only_what_it_touches(chapter, printed, label, changes):
    marked = mark(chapter, printed, label)
    assert differences(chapter, marked) == changes
    assert names(marked.reference.all_names()) == names(chapter.reference.all_names())


def test_a_second_place_stays_and_takes_over(chapter):
    marked = mark(mark(chapter, "Wien", "PLACE"), "Werke", "SERIES")
    assert marked.reference.place == "Wien" and ("Bonn", "PLACE") in labels(marked)
    assert change(marked, "unmark", "Wien")[0].reference.place == "Bonn"


def test_a_link_can_be_cut_and_gives_its_doi():
    [entry] = entries("Ost, E. (1990): Das Dorf. https://doi.org/10.1000/abc.Bonn")
    record = mark(entry, "Bonn", "PLACE").reference
    assert (record.doi, record.place) == ("10.1000/abc", "Bonn")


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("Weber, Max", "Weber, Max"),
        ("Max Weber", "Weber, Max"),
        ("M. Weber", "Weber, M."),
        ("Weber M", "Weber, M"),
        ("Beyme, Klaus von", "von Beyme, Klaus"),
        ("King, M. L., Jr.", "King, M. L., Jr."),
        ("Prof. Dr. Eva Ost", "Ost, Eva"),
        ("Phil Ost", "Ost, Phil"),
        ("Aristoteles", "Aristoteles"),
    ],
)
def test_the_parts_of_a_person_are_worked_out(printed, name):
    [entry] = entries(f"Nord, U. (1990): Briefe an {printed} et al., Bonn: Beck.")
    record = mark(entry, f" {printed} ", "EDITOR").reference
    assert names(record.editors) == [name] and record.editors_et_al and not record.et_al


def test_the_parts_can_be_mended():
    [entry] = entries("Ana Pardo Ruiz (1990): Das Dorf. Bonn: Beck.")
    for printed, label, name in [
        ("Pardo Ruiz", "FAMILY", "Pardo Ruiz, Ana"),
        ("Pardo", "GIVEN", "Ruiz, Ana Pardo"),
        ("Ana", "GIVEN", "Pardo Ruiz, Ana"),
        ("Ana", "FAMILY", "Ana, Pardo Ruiz"),
    ]:
        entry = mark(entry, printed, label)
        assert names(entry.reference.authors) == [name]
    assert names(change(entry, "swap", "Ruiz")[0].reference.authors) == ["Pardo Ruiz, Ana"]


def test_a_name_that_is_cut_keeps_its_other_person(chapter):
    as_one = mark(chapter, "Ost, Eva/West, K.", "AUTHOR")
    assert len(as_one.reference.authors) == 1
    assert names(mark(as_one, "Ost, Eva", "AUTHOR").reference.authors) == ["Ost, Eva", "West, K."]


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        (Correction("mark", 70, 74, "YEAR"), "'Bonn' holds no year"),
        (Correction("mark", 90, 94, "ISBN"), "check digit"),
        (Correction("mark", 19, 23, "AUTHOR"), "holds no name"),
        (Correction("mark", 23, 26, "TITLE"), "holds no word"),
        (Correction("mark", 70, 74, "GIVEN"), "No person"),
        (Correction("mark", 0, 13, "FAMILY"), "inside one person"),
        (Correction("mark", 0, 3, "REPEATED_AUTHOR"), "no names before"),
        (Correction("mark", 0, 3, "COLOUR"), "Unknown label"),
        (Correction("mark", 90, 999, "TITLE"), "no stretch"),
        (Correction("unmark", -4, 3), "no stretch"),
        (Correction("type", type="poem"), "Unknown type"),
        (Correction("reading", reading=-1), "no such reading"),
        (Correction("split", 1), "Both parts"),
        (Correction("join"), "nothing to join"),
        (Correction("burn"), "Unknown action"),
    ],
)
def test_what_cannot_be_done_is_refused(chapter, correction, message):
    with pytest.raises(AuthxError, match=message):
        correct(Tagger.packaged(), correction, chapter)


def test_a_case_is_cited_as_a_whole(chapter):
    [case] = entries(CASE)
    assert differences(case, mark(case, "483", "PAGES")) == {"pages": "483"}
    [law] = change(chapter, "type", type="law")
    assert law.reference.title == CHAPTER[:-1] and law.reference.year == "1990"
    assert not law.reference.all_names() and not labels(law)
    [again] = change(law, "type", type="chapter")
    assert again.reference == change(chapter, "accept")[0].reference


def test_inherited_names_follow():
    first, *later = entries(CHAPTER, *TEXTS[7:9], REFERENCES[0])
    later = [entry.reference for entry in later]
    [swapped] = change(first, "swap", "Ost")
    assert names(swapped.reference.editors) == ["Eva, Ost"]
    heirs = passed_on(first.reference, swapped.reference, later)
    assert [names(heir.authors) for heir in heirs] == [["Eva, Ost"]] * 2
    assert not passed_on(first.reference, change(first, "swap", "West")[0].reference, later)

    [nameless] = change(first, "unmark", "Ost, Eva/West, K.")
    orphans = passed_on(first.reference, nameless.reference, later)
    assert [heir.authors for heir in orphans] == [[], []] and not nameless.reference.editors
    named = mark(nameless, "West, K.", "AUTHOR")
    heirs = passed_on(nameless.reference, named.reference, orphans)
    assert [names(heir.authors) for heir in heirs] == [names(named.reference.editors)] * 2
    assert names(named.reference.editors) == ["West, K."]


@pytest.mark.parametrize(("word", "n_names"), [("Ders.", 1), ("Dies.", 2), ("—", 2)])
def test_inherited_names_are_dropped_and_marked(word, n_names):
    first, second = entries(CHAPTER, f"{word} (1991): Die Stadt. Köln: Beck.")
    [bare] = change(second, "unmark", label="INHERITED", previous=first.reference)
    assert not bare.reference.authors
    authors = mark(bare, word, "REPEATED_AUTHOR", first.reference).reference.authors
    assert names(authors) == ["Ost, Eva", "West, K."][:n_names] and authors[0].inherited


def test_splitting_and_joining():
    [entry] = entries(f"{REFERENCES[2]} {TEXTS[7]}")
    entry.reference.page = 7
    first, second = change(entry, "split", "ers. (1991)")
    assert [first.reference.text, second.reference.text] == [REFERENCES[2], TEXTS[7]]
    assert names(second.reference.authors) == ["Dornbusch, Karl"] and second.reference.page == 7
    assert second.reference.confidence < 1 and second.task.answer == "ignore"
    head, tail = entries("Dornbusch, Karl (1987): Nach-", REFERENCES[2].partition("Nach")[2])
    assert change(head, "join", following=tail)[0].reference.text == REFERENCES[2]


def test_a_reading_is_taken_as_it_is_shown(chapter):
    readings = readings_of(Tagger.packaged(), chapter.reference)
    assert len(readings) == 5 and readings[0].probability > readings[1].probability
    for number, reading in enumerate(readings):
        [taken] = change(chapter, "reading", reading=number)
        assert taken.reference == replace(reading, probability=None)


def test_a_record_without_spans_keeps_its_values(chapter):
    entry = Entry(from_record(to_record(chapter.reference) | {"spans": []}))
    marked = mark(mark(entry, "West, K.", "AUTHOR"), "Das Dorf", "TITLE")
    record = from_record(to_record(marked.reference))
    assert [name.span for name in record.authors] == [None, (9, 17)]
    assert differences(entry, marked) == {"title": "Das Dorf"} and not marked.task.labelled.complete
    [unmarked] = change(marked, "unmark", "Ost, Eva/West, K. (1990)")
    assert not unmarked.reference.authors and not unmarked.reference.year


def test_a_model_without_roles_says_nothing_of_them(trained):
    [entry] = entries(REFERENCES[0], model=trained)
    start = REFERENCES[0].index("Müller")
    correction = Correction("mark", start, start + len("Müller, Käthe"), "EDITOR")
    [marked] = correct(Extractor.load(trained).tagger, correction, entry)
    assert labels(marked) >= {("Ahlbrink, Jörg", "AUTHOR|EDITOR"), ("Müller, Käthe", "EDITOR")}
    assert marked.task.labelled.complete == {"AUTHOR", "EDITOR"}


def random_correction(rng, text):
    start = rng.randrange(len(text))
    return Correction(
        rng.choice([*get_args(Action), *["mark"] * 12]),
        start,
        min(start + rng.choice([1, 4, 9, 18, 40]), len(text)),
        rng.choice([*LABELS, *["AUTHOR", "EDITOR", "FAMILY", "GIVEN"] * 4, "INHERITED"]),
        rng.choice(WORK_TYPES),
        rng.randrange(5),
    )


def randomly_corrected(seed, n_steps=8):
    rng, originals = random.Random(seed), entries(*TEXTS)
    for previous, entry, following in zip(originals, originals[1:], originals[2:] + originals[:1]):  # noqa: B905
        if rng.random() < 0.2:
            entry = Entry(from_record(to_record(entry.reference) | {"spans": []}))
        for _ in range(n_steps):
            correction = random_correction(rng, entry.reference.text)
            arguments = entry, previous.reference, following
            before = deepcopy(arguments)
            try:
                results = correct(Tagger.packaged(), correction, *arguments)
            except AuthxError:
                continue
            assert arguments == before
            passed_on(entry.reference, results[0].reference, [following.reference])
            yield from results
            entry = rng.choice(results)


def check(entry):
    record, task = entry
    saved = from_record(to_record(record))
    assert saved == record
    assert [name.span for name in saved.all_names()] == [name.span for name in record.all_names()]
    edges = [0, *(edge for span in record.spans for edge in span[:2]), len(record.text)]
    assert all(first <= second for first, second in pairwise(edges))
    assert Task.from_line(task.to_line()) == task


def test_random_corrections_give_sound_records_and_labels(tmp_path):
    corrected = [entry for seed in range(6) for entry in randomly_corrected(seed)]
    assert len(corrected) > 300
    for entry in corrected:
        check(entry)
    result = Result("a.pdf", references=[entry.reference for entry in corrected])
    for format in FORMATS:
        writer_of(format)([result], stream := io.BytesIO())
        assert stream.getvalue()
    saved = write(tmp_path / "labels.jsonl", b"".join(entry.task.to_line() for entry in corrected))
    options = ["--base", "packaged", "--set", "max_steps=1", "-o", tmp_path / "model"]
    assert "Dropped" not in run("train", "--labels", saved, *options).stderr
