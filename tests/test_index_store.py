"""Adding, removing, deciding and counting, and the file that holds it all."""

import csv
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import networkx
import pytest
import wosfile

import spacy_authx
from spacy_authx import AuthxError, Index, Mention
from spacy_authx.index.store import clusters, database
from tests.helpers import PAPER, REFERENCES, ROOT, SAMPLE, make_pdf, posix, results_of, run, write
from tests.index_helpers import (
    clusters_in,
    confusing_papers,
    ids_in,
    index_of,
    one_each,
    paper,
    pattern,
    persons_of,
    record,
    works_of,
)

DORF = record("Ost, Uta", 1990, "Das Dorf und seine Vereine", type="book")
STADT = record("Ost, Uta", 1995, "Die Stadt der kurzen Wege", type="book")
SCHULE = record("Falk, Peter", 2001, "Die geteilte Schule im Vergleich", type="book")
FREMDE = record("Dornbusch, Karl", 1967, "Nachbarn und Fremde", type="book")


def table(name, index, *columns):
    rows = results_of("index", name, index.path, "--format", "jsonl")
    return [tuple(row[column] for column in columns) for row in rows]


@pytest.fixture
def index(tmp_path):
    """Ost cites herself, and Falk cites her paper."""
    ost = paper("ost.pdf", DORF, FREMDE, by="Ost, Uta", title=STADT.title, year="1995")
    ost.mentions = [Mention("Ost 1990", reference=0)] * 3 + [Mention("Dornbusch", reference=1)]
    falk = paper("falk.pdf", STADT, DORF, by="Falk, Peter", title=SCHULE.title, year="2001")
    return index_of(tmp_path, ost, falk, paper("unknown.pdf", DORF, DORF))


def test_the_tables(index):
    counts = "papers", "mentions", "self_citations"
    assert table("works", index, "title", *counts) == [
        (DORF.title, 3, 3, 1), (FREMDE.title, 1, 1, 0), (STADT.title, 1, 0, 0),
        (SCHULE.title, 0, 0, 0), (None, 0, 0, 0),
    ]  # fmt: skip
    assert table("persons", index, "family", "as_author", "works", *counts) == [
        ("Ost", 5, 2, 3, 3, 1), ("Dornbusch", 1, 1, 1, 1, 0), ("Falk", 0, 1, 0, 0, 0),
    ]  # fmt: skip
    assert table("papers", index, "source", "papers", "cites", "cites_own") == [
        ("ost.pdf", 1, 2, 1), ("falk.pdf", 0, 2, 0), ("unknown.pdf", 0, 1, 0),
    ]  # fmt: skip
    assert [own.id for own in index.works(top=2)] == [own.id for own in index.works()[:2]]


@pytest.mark.parametrize("name", ["works", "persons", "papers"])
def test_a_table_keeps_text_as_text_and_is_no_paper(name, tmp_path):
    hostile = record("=Ost, Uta", 1990, '=HYPERLINK("x")\x1b[2J')
    index = index_of(tmp_path, paper("=a", hostile, by="=Ost, Uta", title="=cmd"))
    for suffix in ("csv", "jsonl", "txt"):
        run("index", name, index.path, "-o", tmp_path / f"out.{suffix}")
        assert "no paper" in run("extract", tmp_path / f"out.{suffix}", status=1).stderr
    rows = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert "\x1b" not in (tmp_path / "out.txt").read_text("utf-8")


def test_exports(index, tmp_path):
    ids = {work.reference.title: work.id for work in index.works()}
    run("index", "export", index.path, "-o", tmp_path / "a.gexf")
    edges = networkx.read_gexf(tmp_path / "a.gexf").edges
    assert len(edges) == 5 and not edges[ids[SCHULE.title], ids[STADT.title]]["self_citation"]
    assert edges[ids[STADT.title], ids[DORF.title]]["self_citation"]
    run("index", "export", index.path, "--format", "wos", "-o", tmp_path / "a.txt")
    assert sorted(len(own["CR"]) for own in wosfile.records_from(str(tmp_path / "a.txt"))) == [
        1,
        2,
        2,
    ]
    items = json.loads(run("index", "export", index.path, "--format", "csl-json").stdout)
    assert sorted(item["title"] for item in items) == sorted(filter(None, ids))
    run("index", "export", index.path, "--format", "opencitations", "-o", tmp_path / "oc.csv")
    assert len((tmp_path / "oc-cits.csv").read_text().splitlines()) == 6
    assert (
        "also an input"
        in run("index", "export", index.path, "--format", "ris", "-o", index.path, status=1).stderr
    )


