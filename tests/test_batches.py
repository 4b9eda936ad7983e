"""Batches, and all that can go wrong in one. Workers are always spawned, never forked."""

import json
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from spacy_authx.batch import cluster
from tests.helpers import (
    COMMAND,
    FAMILIES,
    PAPER,
    families,
    make_pdf,
    posix,
    results_of,
    run,
    wait_for,
    write,
)

# Stands in for the faults of a PDF library. Python runs it when each worker starts.
SABOTAGE = """
import os, pathlib, time
opening = pathlib.Path.open
def sabotaged(path, *arguments, **options):
    if path.stem == "crashes": os.abort()
    if path.stem == "swells": ballast = b"x" * (900 << 20)
    if path.stem in ("hangs", "swells"): time.sleep(600)
    while path.stem == "30 waits" and not path.with_suffix(".go").exists():
        path.with_suffix(".waiting").touch()
        time.sleep(0.05)
    return opening(path, *arguments, **options)
pathlib.Path.open = sabotaged
"""


@pytest.fixture
def sabotaged(tmp_path):
    return {"PYTHONPATH": str(write(tmp_path / "site/sitecustomize.py", SABOTAGE).parent)}


@pytest.fixture
def papers(tmp_path):
    return [
        write(tmp_path / f"in/{n:02}{' waits' if n == 30 else ''}.txt", PAPER + "\n" * n)
        for n in range(40)
    ]


def sources(path):
    return [json.loads(line)["source"] for line in path.read_bytes().splitlines()]


def test_folders_are_searched_and_content_decides(tmp_path):
    folder = tmp_path / "Über Größe"
    files = [
        write(folder / "a b/tief/x.PDF", PAPER),
        make_pdf(folder / "b.txt"),
        make_pdf(folder / "c.download"),
    ]
    write(folder / ".hidden/y.txt", PAPER), write(folder / "cover.jpg", b"\xff\xd8\xff")
    for jobs in (1, 2):
        done = run("extract", folder, files[1], "-o", folder / "out.jsonl", "--jobs", jobs)
        assert sources(folder / "out.jsonl") == list(map(str, files)) and "cover.jpg" in done.stderr


def test_a_file_that_hangs_crashes_or_swells_costs_only_itself(tmp_path, sabotaged):
    files = [
        write(tmp_path / f"{name}.txt", PAPER) for name in ("crashes", "a", "hangs", "swells", "b")
    ]
    done = run(
        "extract", *files, "--jobs", 1, "--timeout", 8, "--max-memory", 700, env=sabotaged, status=1
    )
    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert statuses == ["unreadable", "ok", "timeout", "too_large", "ok"]
    assert "hangs.txt (timeout)" in done.stderr


