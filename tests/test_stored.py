"""What users stored with an earlier release must open whole."""

import pytest
import spacy

from spacy_authx import AuthxError
from spacy_authx.knowledge.base import KnowledgeBase
from spacy_authx.storage import pack
from spacy_authx.training.spans import read_tasks
from tests.helpers import FAMILIES, PAPER, ROOT, run

STORED = ROOT / "tests/data/stored/1"


def test_pipeline():
    doc = spacy.load(STORED / "pipeline")(PAPER)
    assert [e._.family_name for e in doc.ents if e._.family_name != "Gerlach"] == [
        name for own in FAMILIES for name in own
    ]


def test_knowledge_base():
    assert (
        run("kb", "export", STORED / "names.kb").stdout.decode()
        == "family\tgiven\tcount\nMüller\tJörg\t2\nvon Beyme\tKlaus\t1\n"
    )
    assert (
        "B-LN"
        in run("kb", "match", "Müller, J. (1990)", "--names", STORED / "names.kb").stdout.decode()
    )


def test_review_file():
    accepted, skipped = read_tasks(STORED / "labels.jsonl")
    assert {"AUTHOR", "FAMILY", "GIVEN", "TITLE"} <= {
        mark.label for mark in accepted.labelled.marks
    }
    assert "TITLE" in accepted.labelled.complete and skipped.answer == "ignore"


def test_a_later_format_is_refused_with_the_remedy():
    with pytest.raises(AuthxError, match="Upgrade"):
        KnowledgeBase.load(pack("knowledge base", 2, {}, {}))
