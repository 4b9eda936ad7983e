"""Replace a file or a folder in one step, so that an interruption leaves the old one whole."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import AuthxError
from .files import MEGABYTE
from .plain_text import ascii_in

_ANSWER = re.compile(r'[{,]\s*"answer": ?"(?:accept|reject|ignore)"')


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Refuse other writers. The lock may be nested, and ends with its process."""
    if is_device(path):
        yield
        return
    import filelock  # Slow to import, and a pipe does without it.

    lock_file = _beside(path, "lock")
    lock_file.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(lock_file, is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise AuthxError(
            f"Another run is writing {path}. Wait for it to end, or choose another output."
        ) from None
    try:
        yield
    finally:
        if lock.lock_counter == 1:
            with suppress(OSError):  # On Windows, it is the release that removes the file.
                lock_file.unlink()
        lock.release()


@contextmanager
def replacing(path: Path, *, keeps_answers: bool = False) -> Iterator[BinaryIO]:
    if not keeps_answers:
        require_no_answers(path)
    if is_device(path):
        with path.open("wb") as stream:
            yield stream
        return
    new, target = _beside(path, "new"), real_path(path)
    with locked(path):
        try:
            with new.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            _put_in_place(new, target)
        finally:
            with suppress(OSError):
                new.unlink()


def _put_in_place(new: Path, target: Path) -> None:
    if target.exists() and os.name == "posix":
        shutil.copymode(target, new)
    try:
        new.replace(target)
    except PermissionError as error:
        remedy = "Close it, if a program such as Excel has it open"
        raise PermissionError(error.errno, f"{error.strerror}. {remedy}", str(target)) from None


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield a copy of the folder to change, which then takes its place."""
    new, old, target = _beside(path, "new"), _beside(path, "old"), real_path(path)
    with locked(path):
        if old.exists() and not target.exists():  # The last run was killed between the renames.
            old.rename(target)
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)
        new.mkdir()
        try:
            if target.exists():
                shutil.copytree(target, new, symlinks=True, dirs_exist_ok=True)
            yield new
            if target.exists():
                target.rename(old)
            new.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
            for leftover in (new, old):
                shutil.rmtree(leftover, ignore_errors=True)


def real_path(path: Path) -> Path:
    """Unlike `Path.resolve`, this does not raise on a loop of links."""
    return Path(os.path.realpath(path))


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


def require_no_answers(output: Path | None) -> None:
    """Refuse to overwrite reviewed labels. A long job calls this early, so as to fail early."""
    if not output or not output.is_file():
        return
    with output.open("rb") as stream:
        head = ascii_in(stream.read(MEGABYTE))
    if _ANSWER.search(head):
        raise AuthxError(f"{output} holds answers, which would be lost. Choose another name.")


def _beside(path: Path, ending: str) -> Path:
    target = real_path(path)
    return target.with_name(f".{target.name}.{ending}")
