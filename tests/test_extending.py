"""The steps that docs/architecture.md gives for extending the package."""

import json
import shutil
import subprocess
import sys
import types

import spacy_authx
from spacy_authx.readers import dispatch
from spacy_authx.readers.blocks import document_from_blocks
from spacy_authx.readers.document import Role
from spacy_authx.training.corpora.excite import read_excite_file
from tests.helpers import PROSE, REFERENCES, ROOT, SAMPLE, write

ROW = '    url: str | None = _field("#e2e7ed", notation="url")\n'
NEW_FIELDS = ["printing", *(f"trial_{letter}" for letter in "abcdefghijk")]
WITH_NEW_FIELDS = """
import json, pathlib, sys, spacy, spacy_authx
from spacy_authx.export.formats import FORMATS
from tests import test_stored
from tests.helpers import SAMPLE, results_of, run

assert pathlib.Path(spacy_authx.__file__).is_relative_to(pathlib.Path.cwd())
full = test_stored.load(test_stored.STORED / "full")
assert test_stored.digest(test_stored.spans_by(full)) == test_stored.DIGESTS["spans"]["full"]

run("train", "--labels", "labels.jsonl", "--labels", "excite", "--labels", "sample", "--set", "max_steps=30", "-o", "model")
pathlib.Path("a.txt").write_text("Ost, Uta (1990): Das Dorf. 77. Aufl. Ulm: Enke.")
run("parse", "a.txt", "--model", "model", "-o", "a.jsonl")
[result] = results_of("convert", "a.jsonl")
assert result["references"][0]["printing"] == "77", result
others = results_of("parse", "others.txt", "--model", "model")[0]["references"]
assert not any("printing" in reference for reference in others), "Other words became the field."

result["references"][0]["printing"] = "zweite"
pathlib.Path("a.jsonl").write_text(json.dumps(result))
for format in set(FORMATS) - {"table", "docbin", "html", "mentions"}:
    assert b"zweite" in run("convert", "a.jsonl", "--format", format).stdout, f"{format} drops it."
"""


def test_a_field_is_one_row(tmp_path):
    """Stored models stay the same, it is learned beside a corpus that lacks it, and is exported."""
    for folder in ("spacy_authx", "configs", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    table = tmp_path / "spacy_authx/records/reference.py"
    rows = "".join(f'    {name}: str | None = _field("#eeeeee")\n' for name in NEW_FIELDS)
    write(table, table.read_text("utf-8").replace(ROW, ROW + rows))

    def book(number):
        return f"Lenz, Otto (19{number + 10}): Die Stadt. {number}. Aufl. Bonn: Beck."

    tasks = []
    for text in map(book, range(2, 12)):
        span = {
            "start": text.index("Stadt. ") + 7,
            "end": text.index(". Aufl"),
            "label": "PRINTING",
        }
        tasks.append({"text": text, "spans": [span]})
    write(tmp_path / "labels.jsonl", "\n".join(map(json.dumps, tasks)))
    # EXCITE files them under "other", ten times as often.
    markup = "<author><surname>Lenz</surname>, <given-names>Otto</given-names></author> (<year>1950</year>): <title>Die Stadt</title>. <other>{}. Aufl. Bonn</other>: <publisher>Beck</publisher>."
    write(
        tmp_path / "excite/5-References/1.xml", "\n".join(markup.format(n) for n in range(2, 102))
    )
    # The sample has none, and "S." and "Jg." are unmarked in it.
    papers = sorted(SAMPLE.glob("5-References/*.xml"))
    for paper in papers[:8]:
        write(tmp_path / "sample/5-References" / paper.name, paper.read_bytes())
    others = (text.text for text in read_excite_file(papers[8]) if "Aufl" not in text.text)
    write(tmp_path / "others.txt", "\n".join(others))
    done = subprocess.run(
        [sys.executable, "-c", WITH_NEW_FIELDS], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_a_reader_of_blocks(nlp, monkeypatch):
    blocks = [
        (Role.PARAGRAPH, PROSE),
        (Role.NOTE, "Vgl. Gerda Lohmann, Das Ende des Dorfes,\nGöttingen 1974, S. 12."),
        (Role.REFERENCE, "ohne alle Angaben"),
        (Role.PARAGRAPH, "Literatur"),
        *((Role.PARAGRAPH, reference) for reference in REFERENCES),
    ]
    module = types.SimpleNamespace(read=lambda content, options: document_from_blocks(blocks))
    monkeypatch.setitem(sys.modules, "spacy_authx.readers.trial", module)
    row = dispatch.Reader("trial", (".trial",), lambda head: head.startswith(b"TRIAL"), "trial")
    monkeypatch.setattr(dispatch, "READERS", (row, *dispatch.READERS))
    *listed, noted = spacy_authx.references(nlp(spacy_authx.read(b"TRIAL")))
    assert [reference.text for reference in listed] == ["ohne alle Angaben", *REFERENCES]
    assert (noted.origin, noted.authors[0].family) == ("note", "Lohmann")


def test_no_two_modules_share_a_name():
    names = [path.name for path in ROOT.glob("spacy_authx/**/*.py") if path.stem != "__init__"]
    assert len(names) == len(set(names))
