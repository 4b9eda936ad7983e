"""The command `train`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ..errors import AuthxError
from ..readers.read_options import ReadOptions
from . import options as o

Paths = list[Path] | None


def train(
    output: Annotated[Path, Option("-o", "--output", help="The folder for the pipeline.")],
    names: Annotated[
        Paths, Option(help="A knowledge base or a source of names. By default, the packaged names.")
    ] = None,
    papers: Annotated[
        Paths, Option(help="A folder, PDF or text file, or the jsonl of `extract`.")
    ] = None,
    references: Annotated[
        Paths, Option(help="Text with one reference on each line, or jsonl.")
    ] = None,
    labels: Annotated[
        Paths, Option(help="The answers of `review`, Prodigy's JSONL, or a DocBin.")
    ] = None,
    base: Annotated[
        str | None, Option(help='Adapt a model: "packaged", "large", or a pipeline\'s folder.')
    ] = None,
    config: Annotated[
        str, Option(help="A config file, or the name of a packaged one.")
    ] = "default",
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="Change a setting of the recipe."),
    ] = None,
    jobs: o.Jobs = None,
    ocr: o.Ocr = False,
    password: o.Password = None,
    timeout: o.Timeout = None,
) -> None:
    """Train a pipeline from names and unlabelled papers, from labels, or from both.

    Each option takes one file or folder, and can be repeated.

    Most collections do best with --base packaged, which keeps the packaged model's roles and
    fields. From names alone, a new model finds persons only.
    """
    if not (papers or references or labels):
        raise AuthxError("There is nothing to train on. Give --papers, --references or --labels.")
    from ..batch.job import Job
    from ..pipeline.from_config import require_inputs, train_pipeline
    from ..pipeline.saving import require_replaceable
    from ..plumbing.replacing import locked

    given = {"names": names, "papers": papers, "references": references, "labels": labels}
    inputs = {key: paths or [] for key, paths in given.items()}
    require_inputs([path for paths in inputs.values() for path in paths])
    job = Job(reading=ReadOptions(ocr=ocr, password=password), timeout=timeout)
    with locked(output):
        require_replaceable(output)
        train_pipeline(config, inputs, base, settings or [], output, job, jobs)
    typer.echo(
        f"Saved the pipeline in {output}. Use it with --model, or with spacy.load.", err=True
    )
    if not base and (not labels or config == "default"):
        limit = "It knows only what these labels teach" if labels else "It finds persons only"
        typer.echo(f"{limit}. To keep roles and fields, train with --base packaged.", err=True)
