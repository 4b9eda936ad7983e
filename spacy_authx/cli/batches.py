"""Run a batch from the command line: show progress, write as it goes, and sum up."""

import os
import sys
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import typer

from ..batch.inputs import find_sources, seen_from
from ..batch.job import Job, collect_garbage_rarely
from ..batch.journal import Journal
from ..batch.outcome import Outcome, Source
from ..batch.running import run
from ..errors import AuthxError
from ..export.formats import writer_of
from ..plumbing.files import STDIN
from ..plumbing.plain_text import printable
from ..plumbing.progress import progress
from ..plumbing.replacing import is_device, locked, require_apart
from .output import file_of, format_for, opened_output

MAX_REMARKS = 50  # about files that were read. Every failure is listed.


def run_batch(
    job: Job,
    inputs: Sequence[Path],
    output: Path | None,
    format: str | None,
    *,
    jobs: int | None,
    scheduler: str | None,
    resume: bool,
) -> None:
    collect_garbage_rarely()
    output = file_of(output)
    format = format_for(format, output)
    sources = find_sources(inputs, job.reading)
    require_apart(output, (s.content for s in sources if isinstance(s.content, Path)))
    summary, journal = _Summary(), None
    with ExitStack() as stack:
        if output and not is_device(output):
            stack.enter_context(locked(output))
            if output.exists() and not any(p == STDIN or os.path.exists(p) for p in inputs):
                raise AuthxError(f"There is no file or folder {inputs[0]}. {output} is kept.")
            journal, sources = Journal(output), seen_from(output, sources)
            sources = (
                _resume(journal, job, sources, output, format) if resume else journal.start(sources)
            )
        elif resume:
            raise AuthxError("--resume needs the -o FILE of the batch that was stopped.")
        try:
            with ExitStack() as stages:
                running = run(job, sources, jobs, scheduler, as_lines=format == "jsonl")
                outcomes = stages.enter_context(closing(running))
                if output or not sys.stdout.isatty():  # A bar would garble a table beside it.
                    outcomes = stages.enter_context(closing(_with_progress(outcomes, len(sources))))
                if journal:
                    outcomes = stages.enter_context(closing(journal.record(outcomes)))
                _write(summary.count(outcomes), output, format)
        except KeyboardInterrupt:
            remedy = " Run the same command with --resume to finish." if journal else ""
            typer.echo(f"Stopped.{remedy}", err=True)
            raise typer.Exit(130) from None
        except AuthxError:
            if journal:
                journal.discard_if_unused()
            raise
        if journal:
            journal.path.unlink()
    if journal and journal.n_kept:
        typer.echo(f"Kept the results of {journal.n_kept:,} file(s) from earlier inputs.", err=True)
    summary.show()
    raise typer.Exit(1 if summary.failures else 0)


def _resume(
    journal: Journal, job: Job, sources: list[Source], output: Path, format: str
) -> list[Source]:
    if format != "jsonl" and output.exists() and not journal.path.exists():
        raise AuthxError(
            f"{output} is finished, and only jsonl can be added to. Leave out --resume to "
            "replace it."
        )
    return journal.resume(job, sources, output)


def _write(outcomes: Iterable[Outcome], output: Path | None, format: str) -> None:
    with opened_output(output, for_people=format == "table") as stream:
        if format == "jsonl":
            for outcome in outcomes:
                stream.writelines(outcome.pieces())
                stream.flush()
        else:
            writer_of(format)((outcome.result for outcome in outcomes), stream)


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Generator[Outcome, None, None]:
    with progress("Reading", total, logged=False) as advance:
        for outcome in outcomes:
            advance("")
            yield outcome


class _Summary:
    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.n_references = 0
        self.failures: list[str] = []
        self.remarks: list[str] = []

    def count(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        for outcome in outcomes:
            self.statuses[outcome.status] += 1
            self.n_references += outcome.n_references
            if outcome.failed or (outcome.message and len(self.remarks) < MAX_REMARKS):
                lines = self.failures if outcome.failed else self.remarks
                lines.append(printable(f"{outcome.source} ({outcome.status}): {outcome.message}"))
            yield outcome

    def show(self) -> None:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.statuses.most_common())
        total = (
            f"{self.n_references:,} reference(s) in {self.statuses.total():,} file(s): {counts}."
        )
        typer.echo("\n".join([*self.remarks, *self.failures, total]), err=True)
