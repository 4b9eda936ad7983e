"""What goes to a worker, and what comes back."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import Status, is_failure
from ..plumbing.files import sha256_of
from ..records.jsonl import from_line, to_line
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
    line: bytes
    _result: Result | None = None

    @classmethod
    def of(cls, result: Result) -> "Outcome":
        size = len(result.references)
        return cls(result.source, result.status, result.message, size, to_line(result), result)

    @classmethod
    def of_line(cls, line: bytes) -> "Outcome":
        record = json.loads(line)
        size = len(record.get("references") or ())
        return cls(record["source"], record.get("status", "ok"), record.get("message"), size, line)

    @property
    def result(self) -> Result:
        return self._result or from_line(self.line)

    @property
    def failed(self) -> bool:
        return is_failure(self.status)

    def __getstate__(self) -> dict[str, Any]:
        """Between processes, the line alone is much quicker."""
        return vars(self) | {"_result": None}
