"""Where results go: a file that is replaced in one step, a pipe, or a terminal."""

import codecs
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from ..errors import AuthxError
from ..export.formats import choose_format
from ..plumbing.files import STDIN
from ..plumbing.replacing import replacing, require_no_answers

if TYPE_CHECKING:
    from ..export.rankings import Ranking


def file_of(output: Path | None) -> Path | None:
    """The file that -o names, or None for standard output. The answers of `review` are refused."""
    if output is None or output == STDIN:
        return None
    require_no_answers(output)
    return output


def format_for(name: str | None, output: Path | None) -> str:
    on_terminal = output is None and sys.stdout.isatty()
    chosen = choose_format(name, output, "table" if on_terminal else "jsonl")
    if on_terminal and chosen == "docbin":
        raise AuthxError("A DocBin is not text. Name a file with -o.")
    return chosen


@contextmanager
def opened_output(output: Path | None, *, for_people: bool = False) -> Iterator[BinaryIO]:
    """Data is always UTF-8. What people read is written in the encoding of their console."""
    if output:
        with replacing(output) as stream:
            yield stream
    else:
        is_for_console = for_people or sys.stdout.isatty()
        yield cast(BinaryIO, _Console()) if is_for_console else sys.stdout.buffer
        sys.stdout.flush()


def write_ranking(
    ranking: "Ranking", rows: Callable[[], Iterable], output: Path | None, name: str | None
) -> None:
    """The rows are asked for once the output is known to be good."""
    from ..export.rankings import choose_ranking_format

    output = file_of(output)
    format = choose_ranking_format(name, output, "table" if sys.stdout.isatty() else "csv-comma")
    found = rows()
    with opened_output(output, for_people=format == "table") as stream:
        ranking.write(found, format, stream)


class _Console(io.RawIOBase):
    """Takes UTF-8, and writes it to standard output in that stream's own encoding."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8-sig")().decode

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        sys.stdout.write(self._decode(bytes(data)))
        return len(data)