def test_of_processes_that_start_together_one_compiles(tmp_path):
    program = (
        "from spacy_authx.plumbing import jit, sketches; "
        "jit.compile_once(lambda: print(sketches.sketch_of('some words ' * 9)))"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    processes = [
        subprocess.Popen([sys.executable, "-c", program], env=environment, **pipes) for _ in "ab"
    ]
    sketches, messages = zip(*(process.communicate() for process in processes), strict=True)
    assert len(set(sketches)) == 1 and len(sketches[0].strip()) == 256
    assert b"".join(messages).count(b"is compiling") == 1


def test_a_worker_that_never_starts_is_given_up(papers, tmp_path, monkeypatch):
    site = write(tmp_path / "site/sitecustomize.py", "import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(site.parent))
    monkeypatch.setattr("spacy_authx.batch.worker.START_SECONDS", 0.5)
    assert "did not start" in run("extract", papers[0], "-o", tmp_path / "a.csv", status=1).stderr
    assert not list(tmp_path.glob("*a.csv*"))


def test_no_thread_reads_standard_input_while_numpy_is_imported(papers, tmp_path):
    """On Windows that is a deadlock, so here it is made a crash."""
    trap = (
        "import os, stat, sys\n"
        "def audit(event, details):\n"
        "    if event == 'import' and details[0] == 'numpy' and stat.S_ISFIFO(os.fstat(0).st_mode):\n"
        "        os.abort()\n"
        "sys.addaudithook(audit)"
    )
    site = write(tmp_path / "site/sitecustomize.py", trap)
    options = {"env": {"PYTHONPATH": str(site.parent)}, "stdin": subprocess.DEVNULL}
    assert families(*results_of("extract", papers[0], **options)) == FAMILIES


@posix
def test_links_are_followed_and_loops_are_not(tmp_path):
    own, linked = write(tmp_path / "in/z/a.txt", PAPER), write(tmp_path / "else/b.txt", PAPER)
    write(tmp_path / "not given.txt", PAPER)
    links = {
        "linked": linked.parent,
        "again": own.parent,
        "z/top": tmp_path / "in",
        "up": tmp_path,
        "x.pdf": "y.pdf",
        "y.pdf": "x.pdf",
    }
    for name, target in links.items():
        (tmp_path / "in" / name).symlink_to(target)
    results = results_of("parse", tmp_path / "in", tmp_path / "else/../in/z/a.txt", status=1)
    assert [(os.path.relpath(r["source"], tmp_path / "in"), r["status"]) for r in results] == [
        ("linked/b.txt", "ok"), ("x.pdf", "unreadable"), ("y.pdf", "unreadable"), ("z/a.txt", "ok")
    ]  # fmt: skip


def test_our_own_output_is_no_paper(tmp_path, trained):
    paper, results = write(tmp_path / "in/a.txt", PAPER), tmp_path / "results.jsonl"
    run("parse", tmp_path / "missing", paper, "-o", results, status=1)
    for format in (
        "jsonl",
        "csv",
        "csv-comma",
        "csl-json",
        "bibtex",
        "ris",
        "tei",
        "html",
        "table",
    ):
        run("convert", results, "--format", format, "-o", paper.with_name(f"{format}.txt"))
    for format in ("jsonl", "csv", "table"):
        run("authors", results, "--format", format, "-o", paper.with_name(f"authors {format}"))
    table = paper.with_name("table.txt")
    write(paper.with_name("from PowerShell.txt"), table.read_text("utf-8").encode("utf-16"))
    shutil.copytree(trained, tmp_path / "in/model")
    assert [result["source"] for result in results_of("parse", tmp_path / "in")] == [str(paper)]
    assert "no paper" in run("parse", table, status=1).stderr
    with paper.with_name("redirected.txt").open("wb") as stream:
        subprocess.run([*COMMAND, "parse", tmp_path / "in"], stdout=stream, check=True)
    assert sources(paper.with_name("redirected.txt")) == [str(paper)]


@posix
@pytest.mark.parametrize("stop, name", [("SIGINT", "out.jsonl"), ("SIGKILL", "out.bib")])
def test_resume_loses_and_doubles_nothing(stop, name, papers, sabotaged, tmp_path):
    out, journal = write(tmp_path / name, "old"), tmp_path / f"{name}.partial"
    # A shell's background jobs ignore Ctrl-C, and would pass that on.
    process = psutil.Popen(
        [*COMMAND, "extract", tmp_path / "in", "-o", out],
        env=os.environ | sabotaged,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(lambda: journal.exists() and journal.read_bytes().count(b"\n") == 30)
    for options in ([], ["--resume"]):
        second = run("extract", tmp_path / "in", "-o", out, *options, status=1)
        assert "Another run is writing" in second.stderr
    workers = process.children()
    process.send_signal(getattr(signal, stop))
    assert process.wait(60) and out.read_text() == "old"
    wait_for(
        lambda: (
            not any(
                worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE
                for worker in workers
            )
        )
    )

    write(journal, journal.read_bytes()[:-40])
    stopped = journal.read_bytes()
    assert "Add --resume" in run("extract", tmp_path / "in", "-o", out, status=1).stderr
    assert journal.read_bytes() == stopped
    papers[0].write_text("changed after it was done")
    run("extract", tmp_path / "in", "-o", out, "--resume")
    run("extract", tmp_path / "in", "-o", tmp_path / f"whole{out.suffix}")
    assert (
        out.read_bytes() == (tmp_path / f"whole{out.suffix}").read_bytes() and not journal.exists()
    )


@posix
def test_resume_after_a_full_disk(papers, tmp_path):
    import resource

    arguments = "extract", tmp_path / "in", "-o", tmp_path / "out.jsonl"
    run("extract", papers[0])  # The limit must not fall on the cache of compiled code.
    done = run(
        *arguments,
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000)),
    )
    assert "--resume" in done.stderr and not (tmp_path / "out.jsonl").exists()
    run(*arguments, "--resume")
    assert sources(tmp_path / "out.jsonl") == list(map(str, papers))


def test_an_input_is_never_overwritten(papers, tmp_path):
    for source in (papers[0], tmp_path / "in"):
        assert "also an input" in run("extract", source, "-o", papers[0], status=1).stderr
    assert papers[0].read_text(encoding="utf-8") == PAPER


def test_a_slip_does_not_cost_finished_results(papers, tmp_path):
    out = write(tmp_path / "out.csv", "old")
    assert "no file or folder" in run("extract", tmp_path / "typo", "-o", out, status=1).stderr
    assert "is finished" in run("extract", papers[0], "-o", out, "--resume", status=1).stderr
    assert out.read_text() == "old"


def test_a_closed_pipe_ends_quietly(papers):
    with subprocess.Popen(
        [*COMMAND, "extract", *papers], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()


@posix
def test_a_terminal_gets_a_table(papers):
    screen, terminal = os.openpty()
    subprocess.run([*COMMAND, "extract", papers[0]], stdout=terminal, check=True)
    assert "Ahlbrink, Jörg;" in os.read(screen, 9000).decode()


def test_a_model_that_is_missing_is_one_error(papers, tmp_path):
    assert (
        "not the folder of a pipeline"
        in run("extract", *papers, "--model", tmp_path, status=1).stderr
    )


def test_a_cluster_survives_losing_a_worker(papers, sabotaged, tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        command = [
            sys.executable,
            "-m",
            "distributed.cli.dask_worker",
            cluster.scheduler_address,
            "--host=127.0.0.1",
        ]
        command += "--nthreads=1", "--no-nanny", "--no-dashboard"
        workers = [subprocess.Popen(command, env=os.environ | sabotaged)]
        try:
            batch = subprocess.Popen(
                [
                    *COMMAND,
                    "extract",
                    tmp_path / "in",
                    "-o",
                    tmp_path / "out.jsonl",
                    "--scheduler",
                    cluster.scheduler_address,
                ]
            )
            wait_for(papers[30].with_suffix(".waiting").exists)
            workers.append(subprocess.Popen(command))
            workers[0].kill()
            assert batch.wait(120) == 0
        finally:
            for worker in workers:
                worker.kill()
    assert sources(tmp_path / "out.jsonl") == list(map(str, papers))
    assert all(
        families(result) == FAMILIES for result in results_of("convert", tmp_path / "out.jsonl")
    )


def test_a_cluster_without_the_right_workers_is_refused(papers, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "EMPTY_SECONDS", 0.5)
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as dask:
        arguments = "extract", papers[0], "--scheduler", dask.scheduler_address
        assert "has no workers" in run(*arguments, status=1).stderr
        older = write(
            tmp_path / "spacy_authx-0.1.0.dist-info/METADATA", "Name: spacy-authx\nVersion: 0.1.0\n"
        )
        command = [sys.executable, "-m", "distributed.cli.dask_worker", dask.scheduler_address]
        command += "--host=127.0.0.1", "--no-nanny", "--no-dashboard"
        monkeypatch.setattr(cluster, "EMPTY_SECONDS", 60)
        with subprocess.Popen(command, cwd=older.parent.parent) as process:
            try:
                assert "another version of spacy-authx (0.1.0)" in run(*arguments, status=1).stderr
            finally:
                process.kill()
