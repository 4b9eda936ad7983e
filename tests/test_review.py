"""`review`, at a terminal and in a pipe."""

import json
import os
import subprocess
import unicodedata

import pytest

from tests.helpers import COMMAND, EXAMPLE, REFERENCES, run, write


def answers(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def marked(answer):
    return {
        (answer["text"][span["start"] : span["end"]], span["label"]) for span in answer["spans"]
    }


def test_accepting_undoing_and_going_on(tmp_path):
    near_duplicate = REFERENCES[1].replace("101-120", "101ff")
    source, out = (
        write(tmp_path / "a.txt", "\n".join([*REFERENCES, near_duplicate])),
        tmp_path / "labels.jsonl",
    )
    run("review", source, "-o", out, input=b"a\ns\nu\nn\nq\n")
    first, second = answers(out)
    assert "TITLE" in first["complete"] and second["complete"] == ["AUTHOR", "CORPORATE", "EDITOR"]
    run("review", source, "-o", out, input=b"s" + b"a" * 9)
    assert answers(out)[:2] == [first, second]
    assert sorted(answer["text"][:8] for answer in answers(out)) == [
        text[:8] for text in REFERENCES
    ]
    run(
        "train",
        "--labels",
        out,
        "--base",
        "packaged",
        "--set",
        "max_steps=2",
        "-o",
        tmp_path / "model",
    )


def test_the_queue_never_replaces_answers(tmp_path):
    saved = write(tmp_path / "labels.jsonl", json.dumps({"text": EXAMPLE, "answer": "accept"}))
    done = run("review", write(tmp_path / "a.txt", EXAMPLE), "--queue", saved, status=1)
    assert "holds answers" in done.stderr and answers(saved)[0]["answer"] == "accept"


def test_correcting_names(tmp_path):
    keys = "c1e" + "c2x" + "+Göttingen\nb" + "a"
    run(
        "review",
        write(tmp_path / "a.txt", EXAMPLE),
        "-o",
        tmp_path / "out.jsonl",
        input=keys.encode(),
        env={"PYTHONUTF8": "1"},
    )
    expected = {("Andretta, G.", "EDITOR"), ("Baethge", "GIVEN"), ("Göttingen", "CORPORATE")}
    assert marked(*answers(tmp_path / "out.jsonl")) >= expected


def review(tmp_path, lines, keys):
    source, out = write(tmp_path / "a.txt", "\n".join(lines)), tmp_path / "out.jsonl"
    screen = run("review", source, "-o", out, input=keys.encode()).stdout.decode()
    return answers(out), screen


def test_marking_stretches_and_changing_the_type(tmp_path):
    keys = (
        "mEine ... studie\ngenre\n"
        "mMünchen\nyear\n"  # refused
        "mBeck\nnone\n"
        "mKarl\ntitle\nu"
        "+Nachbarn und Fremde\neNachbarn und\n"
        "tthes\na"
    )
    [answer], screen = review(tmp_path, REFERENCES[2:3], keys)
    assert marked(answer) == {
        *[("Dornbusch, Karl", "AUTHOR"), ("Dornbusch", "FAMILY"), ("Karl", "GIVEN")],
        *[("Nachbarn und Fremde", "EDITOR"), ("Nachbarn und", "GIVEN"), ("Fremde", "FAMILY")],
        *[("1987", "YEAR"), ("Eine Fallstudie", "GENRE"), ("München", "PLACE")],
    }
    assert answer["type"] == "thesis" and "type            thesis" in screen
    assert "'München' holds no year" in screen


def test_a_second_run_asks_about_the_parts_of_a_split(tmp_path):
    lines = [f"{REFERENCES[2]} {REFERENCES[4]}"]
    assert review(tmp_path, lines, "/Hagedorn\nruuq")[0] == []
    review(tmp_path, lines, "/Hagedorn\naq")
    saved, screen = review(tmp_path, lines, "raaa")
    assert [(answer["text"], answer["answer"]) for answer in saved] == [
        (lines[0], "reject"),
        (REFERENCES[2], "accept"),
        (REFERENCES[4], "reject"),
    ]
    assert "no more references" in screen and review(tmp_path, lines, "aaa")[0] == saved


def test_joining_takes_back_the_labels_of_a_fragment(tmp_path):
    lines = ["Dornbusch, Karl (1987): Nach-", REFERENCES[2].partition("Nach")[2]]
    fragment = {"text": lines[1], "spans": [], "answer": "accept"}
    write(tmp_path / "out.jsonl", json.dumps(fragment))
    assert review(tmp_path, lines, "juq")[0] == [fragment]
    assert "Your labels for the part" in review(tmp_path, lines, "jq")[1]
    saved, screen = review(tmp_path, lines, "jaaa")
    assert [answer["text"] for answer in saved if answer["answer"] == "accept"] == [REFERENCES[2]]
    assert len(saved) == 3 and "nothing to join" in screen


def test_the_queue_for_prodigy_has_the_least_sure_first(tmp_path, trained):
    run("parse", write(tmp_path / "a.txt", "\n".join(REFERENCES)), "-o", tmp_path / "results.jsonl")
    run(
        "review",
        tmp_path / "results.jsonl",
        "--model",
        trained,
        "--queue",
        tmp_path / "queue.jsonl",
    )
    margins = [task["meta"]["margin"] for task in answers(tmp_path / "queue.jsonl")]
    assert len(margins) == 6 and margins == sorted(margins)


def test_one_key_at_a_real_terminal_is_on_disk_at_once(tmp_path):
    keyboard, terminal = pytest.importorskip("pty").openpty()
    command = [
        *COMMAND,
        "review",
        write(tmp_path / "a.txt", "\n".join(REFERENCES)),
        "-o",
        tmp_path / "out.jsonl",
    ]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal) as process:
        screen = b""
        while b"Reference 2" not in screen:
            screen += os.read(keyboard, 4096)
            if screen.count(b"q quit") == 1:
                termios = pytest.importorskip("termios")
                while termios.tcgetattr(terminal)[3] & termios.ICANON:
                    assert process.poll() is None
                os.write(keyboard, b"\r")
                screen += b"q quit"
        process.kill()
    assert b"\x1b[48;2;" in screen and len(answers(tmp_path / "out.jsonl")) == 1


