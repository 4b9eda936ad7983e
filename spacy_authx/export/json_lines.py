"""One line for each result. `records.jsonl` has the codec."""

from collections.abc import Iterable
from typing import BinaryIO

from ..records.jsonl import to_line
from ..records.result import Result


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    stream.writelines(map(to_line, results))