def test_jsonl_has_all_that_was_added_and_adds_nothing_again(index, tmp_path):
    index.export(tmp_path / "a.jsonl")
    ost, *_ = results_of("convert", tmp_path / "a.jsonl")
    assert [own["title"] for own in ost["references"]] == [DORF.title, FREMDE.title]
    assert [own["reference"] for own in ost["mentions"]] == [0, 0, 0, 1]
    assert ost["paper"]["authors"][0]["person"] == ost["references"][0]["authors"][0]["person"]
    assert index.add(tmp_path / "a.jsonl").known == 3


def test_adding_names_the_files_that_were_read_in_part_or_cite_nothing(tmp_path):
    entries = [
        f"[{n}] Ost, U. ({1990 + n}): Die Schule im Dorf. Ulm: Beck." for n in (1, 2, 3, 5, 6)
    ]
    write(tmp_path / "papers/gap.txt", "\n".join(["References", *entries]))
    write(tmp_path / "papers/letter.txt", "Dear Anna, thank you for your kind words.")
    said = run("index", "add", tmp_path / "index", tmp_path / "papers", "--jobs", 1).stderr
    assert "gap.txt: The numbered list lacks 4." in said
    assert "letter.txt: No references were found." in said


def test_documents_results_and_docs_are_known_by_their_content(nlp, tmp_path):
    folder = shutil.copytree(
        SAMPLE / "1-pdfs", tmp_path / "papers", ignore=lambda _, own: sorted(own)[3:]
    )
    path = folder / "index"
    assert "Added 3 paper(s)" in run("index", "add", path, folder, "--jobs", 1).stderr
    first = sorted(folder.iterdir())[1]
    shutil.copy(first, folder / "renamed.pdf")
    Index(path).export(folder / "results.jsonl")
    done = run("index", "add", path, folder)
    assert "Added 0 paper(s)" in done.stderr and "Passed over" not in done.stderr
    assert Index(path).add(nlp(spacy_authx.read(first))).known == 1
    assert (
        "had 3"
        in run("index", "add", path, "-", input=(folder / "results.jsonl").read_bytes()).stderr
    )
    assert sorted(len(own.copies) for own in Index(path).papers()) == [0, 0, 1]
    Index(path).remove(first)
    assert str(folder / "renamed.pdf") in [own.source for own in Index(path).results()]


def test_a_paper_counts_once_in_any_format_and_under_any_cover(nlp, tmp_path):
    pdf = make_pdf(tmp_path / "a.pdf")
    text = nlp(spacy_authx.read(pdf)).text
    covers = [
        f"Heruntergeladen am {day}. Mai von der Bibliothek {place}\n\f"
        for day, place in ((1, "Ulm"), (7, "Kiel"))
    ]
    files = [pdf, *(write(tmp_path / f"{n}.txt", cover + text) for n, cover in enumerate(covers))]
    prose = " ".join(
        f"Im Jahr {n} wuchs der Ort um {n * 7 % 90} Häuser." for n in range(1900, 1940)
    )
    files.append(write(tmp_path / "other.txt", prose + PAPER[PAPER.index("\n\nLiteratur") :]))
    docs = list(nlp.pipe(map(spacy_authx.read, files)))
    forward, backward = Index(tmp_path / "forward"), Index(tmp_path / "backward")
    added = forward.add(docs)
    for doc in reversed(docs):
        backward.add(doc)
    assert (added.papers, added.copies) == (2, 2)
    assert [own.papers for own in forward.works()] == [2] * len(REFERENCES) + [0, 0]
    assert clusters_in(forward) == clusters_in(backward)
    with pytest.raises(AuthxError, match="only one reference"):
        forward.split(next(own for own in forward.papers() if own.copies).work.id)
    forward.remove("a.pdf", "0.txt")
    assert forward.works()[0].papers == 2