def test_spans_in_the_queue_lie_on_its_tokens(sample_references, tmp_path):
    run("review", sample_references, "--limit", 200, "--queue", tmp_path / "queue.jsonl")
    for task in answers(tmp_path / "queue.jsonl"):
        tokens = task["tokens"]
        assert "".join(token["text"] + " " * token["ws"] for token in tokens) == task["text"]
        assert task["spans"] and [token["id"] for token in tokens] == list(range(len(tokens)))
        for span in task["spans"]:
            edges = tokens[span["token_start"]]["start"], tokens[span["token_end"]]["end"]
            assert edges == (span["start"], span["end"])


def test_a_rejected_span_is_no_gold(tmp_path):
    places = {"accept": (0, 12), "ignore": (13, 24), "reject": (47, 56)}
    spans = [
        {"start": a, "end": b, "label": "AUTHOR", "answer": answer}
        for answer, (a, b) in places.items()
    ]
    gold = write(
        tmp_path / "gold.jsonl", json.dumps({"text": EXAMPLE, "spans": spans, "answer": "accept"})
    )
    assert run("evaluate", gold).stdout.decode().splitlines()[1].split() == [
        "AUTHOR",
        "1.000",
        "1.000",
        "1.000",
        "1",
    ]


@pytest.mark.parametrize("counted_in", ["NFC", "NFD"])
def test_labels_with_decomposed_accents(counted_in, tmp_path):
    text = unicodedata.normalize(counted_in, REFERENCES[0])
    middle, end = text.index("/"), text.index(" (")
    spans = [{"start": a, "end": b, "label": "AUTHOR"} for a, b in ((0, middle), (middle + 1, end))]
    gold = write(
        tmp_path / "gold.jsonl",
        json.dumps({"text": unicodedata.normalize("NFD", text), "spans": spans}),
    )
    assert run("evaluate", gold).stdout.decode().splitlines()[1].split()[3:] == ["1.000", "2"]
