"""The commands of the knowledge base."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from . import options as o

app = typer.Typer(help="Build, export and try out a knowledge base of names.", **o.APP_SETTINGS)


@app.command()
def build(
    sources: Annotated[
        list[Path],
        Argument(metavar="SOURCE...", help="Name lists, catalogues, bibliographies or RDF."),
    ],
    output: Annotated[Path, Option("-o", "--output", help="The knowledge base to write.")],
    max_names: Annotated[
        int | None, Option(min=1, help="Keep only the most frequent names.")
    ] = None,
    all_persons: Annotated[
        bool, Option("--all-persons", help="Take the GND's undifferentiated persons too.")
    ] = False,
    variants: Annotated[
        bool, Option("--variants", help="Take the GND's variant names too.")
    ] = False,
    query: Annotated[
        Path | None, Option(help="A file with a SPARQL query that selects ?family and ?given.")
    ] = None,
    no_strings: Annotated[
        bool, Option("--no-strings", help="Store only hashes, which cannot be exported.")
    ] = False,
) -> None:
    """Build a knowledge base from sources of names."""
    from ..names.knowledge_base import KnowledgeBase
    from ..names.sources.syntaxes import SUFFIXES, SourceOptions
    from ..plumbing.folders import files_in
    from ..plumbing.plain_text import read_text
    from ..plumbing.replacing import replacing, require_apart, require_no_answers

    require_no_answers(output)
    require_apart(output, (file for source in sources for file in files_in(source, SUFFIXES)))
    base = KnowledgeBase.build(
        sources,
        SourceOptions(all_persons, variants, read_text(query) if query else None),
        max_names,
    )
    with replacing(output) as stream:
        stream.write((replace(base, table=None) if no_strings else base).to_bytes())
    typer.echo(f"{base.size:,} name(s) in {output}.", err=True)


@app.command()
def export(
    kb: Annotated[Path, Argument(help="A built knowledge base.")], output: o.Output = None
) -> None:
    """Write the names as TSV: family, given, count."""
    from ..names.knowledge_base import HEADER, KnowledgeBase
    from ..plumbing.replacing import require_apart
    from .output import file_of, opened_output

    require_apart(output, [kb])
    rows = KnowledgeBase.load(kb).rows()
    with opened_output(file_of(output)) as stream:
        stream.write((HEADER + rows).encode())


@app.command()
def match(
    reference: Annotated[str, Argument(help="The text of one reference.")],
    names: Annotated[
        list[Path] | None,
        Option(help="A knowledge base or source. By default, the packaged names."),
    ] = None,
    thesis: Annotated[
        bool, Option("--thesis", help="Count every match, and never abstain.")
    ] = False,
    output: Annotated[
        Path | None, Option("-o", "--output", help="Save the GODDAG as JSON.")
    ] = None,
) -> None:
    """Draw the names that match in a reference, and the constraint that each word gets."""
    from ..names.knowledge_base import load_lexicon
    from ..plumbing.replacing import replacing, require_apart
    from ..training.constraints import explain
    from ..training.recipe import ConstraintSettings

    require_apart(output, names or ())
    settings = ConstraintSettings(matches="all", abstain=False) if thesis else ConstraintSettings()
    graph, reasons = explain(reference, load_lexicon(names or "packaged"), settings)
    typer.echo(graph.draw(reasons))
    if output:
        with replacing(output) as stream:
            stream.write(json.dumps({"version": 1, **asdict(graph)}).encode())
