"""Batches, and all that can go wrong in one. Workers are always spawned, never forked."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.helpers import COMMAND, FAMILIES, PAPER, families, make_pdf, results_of, run, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")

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
    return [write(tmp_path / f"in/{n:02}{' waits' * (n == 30)}.txt", PAPER) for n in range(40)]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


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
    papers[0].write_text("changed, but done already")
    run("extract", tmp_path / "in", "-o", out, "--resume")
    papers[0].write_text(PAPER, encoding="utf-8")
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
