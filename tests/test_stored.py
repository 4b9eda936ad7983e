"""What users stored with an earlier release must open whole, and mean what it meant.

Commit 4e76efa made everything in tests/data/stored/1. If a digest differs, the code is wrong.
"""

import gzip
import hashlib
import json
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_authx
from spacy_authx import AuthxError
from spacy_authx.extraction.segmenting.segmenter import Segmenter
from spacy_authx.extraction.tagging.schemes import scheme_of_format_1
from spacy_authx.features.featurizer import Featurizer
from spacy_authx.features.fingerprints import line_digests
from spacy_authx.features.line_attributes import LineAttributes
from spacy_authx.features.token_attributes import TokenAttributes
from spacy_authx.names.knowledge_base import KnowledgeBase
from spacy_authx.names.lexicon import Lexicon
from spacy_authx.pipeline.doc_documents import document_of
from spacy_authx.plumbing import packaged
from spacy_authx.plumbing.archives import pack
from spacy_authx.readers.text import document_from_text
from spacy_authx.records.jsonl import to_record
from spacy_authx.training.corpora.tasks import read_tasks
from spacy_authx.words.kinds import listed_words
from tests.helpers import PAPER, ROOT, results_of, run, saved_results, write
from tests.test_cases import CASES
from tests.test_structured import zipped

STORED = ROOT / "tests/data/stored/1"
DIGESTS = json.loads((STORED / "digests.json").read_bytes())
CASE_TEXTS = [case["text"] for case in CASES]


def digest(data):
    return hashlib.blake2b(json.dumps(data).encode(), digest_size=6).hexdigest()


def stored_docs(name="docs.spacy"):
    return list(DocBin().from_disk(STORED / name).get_docs(spacy.blank("de").vocab))


def spans_by(nlp):
    texts = [doc.text for doc in stored_docs()] + CASE_TEXTS
    found = map(spacy_authx.references, nlp.pipe(texts))
    return [
        [[r.text, [as_in_0_1(r.text, *span) for span in r.spans]] for r in own] for own in found
    ]


def as_in_0_1(text, start, end, label):
    """Whatever the model said, that release ended a person before a closing "(...)"."""
    if label in ("AUTHOR", "EDITOR") and text[end - 1] == ")":
        end = text.rindex(" (", start, end)
    return start, end, label


def load(folder):
    return spacy.load(folder, exclude=["vocab", "tokenizer"])


@pytest.mark.parametrize("words", ["tokens", "whole words"])
def test_attributes_of_tokens(words):
    texts = [r.text for doc in stored_docs() for r in spacy_authx.references(doc)] + CASE_TEXTS
    featurizer = Featurizer(list(DIGESTS[words]), Lexicon.of_format_1(), words == "whole words")
    assert featurizer.digests([*texts, " ".join(listed_words())]) == DIGESTS[words]


def test_attributes_of_lines():
    documents = [*map(document_of, stored_docs()), *map(document_from_text, CASE_TEXTS)]
    assert line_digests(DIGESTS["lines"], documents) == DIGESTS["lines"]


def test_schemes_and_the_files_that_old_pipelines_lean_on():
    schemes = {name: digest(scheme_of_format_1(name).to_stored()) for name in DIGESTS["schemes"]}
    assert schemes == DIGESTS["schemes"]
    for name, sha256 in DIGESTS["files"].items():
        assert (
            hashlib.sha256((packaged.WEIGHTS_OF_FORMAT_1 / name).read_bytes()).hexdigest() == sha256
        )


@pytest.mark.parametrize("name", DIGESTS["spans"])
def test_pipelines_give_the_same_spans_also_when_saved_again(name, tmp_path):
    nlp = load(STORED / name)
    nlp.to_disk(tmp_path)
    assert digest(spans_by(nlp)) == digest(spans_by(load(tmp_path))) == DIGESTS["spans"][name]
    [result] = results_of("extract", write(tmp_path / "a.txt", PAPER), "--model", STORED / name)
    assert [r["spans"] for r in result["references"]] == [
        list(map(list, r.spans)) for r in spacy_authx.references(nlp(PAPER))
    ]


