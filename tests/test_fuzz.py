"""Seeded mutations of our own samples. Every outcome is a result or a clear error."""

import io
import json
import random
import warnings
from contextlib import suppress

import pytest

import spacy_authx
from spacy_authx import AuthxError
from spacy_authx.export.formats import FORMATS, writer_of
from spacy_authx.names.knowledge_base import KnowledgeBase
from spacy_authx.records.result_files import read_results
from spacy_authx.training.corpora.tasks import read_tasks
from tests.helpers import EXAMPLE, PAPER, make_pdf, run, write
from tests.test_cases import CASES
from tests.test_knowledge import SOURCES

PIECES = [
    "\n",
    "\f",
    "\r",
    "-\n",
    "\xad",
    "\u0308",
    "¨",
    " ",
    "1 ",
    "[2]",
    "ders.",
    "———",
    "(cid:9)",
    "\0",
    "😀",
    "ﬁ",
    '"',
    "{",
    "<",
    "²",
    "\t",
    ".",
]


def mutated(content, chance):
    pieces = (
        [piece.encode() for piece in PIECES] + [b"\xff"] if isinstance(content, bytes) else PIECES
    )
    for _ in range(chance.choice([1, 2, 5, 20])):
        start = chance.randint(0, len(content))
        end = start + chance.choice([0, 0, 1, 3, 40, 400])
        content = (
            content[:start]
            + chance.choice([*pieces, content[:0], content[start:end] * 2])
            * chance.choice([1, 1, 1, 30])
            + content[end:]
        )
    return content


def test_files_under_caps_on_time_and_memory(tmp_path):
    chance, samples = (
        random.Random(0),
        [
            PAPER.encode(),
            make_pdf(tmp_path / "a.pdf", columns=2, pageCompression=0, invariant=1).read_bytes(),
        ],
    )
    for n in range(300):
        write(tmp_path / f"in/{n}.pdf", mutated(samples[n % 2], chance))
    write(tmp_path / "in/empty.pdf", "")
    run(
        "extract",
        tmp_path / "in",
        "-o",
        tmp_path / "out.jsonl",
        "--timeout",
        30,
        "--max-memory",
        1000,
        status=1,
    )
    results = list(read_results(tmp_path / "out.jsonl"))
    assert len(results) == 301
    for result in results:
        assert result.status == "ok" or (
            result.status != "timeout" and "report this" not in result.message
        ), result
    for name in FORMATS:
        writer_of(name)(results, io.BytesIO())


@pytest.mark.parametrize("input", ["auto", "references"])
def test_docs_keep_their_text_and_their_spans_fit(input):
    import spacy

    nlp, chance = spacy.blank("de"), random.Random(1)
    nlp.add_pipe("reference_segmenter", config={"input": input})
    nlp.add_pipe("name_lexicon")
    nlp.add_pipe("author_crf")
    texts = [mutated(chance.choice(CASES)["text"], chance) for _ in range(600)] + PIECES
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert doc.text == text and all(entity._.name_role for entity in doc.ents)
        assert len(doc.spans["references"]) == len(spacy_authx.references(doc))


@pytest.mark.parametrize("name", SOURCES)
def test_name_sources(name, tmp_path):
    chance, content = random.Random(2), SOURCES[name]
    for _ in range(40):
        path = write(
            tmp_path / name,
            mutated(content if isinstance(content, bytes) else content.encode(), chance),
        )
        with suppress(AuthxError), warnings.catch_warnings(record=True):
            base = KnowledgeBase.build([path])
            assert len(list(base)) == base.size > 0


def test_saved_files(nlp, tmp_path):
    spacy_authx.write(nlp(PAPER), tmp_path / "results.jsonl")
    samples = {
        lambda path: [writer_of(name)(read_results(path), io.BytesIO()) for name in FORMATS]: (
            tmp_path / "results.jsonl"
        ).read_bytes(),
        read_tasks: json.dumps(
            {"text": EXAMPLE, "spans": [{"start": 0, "end": 12, "label": "AUTHOR"}]}
        ).encode(),
        lambda path: list(KnowledgeBase.load(path)): KnowledgeBase.build(
            [write(tmp_path / "a.tsv", SOURCES["plain.tsv"])]
        ).to_bytes(),
    }
    chance, refused = random.Random(3), 0
    for read, content in list(samples.items()) * 150:
        try:
            read(write(tmp_path / "mutated", mutated(content, chance)))
        except AuthxError as error:
            refused += "mutated" in str(error)
    assert refused > 300
