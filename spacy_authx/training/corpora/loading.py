"""Read references for training: unlabelled ones, papers, and labels in any of their formats."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...batch.inputs import find_sources
from ...batch.job import Job
from ...batch.running import run
from ...errors import AuthxError
from ...extraction.segmenting.gathering import one_for_each_line
from ...index.store.corrected import labels_in
from ...index.store.database import is_database, reading
from ...plumbing.files import peek
from ...plumbing.folders import files_in, suffix_of
from ...plumbing.plain_text import read_text
from ...plumbing.progress import progress
from ...readers.own_output import ARE_RESULTS, why_no_paper
from ...readers.text import document_from_text
from ...records.labelled import LabelledText
from ...records.labels import ALL_LABELS
from ...records.result_files import read_results
from ..supervision import report_dropped
from .excite import read_excite, read_excite_file
from .tasks import Task, read_tasks

RESULTS, DOCBINS = {".jsonl"}, {".spacy", ".docbin"}


def read_references(path: Path) -> Iterator[LabelledText]:
    return unlabelled(read_reference_lists(path))


def read_papers(
    paths: Sequence[Path], job: Job | None = None, jobs: int | None = None
) -> Iterator[LabelledText]:
    return unlabelled(read_paper_lists(paths, job, jobs))


def unlabelled(lists: Iterable[Iterable[str]]) -> Iterator[LabelledText]:
    return (LabelledText(text, continues=n > 0) for own in lists for n, text in enumerate(own))


def read_reference_lists(path: Path) -> Iterator[list[str]]:
    """From text with one reference on each line, or from saved results."""
    for file in files_in(path, {"", ".txt", *RESULTS}):
        refusal = why_no_paper(peek(file))
        if refusal == ARE_RESULTS or (not refusal and suffix_of(file) in RESULTS):
            yield from ([ref.text for ref in result.references] for result in read_results(file))
        elif not refusal:
            found = one_for_each_line(document_from_text(read_text(file)))
            yield [passage.text for passage in found.passages]
        elif file == path:
            raise AuthxError(f"{file}: {refusal}")


def read_paper_lists(
    paths: Sequence[Path], job: Job | None = None, jobs: int | None = None
) -> Iterator[list[str]]:
    """From PDFs and text files, in guarded workers, or from saved results."""
    saved = [path for path in paths if suffix_of(path) in RESULTS]
    for path in saved:
        yield from read_reference_lists(path)
    if not (papers := [path for path in paths if path not in saved]):
        return
    job = job or Job()
    sources = find_sources(papers, job.reading)
    with progress("Reading", len(sources), logged=True) as advance:
        for outcome in run(job, sources, jobs):
            if outcome.failed:
                warnings.warn(
                    f"{outcome.source} ({outcome.status}): {outcome.message}", stacklevel=2
                )
            yield [reference.text for reference in outcome.result.references]
            advance(Path(outcome.source).name)


def read_labels(
    path: Path, read_docbin: Callable[[Path], list[LabelledText]]
) -> list[LabelledText]:
    """From span JSONL, an index, EXCITE's files, or DocBins, which need spaCy and so a reader."""
    texts = list(read_excite(path)) if path.is_dir() else []
    for file in files_in(path, RESULTS | DOCBINS):
        if not file.exists() and str(file) != "-":
            raise AuthxError(f"There is no file or folder {file}.")
        if suffix_of(file) in DOCBINS:
            texts += read_docbin(file)
        elif suffix_of(file) == ".xml":
            texts += read_excite_file(file)
        else:
            tasks = [task for task in _tasks(file) if task.answer == "accept"]
            texts += [task.labelled for task in tasks if task.is_ours]
            texts += with_complete_labels(task.labelled for task in tasks if not task.is_ours)
    if not any(text.marks for text in texts):
        raise AuthxError(
            f"No labels were found in {path}. Give span JSONL, an index with corrections, a "
            "DocBin, or EXCITE's folder."
        )
    return texts


def _tasks(file: Path) -> list[Task]:
    if not is_database(file):
        return read_tasks(file)
    with reading(file) as database:
        return list(map(Task.from_line, labels_in(database)))


def with_complete_labels(texts: Iterable[LabelledText]) -> list[LabelledText]:
    """Settle what a source marks: a label that it never uses is unknown there, not absent."""
    texts = list(texts)
    foreign = [t.text[m.start : m.end] for t in texts for m in t.marks if not m.is_known]
    report_dropped(foreign, f"gold spans whose label is none of {', '.join(sorted(ALL_LABELS))}")
    used = {label for text in texts for mark in text.marks for label in mark.labels}
    return [
        replace(
            text, marks=tuple(m for m in text.marks if m.is_known), complete=text.complete & used
        )
        for text in texts
    ]
