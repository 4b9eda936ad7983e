"""The results so far, on disk beside the output, so that a stopped batch can be finished."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from ..errors import AuthxError
from ..plumbing.replacing import replacing
from ..records.jsonl import renamed
from ..records.result_files import read_file, saved_lines
from .job import Job
from .outcome import Outcome, Source
from .resuming import Plan, plan


class Journal:
    """A file of jsonl. Its last line may be torn, if the batch was killed while writing it."""

    def __init__(self, output: Path) -> None:
        self.path = output.with_name(output.name + ".partial")
        self._is_needed = self.path.exists()
        self._n_sources = 0
        # The offsets at which earlier results begin.
        self._kept: list[int] = []  # of files that are not in this batch
        self._done: dict[int, int] = {}  # by the number of the source

    @property
    def n_kept(self) -> int:
        return len(self._kept)

    def start(self, sources: Sequence[Source]) -> list[Source]:
        """Return the sources that are left to do."""
        if self.path.exists() and self.path.stat().st_size:
            raise AuthxError(
                f"{self.path} holds the results of a batch that was stopped. Add --resume to "
                "finish it, or delete that file to start over."
            )
        self.path.touch()
        self._n_sources = len(sources)
        return list(sources)

    def resume(self, job: Job, sources: Sequence[Source], finished: Path) -> list[Source]:
        """Go on from the journal or, without one, from the finished output."""
        file = self.path if self.path.exists() else finished
        if not file.exists():
            return self.start(sources)
        results = read_file(file, may_be_torn=file == self.path)
        chosen = plan(job, sources, [replace(result, references=[]) for result in results], file)
        with replacing(self.path) as stream:
            self._carry_over(file, chosen, sources, stream)
        self._n_sources = len(sources)
        return [source for number, source in enumerate(sources) if number not in self._done]

    def record(self, new: Iterator[Outcome]) -> Generator[Outcome, None, None]:
        """Yield the outcomes of other files, then each source's, as soon as it is on disk."""
        with self.path.open("rb") as earlier, self.path.open("ab") as stream:

            def saved(offset: int) -> Outcome:
                earlier.seek(offset)
                return Outcome.of_line(earlier.readline())

            yield from map(saved, self._kept)
            for number in range(self._n_sources):
                if number in self._done:
                    yield saved(self._done[number])
                    continue
                outcome = next(new)
                self._is_needed = True
                stream.writelines(outcome.pieces())
                stream.flush()
                yield outcome

    def discard_if_unused(self) -> None:
        """A run that failed before its first result must not pass for a stopped one."""
        if not self._is_needed:
            self.path.unlink(missing_ok=True)

    def _carry_over(
        self, file: Path, chosen: Plan, sources: Sequence[Source], stream: BinaryIO
    ) -> None:
        """Copy the results that are still good. Copies of a file each get its result."""
        kept, reused_by = set(chosen.kept), defaultdict(list)
        for source, position in chosen.reused.items():
            reused_by[position].append(source)
        for position, (_, line) in enumerate(saved_lines(file)):
            if position in kept:
                self._kept.append(stream.tell())
                stream.write(line.strip().encode() + b"\n")
            for source in reused_by.get(position, ()):
                self._done[source] = stream.tell()
                stream.write(renamed(line, sources[source].name, sources[source].folder))
