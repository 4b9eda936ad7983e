"""From the paths that a user gives, to the files of a batch."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import AuthxError, ReadError
from ..reading.files import STDIN, files_in, head_of, is_pdf, naming, opened, read_bytes, suffix_of
from ..reading.options import ReadOptions
from .job import Source

# Word files and web pages are taken too, so that each gets its message.
PAPERS = frozenset(["", *".pdf .txt .text .md .doc .docx .odt .rtf .htm .html .mhtml".split()])


def find_sources(
    paths: Sequence[Path], options: ReadOptions, ignored: Sequence[Path] = ()
) -> list[Source]:
    """Each file once, in a stable order. In folders, the `ignored` files are passed over."""
    sources: dict[Path, Source] = {}
    own, others = {path.resolve() for path in ignored}, []
    for path in paths:
        if path == STDIN:
            with naming(path):
                sources.setdefault(path, Source("-", read_bytes(path, options)))
            continue
        for file in files_in(path):
            if file != path and (file.resolve() in own or not _is_paper(file)):
                others += [file] * (file.resolve() not in own)
            else:
                sources.setdefault(file.absolute(), Source(str(file), file.absolute()))
    if not sources:
        raise AuthxError(f"There are no PDF or text files in {', '.join(map(str, paths))}.")
    if others:
        warnings.warn(
            f"Passed over {len(others):,} file(s) that are no papers, such as {others[0]}.",
            stacklevel=2,
        )
    return list(sources.values())


def _is_paper(file: Path) -> bool:
    if not file.is_file():
        return (
            file.is_symlink() and not file.exists()
        )  # A broken link is reported; a pipe would hang.
    if suffix_of(file) in PAPERS:
        return True
    with suppress(ReadError), opened(file) as stream:
        return is_pdf(head_of(stream))
    return False
