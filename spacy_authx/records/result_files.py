"""Read saved results, as editors and shells leave them."""

import io
import json
from collections.abc import Iterator
from pathlib import Path

from ..errors import BAD_RECORD, AuthxError
from ..plumbing.files import head_of, naming, opened
from ..plumbing.folders import files_in
from .jsonl import from_line
from .result import Result


def read_results(path: Path) -> Iterator[Result]:
    for file in files_in(path, {".jsonl"}):
        yield from read_file(file)


def read_file(
    file: Path, content: Path | bytes | None = None, *, may_be_torn: bool = False
) -> Iterator[Result]:
    """With `may_be_torn`, a last line that a kill or a full disk has cut short is passed over.

    A pipe or an upload has its `content`, and `file` only names it.
    """
    for number, line in saved_lines(file, content):
        try:
            result = from_line(line.encode())
        except BAD_RECORD as error:
            if not line.endswith("\n") and may_be_torn:
                return
            if not line.endswith("\n") and file.suffix == ".partial":
                raise AuthxError(
                    f"{file} is of a stopped batch. Finish it with --resume."
                ) from None
            cause = "it is not UTF-8" if isinstance(error, UnicodeError) else str(error)
            raise AuthxError(
                f"{file}, line {number}: this is not the jsonl of `extract` or `parse` ({cause})."
            ) from None
        yield result


def saved_lines(file: Path, content: Path | bytes | None = None) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. A bad byte spoils only its own line."""
    with naming(file), opened(file if content is None else content) as stream:
        # PowerShell saves a redirected output as UTF-16.
        encoding = json.detect_encoding(head_of(stream)[:4])
        try:
            for number, line in enumerate(io.TextIOWrapper(stream, encoding, "surrogateescape"), 1):
                if line.strip():
                    yield number, line.lstrip("\ufeff")  # Joined files have a mark each.
        except UnicodeError as error:
            raise AuthxError(
                f"{file} is not the jsonl of `extract` or `parse` ({error})."
            ) from None
