"""A count of a file's bad records, which end nothing."""

import warnings
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Skipped:
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, record: str) -> None:
        self.count += 1
        if len(self.examples) < 3:
            self.examples.append(record[:80])

    def __str__(self) -> str:
        return f"{self.count:,} bad record(s), such as {', '.join(map(repr, self.examples))}"

    def warn(self, path: Path) -> None:
        if self.count:
            warnings.warn(f"{path}: skipped {self}.", stacklevel=2)
