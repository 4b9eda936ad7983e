"""From the paths that a user gives, to the files of a batch."""

import os
import sys
import warnings
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import AuthxError
from ..plumbing.files import STDIN, naming, peek, read_bytes
from ..plumbing.folders import files_in, identity, suffix_of
from ..plumbing.replacing import is_device, real_path
from ..readers.dispatch import may_be_paper
from ..readers.read_options import ReadOptions
from .outcome import Source


def find_sources(
    paths: Sequence[Path], options: ReadOptions, also: Callable[[Path], bool] = lambda file: False
) -> list[Source]:
    """Each file once, in a stable order. A folder gives its papers, and what `also` accepts."""
    sources: dict[Hashable, Source] = {}
    others = []
    for path in dict.fromkeys(paths):
        if path == STDIN or is_device(path):  # A pipe can be read only once, and only from here.
            with naming(path):
                sources[path] = Source(
                    str(path), read_bytes(path, options.max_megabytes, unpack=False)
                )
            continue
        for file in files_in(path):
            if file == path or also(file) or _is_paper(file):
                place = identity(file.parent), os.path.normcase(file.name)
                sources.setdefault(place, Source(str(file), file.absolute()))
            else:
                others.append(file)
    if not sources:
        raise AuthxError(f"There are no papers in {', '.join(map(str, paths))}.")
    if others:
        warnings.warn(
            f"Passed over {len(others):,} file(s) that are no papers, such as {others[0]}.",
            stacklevel=2,
        )
    return list(sources.values())


def seen_from(output: Path, sources: Sequence[Source]) -> list[Source]:
    """Give each source with a relative name the working folder, as seen from the output's.

    With it, --resume finds the same files when it is run from another folder.
    """
    try:
        folder = Path(os.path.relpath(real_path(Path()), real_path(output.parent)))
    except ValueError:  # On Windows, they may be on different drives.
        folder = Path.cwd()
    if folder == Path():
        return list(sources)
    return [
        source._replace(folder=folder.as_posix())
        if isinstance(source.content, Path) and not Path(source.name).is_absolute()
        else source
        for source in sources
    ]


def _is_paper(file: Path) -> bool:
    """What cannot be opened may be a paper, and so gets a result that says why."""
    if not os.path.isfile(file):
        return os.path.isdir(file) or not os.path.exists(file)  # A pipe would hang.
    if file.name.startswith("~$"):  # Word's lock on a file that is open.
        return False
    return not _is_redirected_output(file) and may_be_paper(suffix_of(file), peek(file))


def _is_redirected_output(file: Path) -> bool:
    """As in `extract . > out.txt`, where the file is still empty."""
    status = file.stat()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            if status.st_ino and os.path.samestat(status, os.fstat(stream.fileno())):
                return True
    return False
