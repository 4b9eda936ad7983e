"""The command `evaluate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from . import options as o

if TYPE_CHECKING:
    from ..records.labelled import LabelledText


def evaluate(
    gold: Annotated[
        list[Path], Argument(metavar="GOLD...", help="Span JSONL, a DocBin, or EXCITE's folder.")
    ],
    model: o.Model = None,
    bert: o.Bert = None,
    errors: Annotated[
        bool, Option("--errors", help="List each reference that has an error.")
    ] = False,
    output: Annotated[
        Path | None, Option("-o", "--output", help="Save the figures as JSON too.")
    ] = None,
) -> None:
    """Report precision, recall and F1 for each label."""
    from ..extraction.extractor import Extractor
    from ..extraction.model_files import choose_model
    from ..plumbing.plain_text import printable
    from ..plumbing.replacing import replacing, require_apart
    from ..training.corpora.loading import read_labels
    from ..training.scoring import score_tagger

    require_apart(output, gold)
    texts = [text for path in gold for text in read_labels(path, _read_docbin)]
    scores = score_tagger(Extractor.load(choose_model(model), bert).tagger, texts)
    for text, missed, spurious in scores.mistakes if errors else ():
        typer.echo(printable(text))
        for verdict, marks in (("missed", missed), ("wrong", spurious)):
            for start, end, label in marks:
                typer.echo(printable(f"  {verdict:7}{label:17}{text[start:end]}"))
        typer.echo()
    rows = {**dict(sorted(scores.by_label.items())), "all names": scores.names()}
    typer.echo(f"{'label':17}{'P':>7}{'R':>7}{'F1':>7}{'gold':>7}")
    for label, counts in rows.items():
        figures = "".join(f"{figure:7.3f}" for figure in counts.figures().values())
        typer.echo(f"{label:17}{figures}{counts.gold:7}")
    if output:
        report = {label: counts.figures() for label, counts in rows.items()}
        with replacing(output) as stream:
            stream.write(json.dumps(report, indent=2).encode())


def _read_docbin(path: Path) -> list["LabelledText"]:
    from ..pipeline.gold import read_docbin

    return read_docbin(path)
