"""Floors for the accuracy on real papers, a little below the figures in the docs."""

import re
import subprocess
import sys

import pytest

from benchmarks import documents
from scripts.index import scores
from spacy_authx.index.matching.model import packaged_model
from tests.helpers import families, results_of, run


def score(shared, mode, gold, path, scorer="score.py"):
    done = subprocess.run(
        [sys.executable, shared / scorer, mode, shared / gold, path],
        capture_output=True,
        text=True,
        check=True,
    )
    return {tuple(row[:2]): row for row in map(str.split, done.stdout.splitlines())}


def wild_entries(shared, folder, *options):
    """F1 by measure."""
    dev, scorer = "data/wild/dev.jsonl", "score_records.py"
    score(shared, "texts", dev, folder, scorer)
    run("parse", folder / "entries", *options, "-o", folder / "out.jsonl")
    rows = score(shared, "wild", dev, folder / "out.jsonl", scorer)
    return {key[1]: float(row[4]) for key, row in rows.items() if key[0] == "entries"}


def test_whole_records(shared, tmp_path):
    figures = wild_entries(shared, tmp_path)
    floors = {"core": 0.89, "whole": 0.84, "authors": 0.975, "title": 0.955, "type": 0.95}
    assert all(figures[measure] >= floor for measure, floor in floors.items()), figures


def test_notes(shared, tmp_path):
    dev, scorer = "data/wild/dev.jsonl", "score_records.py"
    score(shared, "texts", dev, tmp_path, scorer)
    run("parse", "--notes", tmp_path / "notes", "-o", tmp_path / "out.jsonl")
    rows = score(shared, "wild", dev, tmp_path / "out.jsonl", scorer)
    floors = {"found": 0.93, "core": 0.82, "whole": 0.77, "authors": 0.91, "short": 0.87}
    assert all(float(rows["notes", key][4]) >= floor for key, floor in floors.items())


def test_notes_and_mentions_in_documents(shared):
    figures = documents.figures(shared)
    floors = {
        "notes in PDFs: found": 0.95, "notes in PDFs: core": 0.82, "notes-only, all: works": 0.96,
        "notes-only, all: mentions": 0.95, "mentions, all: mentions": 0.84, "chapters: resolved": 0.85,
    }  # fmt: skip
    assert all(figures[name] >= floor for name, floor in floors.items()), figures
    assert [figures[f"physics-{n}: entries"] for n in (101, 39, 36)] == [101, 39, 36]


def test_nothing_is_glued_to_a_doi(shared):
    [result] = results_of("extract", shared / "data/documents/others/physics-36.pdf")
    dois = [reference["doi"] for reference in result["references"] if "doi" in reference]
    assert len(dois) > 20 and not [doi for doi in dois if re.search(r"(?i)arxiv|[,\[]|\W$", doi)]


def test_a_thesis_and_its_own_names_do_no_harm(shared, tmp_path):
    paper = shared / "data/documents/others/french-thesis.pdf"
    options = "--base", "packaged", "--names", paper.with_suffix(".bib"), "--papers", paper
    run("train", *options, "-o", tmp_path / "model")
    [before], [after] = (
        results_of("extract", paper, *o) for o in ([], ["--model", tmp_path / "model"])
    )
    assert families(after) == families(before) and sum(map(len, families(after))) > 45


@pytest.fixture(scope="module")
def lines(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")
    for split in ("train", "dev"):
        score(shared, "lines", f"data/excite/{split}", folder / split)
    return folder


def person_f1(shared, path):
    return float(score(shared, "strings", "data/excite/dev", path)["de+en", "person"][4])


def test_strings(shared, lines, tmp_path):
    run("parse", lines / "dev", "-o", tmp_path / "out.jsonl")
    rows = score(shared, "strings", "data/excite/dev", tmp_path / "out.jsonl")
    for measure, floor in {
        "author": 0.98,
        "editor+org": 0.92,
        "title": 0.895,
        "container": 0.8,
        "year": 0.99,
    }.items():
        assert float(rows["de+en", measure][4]) >= floor


def test_papers(shared, tmp_path):
    run("extract", *(shared / "data/excite/dev").rglob("*.pdf"), "-o", tmp_path / "out.jsonl")
    rows = score(shared, "papers", "data/excite/dev", tmp_path / "out.jsonl")
    assert (
        float(rows["de+en", "reference"][4]) >= 0.954 and float(rows["de+en", "author"][4]) >= 0.948
    )


def test_training_without_labels(shared, lines, tmp_path):
    run(
        "train",
        "--names",
        shared / "data/names",
        "--references",
        lines / "train",
        "-o",
        tmp_path / "model",
    )
    run("parse", lines / "dev", "--model", tmp_path / "model", "-o", tmp_path / "out.jsonl")
    assert person_f1(shared, tmp_path / "out.jsonl") >= 0.93


@pytest.mark.parametrize(
    ("name", "floor"),
    [("works-cora", 0.955), ("catalogue-dblp-scholar", 0.95), ("persons-aminer", 0.81)],
)
def test_the_index_on_sets_that_it_never_learnt(name, floor, shared):
    counts = scores.count(shared / "data", name, packaged_model())
    assert all(scores.figures_of(*own)[2] >= floor for own in counts.items())