def test_results_without_a_checksum_are_told_apart_by_source(tmp_path):
    same = paper("a", *REFERENCES)
    assert len(index_of(tmp_path, same, same, replace(same, source="b")).papers()) == 2
    older = [replace(same, source=own, sha256=own * 64) for own in "ab"]
    assert len(index_of(tmp_path, *older).papers()) == 1


def test_the_ids_of_a_removed_paper_are_not_given_again(tmp_path):
    index = Index(tmp_path / "a.index")
    index.add(paper("a.pdf", DORF))
    assert index.show("R1")
    index.remove("a.pdf")
    index.add(paper("b.pdf", STADT))
    with pytest.raises(AuthxError, match="has no R1"):
        index.show("R1")


def test_remove(index, tmp_path):
    assert (
        "has no source" in run("index", "remove", index.path, "falk.pdf", "x.pdf", status=1).stderr
    )
    run("index", "remove", index.path, "./ost.pdf", "unknown.pdf")
    assert table("works", index, "title", "papers") == [
        (DORF.title, 1),
        (STADT.title, 1),
        (SCHULE.title, 0),
    ]
    index.add(paper("x/a.pdf", DORF), paper("y/a.pdf", DORF))
    with pytest.raises(AuthxError, match="whole source"):
        index.remove("a.pdf")
    assert index.remove("x", "y/", "falk.pdf") == ["x/a.pdf", "y/a.pdf", "falk.pdf"]
    assert index.works() == index.persons() == index.papers() == []


def test_a_merge_outlives_adds_and_links_and_can_be_undone(tmp_path):
    translation = record("Ost, U.", 1999, "Village Clubs", type="book")
    index = one_each(tmp_path, [DORF, translation, SCHULE])
    dorf, village, _ = works_of(index)
    assert run("index", "merge", index.path, village, dorf.lower()).stdout.split() == [
        village.encode()
    ]
    index.add(paper("later", replace(DORF, text="Ost 1990", place="Ulm"), translation))
    spacy_authx.write([DORF, translation], tmp_path / "catalogue.json")
    index.link(tmp_path / "catalogue.json")
    assert pattern(works_of(index)) == "aabaa" and index.show(dorf) == index.show(village)
    assert index.split(village) == [village, dorf]
    assert pattern(works_of(index)) == "abcab" and works_of(index)[0] == dorf


def test_a_split_outlives_adds(tmp_path):
    edition = replace(DORF, year="2005", text="Ost 2005", publisher="Beck")
    index = one_each(tmp_path, [DORF, replace(DORF, text="Ost, Das Dorf, 1990"), edition])
    [work] = set(works_of(index))
    assert index.split(work)[0] == work
    index.add(paper("later", edition), paper("last", DORF))
    assert pattern(works_of(index)) == "aabba"
    first = results_of("index", "show", index.path, work, "--format", "jsonl")[0]
    run("index", "split", index.path, work, first["id"])
    index.add(paper("more", SCHULE))
    assert works_of(index)[0] != works_of(index)[1] == work


def test_persons_are_merged_and_split(tmp_path):
    married = record("Dornbusch, Uta", 2005, "Pflege auf dem Land")
    index = index_of(tmp_path, paper("a", DORF, STADT, married))
    ost, _, dornbusch = persons_of(index)
    index.merge(ost, dornbusch)
    index.add(paper("b", married, DORF))
    assert set(persons_of(index)) == {ost}
    index.split(ost, works_of(index)[1])
    index.add(paper("c", STADT))
    assert pattern(persons_of(index)) == "abaaab"
    assert len(index.split(ost)) == 2 and pattern(persons_of(index)) == "abccab"


