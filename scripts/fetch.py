"""Fetch the project's data, and verify it. Weasel carries on after a failed or wrong download."""

import hashlib
import http.client
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import typer

from spacy_authx.errors import AuthxError
from spacy_authx.plumbing.files import opened
from spacy_authx.training.corpora.excite import gold_files

SAMPLE = Path(__file__).parent.parent / "assets/sample"
GND = "https://data.dnb.de/opendata/authorities-gnd-person_lds.ttl.gz"
EXCITE_FOLDER = "Goldstandard_EXparser"
BLOCK = 1 << 20

app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def corpus(kind: str, source: str, commit: str, destination: Path) -> None:
    if kind not in ("sample", "excite"):
        raise SystemExit(f'Error: vars.corpus is "{kind}". It must be "sample" or "excite".')
    origin = SAMPLE if kind == "sample" else Path(source)
    is_copy = origin.is_dir() and not (origin / ".git").exists() and not (origin / "HEAD").exists()
    with _fetching(destination, source, None if is_copy else f"{source} {commit}") as folder:
        if not folder:
            return
        if is_copy:
            shutil.copytree(origin, folder)
        else:
            _check_out(source, commit, folder)
        if not gold_files(folder):
            raise AuthxError("it has no folder 5-References… of labelled references")


@app.command()
def names(kind: str, source: str, sha256: str, destination: Path) -> None:
    if source == "auto":
        source = str(SAMPLE / "names.tsv") if kind == "sample" else GND
    is_url = urlsplit(source).scheme in ("http", "https")
    with _fetching(destination, source, f"{source} {sha256}" if is_url else None) as folder:
        if folder and not is_url and Path(source).is_dir():
            shutil.copytree(source, folder)
        elif folder:
            folder.mkdir()
            file = folder / Path(urlsplit(source).path if is_url else source).name
            if is_url:
                _download(source, file)
            else:
                shutil.copyfile(source, file)
            _verify(file, sha256)
            if "." not in file.name:  # A folder's sources are known by their extensions.
                file.rename(file.with_suffix(".txt"))


@contextmanager
def _fetching(destination: Path, source: str, stamp: str | None) -> Iterator[Path | None]:
    """Yield a folder to make, or None if what has this `stamp` is here already and unchanged."""
    record = destination / ".fetched"
    if (
        stamp
        and record.exists()
        and record.read_text(encoding="utf-8") == stamp + _total_size(destination)
    ):
        yield None
        return
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        folder = Path(scratch, "fetched")
        try:
            yield folder
        except (AuthxError, OSError, http.client.HTTPException) as error:
            raise SystemExit(f"Error: could not fetch {source}: {error}") from None
        shutil.rmtree(destination, ignore_errors=True)
        folder.rename(destination)
    if stamp:
        record.write_text(stamp + _total_size(destination), encoding="utf-8")


def _total_size(folder: Path) -> str:
    return f" {sum(file.stat().st_size for file in folder.rglob('[!.]*') if file.is_file())}"


def _check_out(repository: str, commit: str, folder: Path) -> None:
    """Git verifies the content against the commit's hash."""
    if not re.fullmatch("[0-9a-f]{40}", commit):
        raise AuthxError(f"{commit} is not the full hash of a commit")
    clone = folder.with_name("clone")
    clone.mkdir()
    origin = Path(repository).resolve().as_uri() if Path(repository).exists() else repository
    for command in (
        ["init"],
        ["fetch", "--depth=1", "--", origin, commit],
        ["checkout", commit, "--", EXCITE_FOLDER],
    ):
        done = subprocess.run(["git", *command], cwd=clone, capture_output=True, text=True)
        if done.returncode:
            raise AuthxError(f"git {command[0]} failed for commit {commit}: {done.stderr.strip()}")
    (clone / EXCITE_FOLDER).rename(folder)


def _download(url: str, file: Path) -> None:
    with urllib.request.urlopen(url, timeout=60) as response, file.open("wb") as stream:
        shutil.copyfileobj(response, stream, BLOCK)
        promised = int(response.headers.get("Content-Length") or stream.tell())
        if stream.tell() != promised:
            raise AuthxError(
                f"the download was cut short, at {stream.tell():,} of {promised:,} bytes"
            )


def _verify(file: Path, sha256: str) -> None:
    if sha256 != "none":
        digest = hashlib.sha256()
        with file.open("rb") as stream:
            while block := stream.read(BLOCK):
                digest.update(block)
        if digest.hexdigest() != sha256.lower():
            raise AuthxError(f"its SHA-256 checksum is {digest.hexdigest()}, not {sha256}")
    with opened(file) as stream:  # Reading a gzip file to its end checks its own checksum.
        if re.match(rb"\s*(<!doctype html|<html|$)", stream.read(1000), re.IGNORECASE):
            raise AuthxError("it is empty or a web page, and no source of names")
        while stream.read(BLOCK):
            pass


if __name__ == "__main__":
    app([argument.strip('"') for argument in sys.argv[1:]])  # On Windows, Weasel keeps quotes.
