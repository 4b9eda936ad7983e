"""The command line. Each command imports what it needs when it runs, so that --help is quick."""

import errno
import io
import os
import sys
import warnings
from typing import Annotated, Any

import typer

from ..errors import AuthxError
from . import evaluate, extract, index, kb, results, review, serve, train
from .options import APP_SETTINGS

app = typer.Typer(
    help="Find the references in research papers, and say who wrote them.", **APP_SETTINGS
)
for command in (
    extract.extract, extract.parse, results.authors, results.convert, train.train,
    evaluate.evaluate, review.review, serve.serve,
):  # fmt: skip
    app.command()(command)
app.add_typer(index.app, name="index")
app.add_typer(kb.app, name="kb")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(version("spacy-authx"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A Windows-1252 console lacks most letters.
    warnings.showwarning = _show_warning
    try:
        app(prog_name="spacy-authx")
    except AuthxError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        _discard_output()
        if error.errno == errno.EINVAL and os.name == "nt" and not error.filename:
            sys.exit(1)  # This is how Windows says that a pipe was closed.
        message = f"Error: {error.filename or 'The output'}: {error.strerror or error}."
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            message += " Free some space; `extract` and `parse` then go on with --resume."
        sys.exit(message)


def _show_warning(message: Any, *_: Any, **__: Any) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def _discard_output() -> None:
    """Or Python would fail again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
