"""The project's workflow, and the fetching that it must not trust."""

import gzip
import hashlib
import http.server
import shutil
import subprocess
import sys
import threading

import pytest
import spacy

from tests.helpers import EXAMPLE, ROOT, write

NAMES = gzip.compress(b"Ost\tUta\n" * 50)


class Server(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"/broken.tsv.gz": NAMES[:-9], "/page.tsv": b"<html>Log in"}.get(self.path, NAMES)
        self.send_response(404 if "missing" in self.path else 200)
        self.send_header("Content-Length", str(len(body) + 50 * ("cut" in self.path)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture(scope="module")
def server():
    with http.server.HTTPServer(("127.0.0.1", 0), Server) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def project(tmp_path):
    for name in ("assets", "configs", "scripts"):
        shutil.copytree(ROOT / name, tmp_path / "project" / name)
    shutil.copy(ROOT / "project.yml", tmp_path / "project")
    return tmp_path / "project"


def python(*arguments, cwd=ROOT):
    return subprocess.run(
        [sys.executable, "-m", *map(str, arguments)], cwd=cwd, capture_output=True, text=True
    )


def test_run_all(project):
    done = python("spacy", "project", "run", "all", cwd=project)
    assert done.returncode == 0, done.stdout + done.stderr
    assert [
        entity.text for entity in spacy.load(project / "training/model-best")(EXAMPLE).ents
    ] == ["Andretta, G.", "Baethge, M."]
    assert "spacy-authx" in next(project.glob("packages/*/meta.json")).read_text()


def test_a_failed_download_stops_the_run(project, server):
    done = python(
        "spacy", "project", "run", "all", ".", "--vars.names", f"{server}/missing.tsv", cwd=project
    )
    assert done.returncode and "404" in done.stderr and not (project / "corpus/train.txt").exists()


@pytest.mark.parametrize(
    "path, checksum, cause",
    [
        ("cut.tsv.gz", "none", "cut short"),
        ("broken.tsv.gz", "none", "damaged"),
        ("page.tsv", "none", "web page"),
        ("a.tsv.gz", "0" * 64, "checksum"),
    ],
)
def test_a_bad_download_leaves_the_last_good_one(path, checksum, cause, server, tmp_path):
    python(
        "scripts.fetch",
        "names",
        "excite",
        f"{server}/a.tsv.gz",
        hashlib.sha256(NAMES).hexdigest(),
        tmp_path / "names",
    )
    done = python(
        "scripts.fetch", "names", "excite", f"{server}/{path}", checksum, tmp_path / "names"
    )
    assert done.returncode and cause in done.stderr and "Traceback" not in done.stderr
    assert (tmp_path / "names/a.tsv.gz").read_bytes() == NAMES


def test_the_corpus_comes_from_its_commit(tmp_path):
    def commit(text):
        write(tmp_path / "origin/Goldstandard_EXparser/5-References (a)/1.xml", text)
        for command in (
            "init",
            "add .",
            "-c user.name=a -c user.email=a@example.org commit -m a",
            "rev-parse HEAD",
        ):
            done = subprocess.run(
                ["git", *command.split()],
                cwd=tmp_path / "origin",
                capture_output=True,
                text=True,
                check=True,
            )
        return done.stdout.strip()

    wanted, _ = commit("wanted"), commit("later")
    python("scripts.fetch", "corpus", "excite", tmp_path / "origin", wanted, tmp_path / "corpus")
    assert (tmp_path / "corpus/5-References (a)/1.xml").read_text() == "wanted"
    for source, revision in ((tmp_path / "origin", "1" * 40), (tmp_path / "nowhere", wanted)):
        done = python("scripts.fetch", "corpus", "excite", source, revision, tmp_path / "corpus")
        assert done.returncode and "could not fetch" in done.stderr
