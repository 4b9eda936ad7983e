"""Replace a file or a folder in one step, so that an interruption leaves the old one whole."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .errors import AuthxError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    if is_device(path):
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    new = path.with_name(f".{path.name}.new")
    try:
        with new.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        put_in_place(new, path)
    finally:
        new.unlink(missing_ok=True)


def put_in_place(new: Path, path: Path) -> None:
    if path.exists():
        shutil.copymode(path, new)
    shutil.move(new, path.resolve()) if path.is_symlink() else new.replace(path)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Whatever the old folder has that the new one lacks is kept."""
    path = path.resolve()
    new, old = (path.with_name(f".{path.name}.{state}") for state in ("new", "old"))
    if old.exists() and not path.exists():  # The last run was killed between the two renames.
        old.rename(path)
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    new.mkdir(parents=True)
    try:
        if path.exists():
            shutil.copytree(path, new, symlinks=True, dirs_exist_ok=True)
        yield new
        if path.exists():
            path.rename(old)
        new.rename(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)


def is_device(path: Path) -> bool:
    """Such as /dev/null or a pipe, which is written to and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def require_apart(output: Path | None, inputs: Iterable[Path]) -> None:
    if output is None or not output.exists():
        return
    if output.is_dir():
        raise AuthxError(f"The output {output} is a folder. Name a file.")
    if any(path.exists() and path.samefile(output) for path in inputs):
        raise AuthxError(f"The output {output} is also an input. Choose another name.")
