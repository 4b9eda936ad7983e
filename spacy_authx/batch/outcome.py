"""What goes to a worker, and what comes back."""

import json
import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from ..errors import Status, is_failure
from ..plumbing.files import MEGABYTE, sha256_of
from ..records.jsonl import from_line, line_pieces, to_line
from ..records.reference import Reference
from ..records.result import Result


class Source(NamedTuple):
    name: str
    content: Path | bytes
    folder: str | None = None  # as in `Result`

    def sha256(self) -> str | None:
        return sha256_of(self.content)


@dataclass
class Outcome:
    """A result as the line that is written, so that the main process has little left to do."""

    source: str
    status: Status
    message: str | None
    n_references: int
    _line: bytes | IO[bytes]  # A long one waits in a temporary file.
    _result: Result | None = None

    @classmethod
    def of(cls, result: Result, further: Iterator[Reference] | None = None) -> "Outcome":
        """`further` are the references that follow the result's own."""
        summary, size = (result.source, result.status, result.message), len(result.references)
        if not further or not (following := next(further, None)):
            return cls(*summary, size, to_line(result), result)
        file = TemporaryFile()  # noqa: SIM115
        references = chain(result.references, [following], further)
        counter = count()  # It advances with each reference that is written.
        counted = (reference for reference, _ in zip(references, counter, strict=False))
        file.writelines(line_pieces(result, counted))
        outcome = cls(*summary, next(counter), file)
        weakref.finalize(outcome, file.close)
        return outcome

    @classmethod
    def of_line(cls, line: bytes) -> "Outcome":
        record = json.loads(line)
        size = len(record.get("references") or ())
        return cls(record["source"], record.get("status", "ok"), record.get("message"), size, line)

    def pieces(self) -> Iterator[bytes]:
        """Its line, in pieces that are small in memory."""
        if isinstance(self._line, bytes):
            yield self._line
        else:
            self._line.seek(0)
            yield from iter(partial(self._line.read, MEGABYTE), b"")

    @property
    def line(self) -> bytes:
        return b"".join(self.pieces())

    @property
    def result(self) -> Result:
        return self._result or from_line(self.line)

    @property
    def failed(self) -> bool:
        return is_failure(self.status)

    def __getstate__(self) -> dict[str, Any]:
        """Between processes, the line alone is much quicker."""
        return vars(self) | {"_line": self.line, "_result": None}
