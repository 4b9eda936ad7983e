"""The results so far, on disk beside the output, so that a stopped batch can be finished."""

import json
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from .job import Outcome


class Journal:
    """It is jsonl, and has whole lines only, up to one that may be torn."""

    def __init__(self, output: Path) -> None:
        self.path = output.with_name(output.name + ".partial")

    def start(self, *, resume: bool, finished: Path | None) -> set[str]:
        """Return the sources that are done. A `finished` jsonl output can be carried on too."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if resume and finished and finished.exists() and not self.path.exists():
            shutil.copyfile(finished, self.path)
        done, length = set(), 0
        for outcome in self._earlier() if resume and self.path.exists() else ():
            done.add(outcome.source)
            length += len(outcome.line)
        with self.path.open("ab") as stream:
            stream.truncate(length)
        return done

    def record(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        """Yield the earlier outcomes, then each new one as soon as it is on disk."""
        yield from self._earlier()
        with self.path.open("ab") as stream:
            for outcome in outcomes:
                stream.write(outcome.line)
                stream.flush()
                yield outcome

    def _earlier(self) -> Iterator[Outcome]:
        with self.path.open("rb") as stream:
            for line in stream:
                try:
                    record = json.loads(line)
                    facts = (
                        record["source"],
                        record["status"],
                        record.get("message"),
                        len(record["references"]),
                    )
                except (ValueError, KeyError, TypeError):
                    return
                if line.endswith(b"\n"):
                    yield Outcome(*facts, line)