def test_works_that_were_kept_apart_are_not_joined_by_a_third(tmp_path):
    short = record("Ost, Uta", 1990, "Das Dorf")
    index = one_each(tmp_path, [DORF, SCHULE])
    before = works_of(index)
    assert index.split(before) == before
    index.add(paper("c", short))
    assert works_of(index)[:2] == before


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("merge W1", "two or more"),
        ("merge W1 P1", "not some of each"),
        ("merge W1 W999", "has no W999"),
        ("split Weber", "is no id"),
        ("split R1", "Name works"),
        ("split W1 P1", "no part of"),
        ("link", "--catalogue or an --authority"),
        ("link --catalogue nothing.csv", "no such file"),
    ],
)
def test_a_slip_changes_nothing(command, message, index):
    before, (verb, *rest) = ids_in(index), command.split()
    assert message in run("index", verb, index.path, *rest, status=1).stderr
    assert ids_in(index) == before


def test_what_is_no_index_is_refused_and_kept(index, tmp_path):
    text, foreign = write(tmp_path / "a.txt", PAPER), tmp_path / "foreign"
    with closing(sqlite3.connect(foreign)) as other, closing(sqlite3.connect(index.path)) as ours:
        other.execute("CREATE TABLE books (title)")
        cut = write(tmp_path / "cut", index.path.read_bytes()[:9000])
        ours.execute("PRAGMA user_version = 99")
    for path, message in (
        (text, "is no index"), (foreign, "another program"), (index.path, "Upgrade"), (cut, "malformed"),
    ):  # fmt: skip
        before = path.read_bytes()
        with pytest.raises(AuthxError, match=message):
            Index(path).add(paper("a", DORF))
        assert path.read_bytes() == before
    assert "There is no index" in run("index", "works", tmp_path / "none", status=1).stderr
    assert not (tmp_path / "none").exists()


def test_a_bad_line_adds_nothing_and_a_failed_file_is_named(index, tmp_path):
    spacy_authx.write(paper("new", SCHULE), saved := tmp_path / "a.jsonl")
    good = saved.read_bytes()
    assert "line 2" in run("index", "add", index.path, write(saved, good + b"{"), status=1).stderr
    assert len(index.papers()) == 3
    write(saved, good + b'{"source": "scan.pdf", "status": "no_text", "message": "A scan."}\n')
    assert "scan.pdf (no_text): A scan." in run("index", "add", index.path, saved, status=1).stderr
    assert len(index.papers()) == 4


def test_reading_works_during_a_write_and_a_second_writer_is_told(index, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)

    def results():
        yield paper("new", SCHULE)
        assert len(index.papers()) == 3
        with pytest.raises(AuthxError, match="Another run"):
            index.remove("ost.pdf")

    index.add(results())
    assert len(index.papers()) == 4 and list(index.path.parent.glob("*.authx*")) == [index.path]


_STOPPED = """
import os, resource, signal, sys
from spacy_authx import AuthxError, Index
from spacy_authx.index.store import clusters, database
from tests.index_helpers import confusing_papers
database.CACHE_KILOBYTES = 1  # So that the unfinished state reaches the disk.
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
limits = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, limits[1]))
try:
    Index(sys.argv[1]).add(confusing_papers(0))
except AuthxError as error:
    print(error, flush=True)
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
clusters._cluster_persons = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
Index(sys.argv[1]).add(confusing_papers(0))
"""


@posix
def test_a_full_disk_and_a_kill_leave_the_last_state(index):
    before = ids_in(index)
    done = subprocess.run(
        [sys.executable, "-c", _STOPPED, index.path], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == -9 and "as it was before" in done.stdout, done.stderr
    assert index.path.with_name(f"{index.path.name}-wal").stat().st_size
    assert ids_in(index) == before and index.add(confusing_papers(0)).papers == 30


def test_an_index_of_another_method_is_clustered_again(tmp_path, monkeypatch):
    index = index_of(tmp_path, *confusing_papers(0))
    index.merge([own.id for own in index.works(top=2)])
    before = ids_in(index)
    with closing(sqlite3.connect(index.path)) as ours, ours:
        ours.executescript("UPDATE forms SET keys = '', form = ''; UPDATE names SET block = 0")
    monkeypatch.setattr(clusters, "METHOD", clusters.METHOD + 1)
    index.add(paper("new"))
    assert ids_in(index).items() >= before.items()
