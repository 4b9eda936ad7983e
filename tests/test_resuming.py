"""After --resume, the given inputs have the results of a fresh run, and no other is lost."""

import gzip
import hashlib
import json
import shutil

import pytest

import spacy_authx
from tests.helpers import PAPER, REFERENCES, SAMPLE, make_pdf, results_of, run, saved_results, write


@pytest.fixture
def out(tmp_path, monkeypatch):
    """The finished results of the folder `in`, which has three files."""
    monkeypatch.chdir(tmp_path)
    for name, reference in zip("abc", REFERENCES, strict=False):
        write(tmp_path / f"in/{name}.txt", reference)
    run("parse", "in", "-o", "out.jsonl")
    return tmp_path / "out.jsonl"


def assert_resumes_as_fresh(out, *arguments):
    run("parse", *arguments, "-o", out, "--resume")
    run("parse", *arguments, "-o", out.with_name("fresh.jsonl"))
    assert out.read_bytes() == out.with_name("fresh.jsonl").read_bytes()


def mark(out):
    """A result that is made again loses this mark."""
    write(out, "".join(json.dumps(r | {"mark": 1}) + "\n" for r in saved_results(out)))


def marked(out):
    return ["mark" in result for result in saved_results(out)]


def test_results_have_the_checksum_of_the_bytes(tmp_path, nlp):
    packed = gzip.compress(PAPER.encode())
    files = write(tmp_path / "a.gz", packed), write(tmp_path / "b.pdf", "%PDF-broken")
    expected = [hashlib.sha256(c).hexdigest() for c in (packed, b"%PDF-broken", packed)]
    assert [
        r["sha256"] for r in results_of("extract", *files, "-", input=packed, status=1)
    ] == expected
    spacy_authx.write(nlp(spacy_authx.read(files[0])), tmp_path / "a.jsonl")
    assert saved_results(tmp_path / "a.jsonl")[0]["sha256"] == expected[0]


def test_renamed_edited_copied_and_new_files(out, tmp_path):
    (tmp_path / "in/a.txt").rename("in/z.txt")
    write(tmp_path / "in/b.txt", REFERENCES[3])
    shutil.copy("in/c.txt", "in/copy.txt")
    write(tmp_path / "in/a.txt", REFERENCES[4])
    assert_resumes_as_fresh(out, "in")
    assert {row["papers"] for row in results_of("authors", out, out, "--format", "jsonl")} == {1}


def test_what_is_done_is_not_done_again(out, tmp_path):
    mark(out)
    (tmp_path / "in/c.txt").rename("in/d.txt")
    write(tmp_path / "in/b.txt", REFERENCES[3])
    run("parse", "in", "-o", out, "--resume", "--timeout", 5)
    assert marked(out) == [True, False, True]


@pytest.mark.parametrize("way", ["absolute", "roundabout", "from inside", "moved"])
def test_the_folder_spelled_another_way(way, out, tmp_path, monkeypatch):
    write(tmp_path / "in/b.txt", REFERENCES[3])
    if way == "from inside":
        monkeypatch.chdir("in")
    if way == "moved":
        (tmp_path / "in").rename("moved")
    spellings = {"absolute": tmp_path / "in", "roundabout": "in/../in", "from inside": "."}
    assert_resumes_as_fresh(out, spellings.get(way, way))


def test_the_results_of_other_files_stay(out, tmp_path):
    before = out.read_bytes()
    (tmp_path / "in/b.txt").unlink()
    copy = write(tmp_path / "more/a.txt", REFERENCES[0])
    assert "3 file(s) from earlier" in run("parse", "more", "-o", out, "--resume").stderr
    assert out.read_bytes() == before + run("parse", copy.relative_to(tmp_path)).stdout


@pytest.mark.parametrize("first_is_gone", [False, True])
def test_files_of_one_name_in_two_working_folders(first_is_gone, tmp_path, monkeypatch):
    def resume_in(folder):
        monkeypatch.chdir(tmp_path / folder)
        run("parse", ".", "-o", "../out.jsonl", "--resume")
        return [r["references"][0]["text"] for r in saved_results(tmp_path / "out.jsonl")]

    first = write(tmp_path / "2020/a.txt", REFERENCES[0])
    second = write(tmp_path / "2021/a.txt", REFERENCES[1])
    resume_in("2020")
    if first_is_gone:
        first.unlink()
    assert resume_in("2021") == REFERENCES[:2]
    write(second, REFERENCES[2])
    assert resume_in("2021") == [REFERENCES[0], REFERENCES[2]]