@pytest.mark.parametrize("name", DIGESTS["spans"])
def test_pipelines_do_not_use_what_is_packaged_now(name, monkeypatch):
    pipeline = load(STORED / name)
    monkeypatch.setattr(Lexicon, "packaged", None)
    monkeypatch.setattr(Segmenter, "packaged", None)
    assert digest(spans_by(pipeline)) == DIGESTS["spans"][name]


def test_a_segmenter_stores_its_own_lexicon(tmp_path):
    nlp, own = spacy.blank("de"), Lexicon.build([("Ost", "Uta", 1)])
    finder = Segmenter.packaged().finder
    finder = replace(finder, featurizer=Featurizer(finder.featurizer.templates.templates, own))
    nlp.add_pipe("reference_segmenter").segmenter = replace(Segmenter.packaged(), finder=finder)
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("reference_segmenter").segmenter.lexicon is own


def test_a_new_model_notices_a_changed_attribute_of_tokens(trained, monkeypatch):
    before = TokenAttributes.__getitem__
    monkeypatch.setattr(
        TokenAttributes, "__getitem__", lambda self, name: before(self, name) + (name == "position")
    )
    with pytest.raises(AuthxError, match="another meaning of position"):
        spacy.load(trained)


def test_a_new_model_notices_a_changed_attribute_of_lines(trained, monkeypatch):
    before = LineAttributes.height
    monkeypatch.setattr(LineAttributes, "height", property(lambda self: before.fget(self) + 1))
    with pytest.raises(AuthxError, match="another meaning of height"):
        spacy.load(trained)


def test_docs_and_results(tmp_path):
    docs, [from_results, chapter] = stored_docs(), stored_docs("results.spacy")
    records = spacy_authx.references(docs[3])
    assert len(records) == 25 and spacy_authx.references(from_results) == records
    results = results_of("convert", STORED / "results.jsonl")
    for reference in results[1]["references"][0], to_record(*spacy_authx.references(chapter)):
        assert reference["editors_et_al"] and "et_al" not in reference

    def without_flags(references):
        return [{key: value for key, value in r.items() if "et_al" not in key} for r in references]

    for now, then in zip(results, saved_results(STORED / "results.jsonl"), strict=True):
        assert without_flags(now["references"]) == without_flags(then["references"])
    assert run("evaluate", STORED / "results.spacy").stdout.split()[-1] != b"0"


def test_a_docs_layout_and_references_are_used_again(nlp):
    doc = stored_docs()[0]
    texts = [reference.text for reference in spacy_authx.references(doc)]
    assert document_of(doc).lines["page_width"].all()
    assert [reference.text for reference in spacy_authx.references(nlp(doc))] == texts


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


@pytest.mark.parametrize("header", ["[]", '{"kind": "knowledge base", "version": 1}'])
def test_a_damaged_header_is_named(header):
    with pytest.raises(AuthxError, match="damaged"):
        KnowledgeBase.load(zipped({"header.json": header}))


def test_a_later_format_is_refused_with_the_remedy(nlp, tmp_path):
    with pytest.raises(AuthxError, match="Upgrade"):
        KnowledgeBase.load(pack("knowledge base", 2, {}, {}))
    later = write(tmp_path / "a.jsonl", '{"source": "a", "version": 99, "references": []}')
    assert "upgrade" in run("convert", later, status=1).stderr
    doc = nlp.make_doc(PAPER)
    doc.user_data["spacy_authx.layout"] = {"version": 99}
    with pytest.raises(AuthxError, match="Upgrade"):
        nlp(doc)


def test_an_index_of_format_1_opens_whole_and_grows(tmp_path):
    folder = STORED.with_name("index-1")
    stored = write(tmp_path / "index", gzip.decompress((folder / "index.gz").read_bytes()))
    wanted = saved_results(folder / "exported.jsonl")
    assert wanted[0]["references"][0]["work"] == wanted[1]["references"][0]["work"]  # A merge.
    assert wanted[0]["references"][0]["record"] and wanted[0]["paper"]["authors"][0]["gnd"]

    def without_version(results):
        return [own | {"version": None} for own in results]

    assert without_version(results_of("index", "export", stored)) == without_version(wanted)
    spacy_authx.Index(stored).add(spacy_authx.Result("c.pdf"))
    assert without_version(results_of("index", "export", stored)[:2]) == without_version(wanted)
