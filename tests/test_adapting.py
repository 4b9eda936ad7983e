"""Adapting learns what it is shown, and otherwise leaves the model alone."""

import json
import random
import re

import pytest

from tests.helpers import REFERENCES, ROOT, SAMPLE, results_of, run, write

NAMES = SAMPLE / "names.tsv"
PEOPLE = [line.split("\t")[:2] for line in NAMES.read_text("utf-8").splitlines()[1:]]
TITLES = [
    "Arbeit und Alltag",
    "Wege in den Beruf",
    "Die geteilte Schule",
    "Pflege zu Hause",
    "Das Dorf",
]
OLD = ROOT / "tests/data/stored/1/full"


def records(model, lines, folder):
    options = ("--model", model) if model else ()
    [result] = results_of("parse", write(folder / "lines.txt", "\n".join(lines)), *options)
    return result["references"]


def authors(records):
    return [[[name.get("family"), name.get("given")] for name in r["authors"]] for r in records]


def printed(form, people):
    chance = random.Random(0)
    return [
        form.format(F=family, G=given, T=chance.choice(TITLES), Y=chance.randint(1950, 2020))
        for family, given in people
    ]


def task(text, **marked):
    """Each label's value is the words to mark."""
    places = ((re.search(rf"\b{re.escape(words)}", text), label) for label, words in marked.items())
    spans = [{"start": at.start(), "end": at.end(), "label": label} for at, label in places]
    return json.dumps({"text": text, "spans": spans})


def without_confidence(records):
    return [(record["spans"], record.get("type")) for record in records]


@pytest.mark.parametrize("size, reason", [(5, "match in only"), (200, "too few to learn from")])
def test_with_too_little_evidence_the_model_stays_and_says_so(size, reason, tmp_path):
    """The names are those of the references, as in a thesis with its own .bib."""
    lines = printed("{F}, {G}, {T}, Paris, Fayard, {Y}.", PEOPLE[:size])
    lines += printed("{F} ({G}), {T}, Paris, Fayard, {Y}.", PEOPLE[:40])
    options = "--names", NAMES, "--references", write(tmp_path / "a.txt", "\n".join(lines))
    said = run("train", "--base", "packaged", *options, "-o", tmp_path / "model").stderr
    assert "stays as it was, and no reading changed" in said and reason in said
    assert records(tmp_path / "model", lines, tmp_path) == records(None, lines, tmp_path)


def test_names_teach_a_form_and_unmatched_names_are_spared(tmp_path):
    form = "{T}. Bonn {Y} / {G} {F}"
    french = printed("{F} ({G}), {T}, Paris, Fayard, {Y}.", [("Vaudrelle", "Solène")] * 60)
    lines = printed(form, PEOPLE[:300]) + french
    options = "--names", NAMES, "--references", write(tmp_path / "a.txt", "\n".join(lines))
    said = run("train", "--base", "packaged", *options, "-o", tmp_path / "model").stderr
    assert re.search(r"the readings of \d+ of 360 references changed", said)
    unseen = printed(form, PEOPLE[300:340])
    found = authors(records(tmp_path / "model", unseen, tmp_path))
    assert sum(own == [person] for own, person in zip(found, PEOPLE[300:], strict=False)) >= 36
    adapted, packaged = (
        records(m, french + REFERENCES, tmp_path) for m in (tmp_path / "model", None)
    )
    assert without_confidence(adapted) == without_confidence(packaged)


@pytest.mark.parametrize("base", ["packaged", OLD], ids=["packaged", "release 0.1"])
@pytest.mark.parametrize("name", ["{F} [{G}]", "{G} | {F}", "{F} ({G}"])
def test_twelve_labels_teach_a_new_form_of_name(base, name, tmp_path):
    people = [person for person in PEOPLE if all(part.isalpha() for part in person)]
    lines = printed(name + " = {T}. Bonn: Beck, {Y}.", people[:32])
    tasks = [
        task(line, AUTHOR=line.partition(" =")[0], FAMILY=family, GIVEN=given)
        for line, (family, given) in zip(lines[:12], people, strict=False)
    ]
    labels = write(tmp_path / "labels.jsonl", "\n".join(tasks))
    said = run("train", "--base", base, "--labels", labels, "-o", tmp_path / "model").stderr
    assert re.search(r"the readings of \d+ of 12 references changed", said)
    right = [
        a == [b]
        for a, b in zip(authors(records(tmp_path / "model", lines, tmp_path)), people, strict=False)
    ]
    assert all(right[:12]) and sum(right[12:]) >= 15
    before = records(None if base == "packaged" else base, REFERENCES, tmp_path)
    assert authors(records(tmp_path / "model", REFERENCES, tmp_path)) == authors(before)


@pytest.mark.parametrize("base", ["packaged", OLD], ids=["packaged", "release 0.1"])
def test_labels_teach_a_field_and_a_role(base, tmp_path):
    """Release 0.1 has no label for either."""
    lines = [
        f"Ost, Uta (1990): {title} ~ Lenz ~ Bonn: Beck ^{n}." for n in (2, 3, 5) for title in TITLES
    ]
    tasks = [task(line, TRANSLATOR="Lenz", EDITION=line[-2]) for line in lines]
    labels = write(tmp_path / "labels.jsonl", "\n".join(tasks))
    said = run("train", "--base", base, "--labels", labels, "-o", tmp_path / "model").stderr
    assert "Dropped" not in said
    for line, record in zip(lines, records(tmp_path / "model", lines, tmp_path), strict=True):
        assert (record["edition"], record["translators"][0]["family"]) == (line[-2], "Lenz")
    others = records(tmp_path / "model", REFERENCES, tmp_path)
    assert not any("edition" in record or "translators" in record for record in others)
