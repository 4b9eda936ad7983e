"""Training, through the command line, `spacy train` and Python."""

import json
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example

import spacy_authx
from spacy_authx.plumbing.packaged import LEXICON_FILE, packaged_file
from spacy_authx.training.corpora.excite import read_excite
from tests.helpers import EXAMPLE, FAMILIES, REFERENCES, ROOT, SAMPLE, run, write

NAMES = SAMPLE / "names.tsv"


def author_f1(model, tmp_path):
    run("evaluate", SAMPLE, "--model", model, "-o", tmp_path / "scores.json")
    return json.loads((tmp_path / "scores.json").read_bytes())["AUTHOR"]["f"]


def files_of(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def spacy_command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "spacy", *map(str, arguments)], capture_output=True, text=True
    )


def gold_docs(nlp, labels):
    texts = list(read_excite(SAMPLE))[::3]
    return [
        spacy_authx.make_doc(nlp, t.text, [mark for mark in t.marks if mark.label in labels])
        for t in texts
    ]


def test_names_alone_teach_unseen_names(trained, tmp_path):
    nlp = spacy.load(trained)
    assert nlp.pipe_names == ["reference_segmenter", "name_lexicon", "author_crf"]
    assert nlp.get_pipe("name_lexicon").lexicon is nlp.get_pipe("author_crf").tagger.lexicon
    assert [entity.text for entity in nlp(EXAMPLE).ents] == ["Andretta, G.", "Baethge, M."]
    assert author_f1(trained, tmp_path) > 0.85


def test_spacy_train_gives_the_very_same_model(trained, sample_references, tmp_path):
    paths = "--paths.names", NAMES, "--paths.references", sample_references, "--paths.dev", SAMPLE
    done = spacy_command("train", ROOT / "configs/default.cfg", *paths, "-o", tmp_path)
    assert "Training: step" in done.stderr and "AUTHX_F" in done.stdout
    assert (tmp_path / "model-best/author_crf/tagger.zip").read_bytes() == (
        trained / "author_crf/tagger.zip"
    ).read_bytes()


@pytest.mark.parametrize(
    "options, least",
    [
        ("--config hmm", 0.7),
        ("--config memm --set max_steps=25", 0.7),
        ("--config maxent", 0.7),
        ("--config thesis --set max_steps=25", 0.45),
        (
            "--set scheme=BIE --set constraints.key=context --set constraints.other_mass=estimated",
            0.7,
        ),
        ("--set scheme=IOB1 --set ge_weight=0 --set match_weight=1", 0.7),
    ],
)
def test_other_recipes(options, least, sample_references, tmp_path):
    run(
        "train",
        "--names",
        NAMES,
        "--references",
        sample_references,
        *options.split(),
        "-o",
        tmp_path / "model",
    )
    assert author_f1(tmp_path / "model", tmp_path) > least


def test_papers_are_read_in_workers_and_a_bad_one_is_reported(tmp_path):
    bad = write(tmp_path / "cost $5.pdf", "%PDF-1.4 broken")
    done = run(
        "train",
        "--names",
        NAMES,
        "--papers",
        SAMPLE / "1-pdfs",
        "--papers",
        bad,
        "-o",
        tmp_path / "model",
    )
    assert (
        "cost $5.pdf (unreadable)" in done.stderr and author_f1(tmp_path / "model", tmp_path) > 0.85
    )


def test_a_failed_run_leaves_the_last_model(trained, tmp_path):
    model = shutil.copytree(trained, tmp_path / "model")
    options = "train", "--names", NAMES, "--references", write(tmp_path / "few.txt", EXAMPLE)
    assert "match only 0 times in 1 references" in run(*options, "-o", model, status=1).stderr
    assert files_of(model) == files_of(trained)
    assert "max_steps" in run(*options, "--set", "max_steps=many", "-o", model, status=1).stderr


def test_train_replaces_only_what_it_wrote(trained, sample_references, tmp_path):
    options = "train", "--names", NAMES, "--references", sample_references, "--set", "max_steps=1"
    spacy.blank("de").to_disk(tmp_path / "foreign")
    extended = spacy.load(trained)
    extended.add_pipe("sentencizer")
    extended.to_disk(tmp_path / "saved elsewhere")
    extended.to_disk(shutil.copytree(trained, tmp_path / "saved in place"))
    write(tmp_path / "notes/a.txt", "mine")
    for folder in list(tmp_path.iterdir()):
        before = files_of(folder)
        assert "is left as it is" in run(*options, "-o", folder, status=1).stderr
        assert files_of(folder) == before

    own = shutil.copytree(trained, tmp_path / "own")
    note = write(own / "note.txt", "mine")
    for _ in range(2):
        run(*options, "-o", own)
    assert note.read_text() == "mine" and spacy.load(own)(EXAMPLE).text == EXAMPLE
    assert files_of(own)["author_crf/tagger.zip"] != files_of(trained)["author_crf/tagger.zip"]


