"""Add documents and saved results to an index."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from ..batch.inputs import find_sources
from ..batch.job import Job
from ..batch.outcome import Outcome, Source
from ..batch.running import run
from ..errors import AuthxError, ReadError, is_failure
from ..plumbing.files import head_of, opened
from ..plumbing.folders import suffix_of
from ..plumbing.progress import progress
from ..readers.own_output import ARE_RESULTS, why_no_paper
from ..records.result import Result
from ..records.result_files import read_file
from .matching.model import packaged_model
from .store.changes import Changes
from .store.clusters import settle
from .store.database import column, reading, writing

# Documents are stored this often, so that a kill costs little reading.
SAVE_SECONDS = 300


@dataclass
class Added:
    papers: int = 0  # that are new
    references: int = 0  # in the new files
    known: int = 0  # files whose content the index had
    copies: int = 0  # new files of papers that it had
    without_references: list[str] = field(default_factory=list)  # sources of new files
    remarks: dict[str, str] = field(default_factory=dict)  # on new files, by their source
    failures: list[Result] = field(default_factory=list)


def add_files(path: Path, inputs: Sequence[Path], job: Job, jobs: int | None, added: Added) -> None:
    # The index may lie in a folder that is added.
    index_files = {path.with_name(path.name + end).absolute() for end in ("", "-wal", "-shm")}
    found = find_sources(
        inputs, job.reading, lambda file: file.absolute() in index_files or _are_results(file)
    )
    sources = [source for source in found if source.content not in index_files]
    saved, documents = list[Source](), list[Source]()
    for source in sources:
        is_saved = suffix_of(Path(source.name)) == ".jsonl" or _are_results(source.content)
        (saved if is_saved else documents).append(source)
    add_results(path, chain.from_iterable(map(_saved_results, saved)), added)
    known, new = _known_and_new(path, documents)
    add_results(path, known, added)
    with (
        closing(run(job, new, jobs)) as outcomes,
        progress("Reading", len(new), logged=False) as advance,
    ):
        while batch := list(_until_next_save(outcomes, advance)):
            add_results(path, (outcome.result for outcome in batch), added)
    if added == Added():
        raise AuthxError(f"There are no papers or results in {', '.join(map(str, inputs))}.")


def add_results(path: Path, results: Iterable[Result], added: Added) -> None:
    """In one transaction. Failed results are only noted in `added`."""
    good = _without_failures(results, added.failures)
    if not (first := next(good, None)):
        return
    with writing(path, may_create=True) as database:
        changes, n_files = Changes(database, packaged_model()), 0
        papers = "SELECT count(DISTINCT counted_as) FROM files"
        [before] = column(database, papers)
        for result in chain([first], good):
            if changes.add(result):
                n_files += 1
                added.references += len(result.references)
                if result.message:
                    added.remarks[result.source] = result.message
                if not result.references:
                    added.without_references.append(result.source)
            else:
                added.known += 1
        settle(changes)
        n_papers = max(column(database, papers)[0] - before, 0)
    added.papers += n_papers
    added.copies += n_files - n_papers


def _without_failures(results: Iterable[Result], failures: list[Result]) -> Iterator[Result]:
    for result in results:
        if is_failure(result.status):
            failures.append(result)
        else:
            yield result


def _are_results(content: Path | bytes) -> bool:
    with suppress(ReadError):
        if isinstance(content, bytes) or content.is_file():
            with opened(content) as stream:
                return why_no_paper(head_of(stream)) == ARE_RESULTS
    return False


def _saved_results(source: Source) -> Iterator[Result]:
    return read_file(
        Path(source.name), source.content if isinstance(source.content, bytes) else None
    )


def _known_and_new(path: Path, documents: list[Source]) -> tuple[list[Result], list[Source]]:
    """A document whose checksum the index has is not read again: only its name is added."""
    if not documents or not path.exists() or not path.stat().st_size:
        return [], documents
    with reading(path) as database:
        digests = set(column(database, "SELECT digest FROM files"))
    checked = [(source, source.sha256()) for source in documents]
    known = [Result(source.name, sha256=own) for source, own in checked if own in digests]
    return known, [source for source, own in checked if own not in digests]


def _until_next_save(
    outcomes: Iterator[Outcome], advance: Callable[[str], None]
) -> Iterator[Outcome]:
    deadline = time.monotonic() + SAVE_SECONDS
    for outcome in outcomes:
        advance("")
        yield outcome
        if time.monotonic() > deadline:
            return
