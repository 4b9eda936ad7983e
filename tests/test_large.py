"""The large model. `scripts/check-large` installs what most of these need, and downloads BERT."""

import pickle
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import spacy

import spacy_authx
from spacy_authx import AuthxError
from spacy_authx.extraction.tagging import large
from tests.helpers import FAMILIES, PAPER, REFERENCES, ROOT, families, posix, results_of, run, write

needs_extra = pytest.mark.skipif(not find_spec("transformers"), reason="needs the extra `large`")
DOUBTFUL = "Lenz Otto, Vom Dorf zur Stadt, Wandel im Ries, Ulm Enke 1990"


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("de")
    nlp.add_pipe("author_crf", config={"size": "large", "input": "references"})
    return nlp


def test_without_the_extra_the_error_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "transformers", None)
    for command in ("parse", "extract"):
        said = run(command, write(tmp_path / "a.txt", PAPER), "--model", "large", status=1).stderr
        assert 'pip install ".[large]"' in said
    with pytest.raises(AuthxError, match="extra `large`"):
        spacy.blank("de").add_pipe("author_crf", config={"size": "large"})
    with pytest.raises(AuthxError, match="default, large"):
        spacy.blank("de").add_pipe("author_crf", config={"size": "huge"})


@needs_extra
def test_without_the_download_the_error_says_what_to_do(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    options = "parse", write(tmp_path / "a.txt", DOUBTFUL), "--model", "large"
    assert "--bert" in run(*options, env=offline, status=1).stderr
    assert "lacks config.json" in run(*options, "--bert", tmp_path, status=1).stderr

    folder = tmp_path / "bert"
    folder.mkdir()
    for name in large.BERT_FILES:
        (folder / name).symlink_to(Path(large.find_bert(), name))
    assert results_of(*options, "--bert", folder, env=offline) == results_of(*options)
    nlp = spacy.blank("de")
    nlp.add_pipe("author_crf", config={"size": "large", "bert": str(folder)})
    nlp.to_disk(tmp_path / "saved")
    assert results_of("parse", tmp_path / "a.txt", "--model", tmp_path / "saved", env=offline)
    (folder / "model.safetensors").unlink()
    write(folder / "model.safetensors", "half a download")
    assert "damaged" in run(*options, env={large.BERT_VARIABLE: str(folder)}, status=1).stderr


@needs_extra
def test_workers_use_it(tmp_path):
    paper = write(tmp_path / "a.txt", PAPER)
    [result], [default] = (
        results_of("extract", paper, "--model", "large"),
        results_of("extract", paper),
    )
    assert families(result) == FAMILIES and result["settings"] != default["settings"]


@needs_extra
def test_on_a_cpu_it_reads_only_the_doubtful(nlp, monkeypatch):
    from spacy_authx.extraction.tagging import bert

    read, predict = [], bert.Bert.predict
    monkeypatch.setattr(
        bert.Bert, "predict", lambda self, t: read.extend(t.texts) or predict(self, t)
    )
    monkeypatch.setattr(bert, "gpu", lambda: None)
    _, record = spacy_authx.references(nlp(f"{REFERENCES[0]}\n{DOUBTFUL}"))
    assert read == [DOUBTFUL] and (record.year, record.place) == ("1990", "Ulm")
    monkeypatch.setattr(bert, "gpu", lambda: "cpu")
    nlp(REFERENCES[0])
    assert read == [DOUBTFUL, REFERENCES[0]]


@needs_extra
def test_references_of_any_length_and_of_no_words(nlp):
    names = "; ".join(f"Brandhorst, {initial}." for initial in "ABCDEFGHKLMN" * 30)
    long, *_ = spacy_authx.references(nlp(f"{names} Das Dorf Ulm 1990\n?!\n\u200b\U0001f600 a"))
    assert len(long.authors) == 360


@needs_extra
def test_it_is_saved_with_its_adapter_and_can_be_adapted(nlp, tmp_path):
    wanted = spacy_authx.references(nlp(DOUBTFUL))
    nlp.to_disk(tmp_path / "saved")
    options = "--references", write(tmp_path / "a.txt", DOUBTFUL)
    run("train", "--base", "large", *options, "-o", tmp_path / "adapted")
    for folder in (tmp_path / "saved", tmp_path / "adapted"):
        assert spacy_authx.references(spacy.load(folder)(DOUBTFUL)) == wanted
        [result] = results_of("parse", tmp_path / "a.txt", "--model", folder)
        assert result["references"][0]["confidence"] == wanted[0].confidence
    assert spacy_authx.references(pickle.loads(pickle.dumps(nlp))(DOUBTFUL)) == wanted

    default = spacy.blank("de")
    default.add_pipe("author_crf")
    default.to_disk(tmp_path / "saved")
    assert (
        spacy_authx.parse(DOUBTFUL, model=tmp_path / "saved")
        == spacy_authx.parse(DOUBTFUL)
        != wanted
    )


@needs_extra
@posix
def test_it_survives_a_fork(nlp):
    wanted = [entity.text for entity in nlp(DOUBTFUL).ents]
    for doc in nlp.pipe([DOUBTFUL] * 2, n_process=2, batch_size=1):
        assert [entity.text for entity in doc.ents] == wanted


@needs_extra
def test_a_model_with_other_labels_cannot_be_large(tmp_path):
    folder = shutil.copytree(ROOT / "tests/data/stored/1/full", tmp_path / "old")
    with pytest.raises(AuthxError, match="--base large"):
        spacy.load(
            folder, exclude=["vocab", "tokenizer"], config={"components.author_crf.size": "large"}
        )


@needs_extra
def test_real_records(shared, tmp_path):
    from tests.test_real_data import wild_entries

    figures = wild_entries(shared, tmp_path, "--model", "large")
    assert figures["core"] >= 0.92 and figures["whole"] >= 0.87


@needs_extra
def test_it_finds_citations_in_notes_and_both_components_share_it(monkeypatch, tmp_path):
    from spacy_authx.extraction.tagging import bert

    monkeypatch.setattr(large, "SURE", 2)
    nlp = spacy.blank("de")
    for name in ("reference_segmenter", "author_crf"):
        nlp.add_pipe(name, config={"size": "large", "input": "notes"})
    nlp.to_disk(tmp_path)
    nlp, note, read, predict = (
        spacy.load(tmp_path),
        f"Vgl. {REFERENCES[2]} Anders ebd., S. 4.",
        [],
        bert.Bert.predict,
    )
    monkeypatch.setattr(
        bert.Bert,
        "predict",
        lambda self, tokens: read.append((self, tokens.texts)) or predict(self, tokens),
    )
    assert [own.text for own in spacy_authx.mentions(nlp(note))] == [REFERENCES[2], "ebd., S. 4"]
    assert [texts for _, texts in read] == [[note], [REFERENCES[2]]] and read[0][0] is read[1][0]