def test_a_model_never_uses_another_lexicon(trained, tmp_path):
    spacy.load(trained).to_disk(tmp_path)
    write(tmp_path / "author_crf/lexicon.zip", packaged_file(LEXICON_FILE).read_bytes())
    with pytest.raises(ValueError, match="not the one that it was trained with"):
        spacy.load(tmp_path)


def test_finetuning_keeps_fields_and_frozen_components(sample_references, tmp_path):
    other = spacy.blank("de")
    other.add_pipe("entity_ruler").add_patterns([{"label": "LOC", "pattern": "Wiesbaden"}])
    other.to_disk(tmp_path / "other")
    DocBin(docs=gold_docs(other, ["AUTHOR"])[:100]).to_disk(tmp_path / "authors.spacy")
    config = spacy.util.load_config(ROOT / "configs/finetune.cfg")
    config["nlp"]["pipeline"].insert(0, "entity_ruler")
    config["training"]["frozen_components"].append("entity_ruler")
    config["components"]["entity_ruler"] = {"source": str(tmp_path / "other")}
    config["initialize"]["components"]["author_crf"]["recipe"]["max_steps"] = 8
    config["paths"] |= {"names": str(NAMES), "references": str(sample_references)}
    config["paths"] |= dict.fromkeys(["labels", "dev"], str(tmp_path / "authors.spacy"))
    config.to_disk(tmp_path / "config.cfg", interpolate=False)
    assert spacy_command("train", tmp_path / "config.cfg", "-o", tmp_path).returncode == 0
    doc = spacy.load(tmp_path / "model-best")(REFERENCES[3])
    assert [entity.label_ for entity in doc.ents] == ["AUTHOR", "AUTHOR", "EDITOR", "LOC"]
    assert spacy_authx.references(doc)[0].title == "Die geteilte Schule"
    assert (
        "AUTHOR"
        in spacy_command("evaluate", tmp_path / "model-best", tmp_path / "authors.spacy").stdout
    )


def test_training_in_python_and_the_refusal_of_small_batches(nlp):
    examples = [
        Example(nlp.make_doc(doc.text), doc)
        for doc in gold_docs(nlp, ["AUTHOR", "FAMILY", "GIVEN", "YEAR", "TITLE"])
    ]
    nlp.config["initialize"]["components"] = {"author_crf": {"recipe": {"max_steps": 25}}}
    nlp.initialize(lambda: examples)
    with pytest.raises(ValueError, match="TrainingCorpus"):
        nlp.update(examples[:8])
    assert nlp.update(examples)["author_crf"] > 0
    [reference] = spacy_authx.references(nlp(REFERENCES[0]))
    assert [name.family for name in reference.authors] == FAMILIES[0] and reference.year == "1998"
    assert reference.publisher is None
    assert nlp.evaluate(examples)["authx_per_type"]["AUTHOR"]["f"] > 0.95


def test_dropped_gold_spans_are_reported(tmp_path):
    spans = [
        {"start": 0, "end": 12, "label": "AUTHOR"},
        {"start": 10, "end": 24, "label": "AUTHOR"},
        {"start": 47, "end": 56, "label": "GPE"},
    ]
    labels = write(tmp_path / "labels.jsonl", json.dumps({"text": EXAMPLE, "spans": spans}))
    messages = run(
        "train", "--labels", labels, "--set", "max_steps=1", "-o", tmp_path / "model"
    ).stderr
    assert "'G./Baethge, M.'" in messages and "'Göttingen'" in messages


def test_evaluate_reads_numbered_entries_as_parse_does(trained, tmp_path):
    def line(number):
        places = (1, len(number) - 2, "LABEL"), (len(number), len(number) + 12, "AUTHOR")
        spans = [dict(zip(("start", "end", "label"), own, strict=True)) for own in places]
        return json.dumps({"text": f"{number}Andretta, G. 1994: Wohin? Ulm.", "spans": spans})

    gold = write(tmp_path / "gold.jsonl", "\n".join(map(line, ("[1] ", "[22] "))))
    for model, label in ((["--model", trained], "AUTHOR"), ([], "LABEL")):
        rows = map(str.split, run("evaluate", gold, *model).stdout.decode().splitlines())
        assert [label, "1.000", "1.000", "1.000", "2"] in rows


def test_evaluate_lists_errors(tmp_path):
    gold = write(
        tmp_path / "gold.jsonl",
        json.dumps({"text": EXAMPLE, "spans": [{"start": 0, "end": 12, "label": "AUTHOR"}]}),
    )
    rows = [line.split() for line in run("evaluate", gold, "--errors").stdout.decode().splitlines()]
    assert ["wrong", "AUTHOR", "Baethge,", "M."] in rows and [
        "AUTHOR",
        "0.500",
        "1.000",
        "0.667",
        "1",
    ] in rows