def test_a_copy_outside_the_inputs_stays_from_any_folder(out, tmp_path, monkeypatch):
    write(tmp_path / "more/copy.txt", REFERENCES[0])
    run("parse", "more", "-o", out, "--resume")
    monkeypatch.chdir("in")
    run("parse", ".", "-o", out, "--resume")
    assert len(saved_results(out)) == 4


def test_results_that_were_moved(tmp_path, out):
    run("parse", "in", "-o", "a/b/out.jsonl")
    write(tmp_path / "in/b.txt", REFERENCES[3])
    assert_resumes_as_fresh((tmp_path / "a/b/out.jsonl").replace(out), "in")


@pytest.mark.parametrize("options", [["--n-best", 2], ["--min-confidence", 1]])
def test_options_that_change_results(options, out):
    assert_resumes_as_fresh(out, "in", *options)


def test_failures_are_tried_again_when_that_may_help(tmp_path):
    files = (
        make_pdf(tmp_path / "locked.pdf", encrypt="secret"),
        make_pdf(tmp_path / "long.pdf", rows=2),
    )
    out = tmp_path / "out.jsonl"
    arguments = "extract", *files, "-o", out, "--resume", "--jobs", 1
    run(*arguments, "--max-pages", 1, status=1)
    mark(out)
    run(*arguments, "--max-pages", 1, "--password", "secret", status=1)
    assert [r["status"] for r in saved_results(out)] == ["ok", "too_large"]
    assert marked(out) == [False, True] and b"secret" not in out.read_bytes()
    run(*arguments)
    assert [r["status"] for r in saved_results(out)] == ["ok", "ok"]


def test_another_model_is_refused(out, trained):
    before = out.read_bytes()
    done = run("parse", "in", "-o", out, "--resume", "--model", trained, status=1)
    assert "another model" in done.stderr and out.read_bytes() == before
    assert [path.name for path in out.parent.glob("*out*")] == [out.name]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.rstrip().encode(),
    ],
    ids=["utf-16", "with a mark", "blank lines", "no last newline"],
)
def test_it_reads_what_convert_reads(saved, out, tmp_path):
    before = out.read_bytes()
    write(out, saved(before.decode()))
    new = write(tmp_path / "new.txt", REFERENCES[5])
    run("parse", new, "-o", out, "--resume")
    assert out.read_bytes() == before + run("parse", new).stdout


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "Ost, U.", "spans": [], "source": "a.pdf"}\n',
        '{"text": "Ost, U.", "spans": [], "answer": "accept"}\n',
        '{"source": "a.pdf", "references": []}\nnotes of mine\n',
        '{"source": "a.pdf", "references": []}\n{"source": "b.pdf", "refer',
        '{"source": "Größe.pdf", "references": []}\n'.encode("cp1252"),
    ],
)
def test_anything_else_is_refused_untouched(content, out):
    before = write(out, content).read_bytes()
    assert "out.jsonl" in run("parse", "in", "-o", out, "--resume", status=1).stderr
    assert out.read_bytes() == before and len(list(out.parent.glob("*out*"))) == 1


def test_answers_are_never_replaced(out, tmp_path):
    labels = tmp_path / "labels.jsonl"
    run("review", out, "-o", labels, input=b"aq")
    of_names = ["kb", "build", SAMPLE / "names.tsv"], ["kb", "match", REFERENCES[0]]
    of_results = ["parse", "in"], ["convert", out], ["authors", out]
    for command in (*of_results, *of_names, ["evaluate", SAMPLE]):
        assert "holds answers" in run(*command, "-o", labels, status=1).stderr
    with pytest.raises(spacy_authx.AuthxError, match="holds answers"):
        spacy_authx.write([], labels)
    assert saved_results(labels)[0]["answer"] == "accept"


def test_results_without_a_checksum_are_made_again(out):
    old = [{"source": r["source"], "status": "ok", "references": []} for r in saved_results(out)]
    write(out, "".join(json.dumps(result) + "\n" for result in old * 2))
    assert_resumes_as_fresh(out, "in")
