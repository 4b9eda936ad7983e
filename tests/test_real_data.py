"""Floors for the accuracy on real papers, a little below the figures in the docs."""

import subprocess
import sys

import pytest

from tests.helpers import run


def score(shared, mode, gold, path):
    done = subprocess.run(
        [sys.executable, shared / "score.py", mode, shared / gold, path],
        capture_output=True,
        text=True,
        check=True,
    )
    return {tuple(row[:2]): row for row in map(str.split, done.stdout.splitlines())}


@pytest.fixture(scope="module")
def lines(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")
    for split in ("train", "dev"):
        score(shared, "lines", f"data/excite/{split}", folder / split)
    return folder


def test_strings(shared, lines, tmp_path):
    run("parse", lines / "dev", "-o", tmp_path / "out.jsonl")
    rows = score(shared, "strings", "data/excite/dev", tmp_path / "out.jsonl")
    for measure, floor in {
        "author": 0.975,
        "editor+org": 0.915,
        "title": 0.885,
        "container": 0.815,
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
    assert (
        float(
            score(shared, "strings", "data/excite/dev", tmp_path / "out.jsonl")["de+en", "person"][
                4
            ]
        )
        >= 0.93
    )
