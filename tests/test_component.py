"""`author_crf` keeps the habits of spaCy's own components."""

import json
import subprocess
import sys

import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from spacy.training import Example
from thinc.api import chain, noop

import spacy_authx
from spacy_authx import AuthxError
from tests.helpers import (
    EXAMPLE,
    PAPER,
    ROOT,
    SAMPLE,
    make_pdf,
    results_of,
    run,
    saved_results,
    write,
)

HMM = {"@architectures": "spacy_authx.HMM.v1"}


@spacy.registry.architectures("tests.Wrapped.v1")
def build_wrapped(order: int):
    return chain(noop(), spacy.registry.get("architectures", "spacy_authx.CRF.v1")(order=order))


def test_the_model_is_the_one_that_runs(nlp):
    model = nlp.get_pipe("author_crf").model
    assert nlp(EXAMPLE).ents and nlp.get_pipe("author_crf").model is model
    model.get_param("T")[:, :-2] = -99
    other = spacy.blank("de")
    other.add_pipe("author_crf")
    assert not nlp(EXAMPLE).ents
    assert len(other(EXAMPLE).ents) == 2


def test_another_architecture_has_to_be_trained(tmp_path):
    nlp = spacy.blank("de")
    assert nlp.add_pipe("author_crf", config={"model": HMM}).model.name == "hmm"
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        with pytest.raises(AuthxError, match="no weights"):
            pipeline(EXAMPLE)


def test_a_saved_config_names_the_architecture_of_its_base(trained, sample_references, tmp_path):
    options = "--references", sample_references, "--set", "max_steps=1", "-o", tmp_path / "out"
    assert "in place of" in run("train", "--config", "hmm", "--base", trained, *options).stderr
    nlp = spacy.load(tmp_path / "out")
    assert nlp.config["components"]["author_crf"]["model"]["@architectures"] == "spacy_authx.CRF.v1"


def test_an_architecture_of_someone_elses(sample_references, tmp_path):
    config = spacy.util.load_config(ROOT / "configs/default.cfg")
    config["components"]["author_crf"]["model"] = {"@architectures": "tests.Wrapped.v1", "order": 1}
    config.to_disk(tmp_path / "config.cfg", interpolate=False)
    names, model = ("--names", SAMPLE / "names.tsv"), tmp_path / "model"
    run(
        "train",
        "--config",
        tmp_path / "config.cfg",
        *names,
        "--references",
        sample_references,
        "-o",
        model,
    )
    nlp = spacy.load(model)
    assert [layer.name for layer in nlp.get_pipe("author_crf").model.layers] == ["noop", "crf"]
    assert [entity.text for entity in nlp(EXAMPLE).ents] == ["Andretta, G.", "Baethge, M."]
    arguments = "parse", write(tmp_path / "a.txt", EXAMPLE), "--model", model
    assert len(results_of(*arguments)[0]["references"][0]["authors"]) == 2
    elsewhere = run(*arguments, cwd=tmp_path, status=1)
    assert "tests.Wrapped.v1 is not registered" in elsewhere.stderr


def test_span_keys_and_the_scorer_are_settings():
    spacy.registry.scorers("tests.count.v1")(
        lambda: lambda examples, **cfg: {"key": cfg["spans_key"]}
    )
    nlp = spacy.blank("de")
    nlp.add_pipe("reference_segmenter", config={"spans_key": "refs", "sections_key": "lists"})
    nlp.add_pipe("name_lexicon", config={"spans_key": "matches"})
    nlp.add_pipe(
        "author_crf",
        config={"spans_key": "fields", "references_key": "refs", "mentions_key": "cited"},
    )
    doc = nlp(PAPER)
    assert set(doc.spans) == {"refs", "lists", "matches", "fields", "cited"}
    assert [mention.text for mention in spacy_authx.mentions(doc, "cited")] == ["Müller (2003)"]
    assert len(spacy_authx.references(doc)) == len(doc.spans["refs"]) == 6
    with pytest.raises(AuthxError, match="no records under 'felds', only fields"):
        spacy_authx.references(doc, "felds")
    example = Example(nlp.make_doc(PAPER), doc)
    assert nlp.evaluate([example])["authx_per_type"]["TITLE"]["f"] == 1
    nlp.replace_pipe("author_crf", "author_crf", config={"scorer": {"@scorers": "tests.count.v1"}})
    assert nlp.evaluate([example])["key"] == "reference_fields"


@pytest.mark.parametrize("config", sorted(ROOT.glob("configs/*.cfg")), ids=lambda path: path.stem)
def test_spacy_can_debug_our_configs(config, tmp_path, capsys):
    debug_config(config, show_funcs=True)
    references = write(tmp_path / "a.txt", "\n".join([EXAMPLE] * 120))
    paths = {
        "paths.references": str(references),
        "paths.dev": str(SAMPLE / "5-References/paper-01.xml"),
    }
    debug_data(config, config_overrides=paths, silent=False)  # It exits if it finds an error.
    printed = capsys.readouterr().out
    assert "Config is valid" in printed and "121 training docs" in printed


def test_a_single_setting_has_none_below_it(tmp_path):
    references = write(tmp_path / "a.txt", EXAMPLE)
    settings = "--set", "seed=1", "--set", "seed.first=2"
    done = run("train", "--references", references, *settings, "-o", tmp_path / "model", status=1)
    assert "seed is a single setting" in done.stderr


def test_the_model_may_be_an_installed_package(trained, tmp_path, monkeypatch):
    command = "spacy", "package", trained, tmp_path, "--name", "cited", "--build", "none"
    subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
    monkeypatch.syspath_prepend(tmp_path / "de_cited-0.0.0")
    source = write(tmp_path / "a.txt", EXAMPLE)
    assert results_of("parse", source, "--model", "de_cited") == results_of(
        "parse", source, "--model", trained
    )


def test_read_takes_bytes_and_write_takes_references(nlp, tmp_path):
    pdf = make_pdf(tmp_path / "a.pdf")
    found = spacy_authx.references(nlp(spacy_authx.read(pdf.read_bytes())))
    assert found == spacy_authx.references(nlp(spacy_authx.read(pdf))) and len(found) == 6
    for given, size in ((found, 6), (found[0], 1)):
        spacy_authx.write(given, tmp_path / "a.jsonl")
        assert [len(result["references"]) for result in saved_results(tmp_path / "a.jsonl")] == [
            size
        ]
    with pytest.raises(spacy_authx.ReadError, match="damaged"):
        spacy_authx.read(b"%PDF-1.4")


@pytest.mark.parametrize(
    "reference, cause",
    [({"text": "x", "authors": "Ost"}, "references[0].authors"), ({"title": "x"}, "text")],
)
def test_saved_results_are_validated(reference, cause, tmp_path):
    saved = write(tmp_path / "a.jsonl", json.dumps({"source": "a", "references": [reference]}))
    assert cause in run("convert", saved, status=1).stderr


def test_results_that_went_through_a_data_frame(tmp_path):
    reference = {"text": "x", "year": 1997, "page": "3", "title": None, "editors": None}
    saved = write(
        tmp_path / "a.jsonl",
        json.dumps({"source": "a\udcff", "message": None, "references": [reference]}),
    )
    [result] = results_of("convert", saved)
    assert result["source"] == "a\udcff"
    assert result["references"][0].items() >= {"year": "1997", "page": 3, "editors": []}.items()
