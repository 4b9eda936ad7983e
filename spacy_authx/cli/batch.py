"""Run a batch from the command line: show progress, write as it goes, and sum up."""

import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import typer

from ..batch import pool
from ..batch.inputs import PAPERS, find_sources
from ..batch.job import Job, Outcome, collect_garbage_rarely
from ..batch.journal import Journal
from ..errors import AuthxError
from ..export.citations import printable
from ..formats import writer_of
from ..progress import progress
from ..reading.files import STDIN, suffix_of
from ..replacing import is_device, put_in_place, require_apart
from .output import file_of, format_for, opened_output

LISTED = 50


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
    journal = Journal(output) if output and not is_device(output) else None
    if resume and not journal:
        raise AuthxError("--resume needs the -o FILE of the batch that was stopped.")
    own = [journal.path] if journal else []
    if output and (suffix_of(output) not in PAPERS or _is_our_page(output)):
        own.append(output)
    sources = find_sources(inputs, job.reading, own)
    require_apart(
        output, (source.content for source in sources if isinstance(source.content, Path))
    )
    if journal and output:
        _protect_results(output, journal, inputs, resume=resume and format != "jsonl")
        if journal.path.exists() and journal.path.stat().st_size and not resume:
            warnings.warn(
                f"Starting over. --resume would have gone on from {journal.path}.", stacklevel=1
            )
        done = journal.start(resume=resume, finished=output if format == "jsonl" else None)
        sources = [source for source in sources if source.name not in done]

    summary = _Summary()
    try:
        with closing(pool.run(job, sources, jobs, scheduler)) as running:
            # A bar would garble a table on the same terminal.
            outcomes = (
                running
                if output is None and sys.stdout.isatty()
                else _with_progress(running, len(sources))
            )
            _write(
                summary.count(journal.record(outcomes) if journal else outcomes),
                output,
                format,
                journal,
            )
    except KeyboardInterrupt:
        typer.echo(
            "Stopped." + " Run the same command with --resume to finish." * bool(journal), err=True
        )
        raise typer.Exit(130) from None
    except AuthxError:
        if journal and not journal.path.stat().st_size:
            journal.path.unlink()
        raise
    summary.show()
    raise typer.Exit(int(bool(summary.n_failed)))


def _protect_results(output: Path, journal: Journal, inputs: Sequence[Path], resume: bool) -> None:
    if not output.exists():
        return
    if not any(path == STDIN or path.exists() for path in inputs):
        raise AuthxError(f"There is no file or folder {inputs[0]}. {output} is left as it was.")
    if resume and not journal.path.exists():
        raise AuthxError(
            f"{output} is finished, and only jsonl can be added to. Leave out --resume to "
            "replace it."
        )


def _write(
    outcomes: Iterable[Outcome], output: Path | None, format: str, journal: Journal | None
) -> None:
    if format == "jsonl" and output and journal:
        for _ in outcomes:
            pass
        put_in_place(journal.path, output)
        return
    with opened_output(output, for_people=format == "table") as stream:
        if format == "jsonl":
            for outcome in outcomes:
                stream.write(outcome.line)
                stream.flush()
        else:
            writer_of(format)((outcome.result for outcome in outcomes), stream)
    if journal:
        journal.path.unlink()


def _is_our_page(path: Path) -> bool:
    """An earlier view in the folder of the papers is no input."""
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return b'name="generator" content="spacy-authx"' in stream.read(300)


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Iterator[Outcome]:
    with progress("Reading", total, logged=False) as advance:
        for outcome in outcomes:
            yield outcome
            advance("")


class _Summary:
    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.n_references = self.n_failed = 0
        self.failures: list[str] = []
        self.remarks: list[str] = []

    def count(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        for outcome in outcomes:
            self.statuses[outcome.status] += 1
            self.n_references += outcome.n_references
            self.n_failed += outcome.failed
            if outcome.failed or (outcome.message and len(self.remarks) < LISTED):
                lines = self.failures if outcome.failed else self.remarks
                lines.append(printable(f"{outcome.source} ({outcome.status}): {outcome.message}"))
            yield outcome

    def show(self) -> None:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.statuses.most_common())
        total = (
            f"{self.n_references:,} reference(s) in {self.statuses.total():,} file(s): {counts}."
        )
        typer.echo("\n".join([*self.remarks, *self.failures, total]), err=True)
