"""The commands that work on saved results: `authors` and `convert`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..errors import AuthxError
from ..export.formats import writer_of
from ..records.result import Result
from . import options as o

Results = Annotated[
    list[Path], Argument(metavar="RESULTS...", help="The jsonl of `extract` or `parse`, or -.")
]


def convert(results: Results, output: o.Output = None, format: o.Format = None) -> None:
    """Turn saved results into another format."""
    from .output import file_of, format_for, opened_output

    output = file_of(output)
    format = format_for(format, output)
    saved = _read(results, output)
    with opened_output(output, for_people=format == "table") as stream:
        writer_of(format)(saved, stream)


def authors(
    results: Results,
    output: o.Output = None,
    format: o.RankingFormat = None,
) -> None:
    """Count who is cited: one row for each person, and then for each body."""
    from ..export.rankings import AUTHORS
    from ..index.person_counts import cited_persons
    from .output import file_of, write_ranking

    write_ranking(AUTHORS, lambda: cited_persons(_read(results, file_of(output))), output, format)


def _read(paths: list[Path], output: Path | None) -> Iterator[Result]:
    from ..batch.job import collect_garbage_rarely
    from ..plumbing.folders import files_in
    from ..plumbing.replacing import require_apart
    from ..records.result_files import read_results

    collect_garbage_rarely()
    files = [file for path in paths for file in files_in(path, {".jsonl"})]
    if not files:
        raise AuthxError(f"There is no jsonl in {', '.join(map(str, paths))}. Run `extract` first.")
    require_apart(output, files)
    return (result for file in files for result in read_results(file))
