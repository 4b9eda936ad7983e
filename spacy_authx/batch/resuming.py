"""Decide what becomes of earlier results when a batch goes on."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import AuthxError
from ..plumbing.folders import identity
from ..plumbing.replacing import real_path
from ..records.result import Result
from .job import Job
from .outcome import Source


@dataclass
class Plan:
    """What to do with earlier results, by their positions in the file. The rest are dropped."""

    kept: list[int] = field(default_factory=list)  # of files that are not in this batch
    reused: dict[int, int] = field(default_factory=dict)  # by the number of the source


def plan(job: Job, sources: Sequence[Source], earlier: Sequence[Result], file: Path) -> Plan:
    """`file` is where the earlier results lie."""
    if not earlier:
        return Plan()
    if any(job.has_other_model_than(result) for result in earlier):
        raise AuthxError(
            f"The results in {file} come from another model. Give the --model that made them, or "
            "choose another output."
        )
    checksums = [source.sha256() for source in sources]
    still_right = {
        result.sha256: number
        for number, result in enumerate(earlier)
        if result.sha256 and job.would_repeat(result)
    }
    reused = {n: still_right[sha256] for n, sha256 in enumerate(checksums) if sha256 in still_right}
    outdated = set(_results_of_batch(sources, checksums, earlier, real_path(file.parent)))
    return Plan([number for number in range(len(earlier)) if number not in outdated], reused)


def _results_of_batch(
    sources: Sequence[Source],
    checksums: Sequence[str | None],
    earlier: Sequence[Result],
    output_folder: Path,
) -> Iterator[int]:
    """The earlier results of the batch's own files, whatever those were called then."""
    files = {identity(source.content) for source in sources if isinstance(source.content, Path)}
    contents = set(checksums) - {None}
    given = (Path(source.name) for source in sources)
    namesakes = {(sha256, path.name): path for sha256, path in zip(checksums, given, strict=True)}

    # A folder was moved, or is reached from elsewhere now, if one of its files turns up in another.
    moved: dict[Path, Path] = {}
    unplaced = []
    for number, result in enumerate(earlier):
        path = _path_of(result, output_folder)
        if identity(path) in files:
            yield number
        elif os.path.exists(path):
            continue  # Another file, even if it is a copy.
        elif result.sha256 in contents:
            yield number
            if namesake := namesakes.get((result.sha256, path.name)):
                moved.update(zip(path.parents, namesake.parents, strict=False))
        else:
            unplaced.append((number, path))
    for number, path in unplaced:  # Each was edited, or is gone.
        if path.parent in moved and identity(moved[path.parent] / path.name) in files:
            yield number


def _path_of(result: Result, output_folder: Path) -> Path:
    if result.folder:
        return Path(os.path.normpath(output_folder / result.folder), result.source)
    # Results that went through a pipe, or are of release 0.1, do not say what they start from.
    beside_output = output_folder / result.source
    return beside_output if os.path.exists(beside_output) else Path(result.source)
