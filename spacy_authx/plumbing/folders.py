"""Find the files below a folder."""

import os
from collections import deque
from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress
from pathlib import Path

from .replacing import real_path

# Hidden files, and the locks of open Office files.
_HIDDEN = (".", "~$")


def files_in(path: Path, suffixes: Collection[str] | None = None) -> list[Path]:
    """The path itself or, below a folder, the visible files that end in one of the suffixes.

    A folder that cannot be listed is among them, so that the failure to read it is reported.
    """
    if not path.is_dir():
        return [path]
    wanted = (
        file
        for file in _walk(path)
        if suffixes is None or suffix_of(file) in suffixes or os.path.isdir(file)
    )
    return sorted(wanted, key=lambda file: file.parts)


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def identity(path: Path) -> Hashable:
    """The same for every way to spell a file or folder."""
    with suppress(OSError, ValueError):
        status = path.stat()
        if status.st_ino:  # Some network drives number nothing.
            return status.st_dev, status.st_ino
    return os.path.normcase(real_path(path))


def _walk(top: Path) -> Iterator[Path]:
    """Each folder once. Links come last, so that a file goes by its own name if it can."""
    seen = set(map(identity, real_path(top).parents))  # A link to one of these is a loop.
    waiting = deque([top])
    while waiting:
        folder = waiting.popleft()
        if identity(folder) in seen or (folder != top and _is_pipeline(folder)):
            continue
        seen.add(identity(folder))
        try:
            entries = sorted(folder.iterdir())
        except OSError:
            yield folder
            continue
        for entry in entries:
            if entry.name.startswith(_HIDDEN):
                continue
            if not os.path.isdir(entry):
                yield entry
            elif entry.is_symlink():
                waiting.append(entry)
            else:
                waiting.appendleft(entry)


def _is_pipeline(folder: Path) -> bool:
    return all(os.path.isfile(folder / name) for name in ("config.cfg", "meta.json"))
