"""The commands of the citation index."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from ..batch import MAX_MEMORY
from ..export.index_formats import INDEX_FORMATS
from ..readers.read_options import ReadOptions
from . import options as o

if TYPE_CHECKING:
    from ..citation_index import Index

app = typer.Typer(help="Which work, which person, and who cites whom.", **o.APP_SETTINGS)

IndexFile = Annotated[Path, Argument(metavar="INDEX", help="The index: one file.")]
Ids = Annotated[list[str], Argument(metavar="ID...", help="Such as W12 for a work, or P7.")]
Top = Annotated[int | None, Option(min=1, metavar="N", help="Only the N most cited.")]


def _index(path: Path, output: Path | None = None) -> "Index":
    from ..batch.job import collect_garbage_rarely
    from ..citation_index import Index
    from ..plumbing.replacing import require_apart

    collect_garbage_rarely()
    require_apart(output, [path])
    return Index(path)


@app.command()
def add(
    index: IndexFile,
    inputs: Annotated[
        list[Path], Argument(metavar="INPUT...", help="Documents, folders, saved results, or -.")
    ],
    model: o.Model = None,
    bert: o.Bert = None,
    jobs: o.Jobs = None,
    reader: o.Reader = ReadOptions.reader,
    ocr: o.Ocr = False,
    ocr_languages: o.OcrLanguages = ReadOptions.ocr_languages,
    password: o.Password = None,
    timeout: o.Timeout = None,
    max_memory: o.MaxMemory = MAX_MEMORY,
    max_megabytes: o.MaxMegabytes = ReadOptions.max_megabytes,
    max_pages: o.MaxPages = ReadOptions.max_pages,
    max_line_length: o.MaxLineLength = ReadOptions.max_line_length,
) -> None:
    """Add papers, and make the index if it is missing."""
    from ..batch.job import Job
    from ..extraction.model_files import choose_model
    from ..index.adding import Added, add_files
    from ..plumbing.plain_text import printable
    from .batches import MAX_REMARKS

    reading = ReadOptions(
        reader, ocr, ocr_languages, password, max_megabytes, max_pages, max_line_length
    )
    chosen = choose_model(model)
    job = Job(
        chosen, reading=reading, timeout=timeout, max_memory=max_memory, bert=bert, context=True
    )
    added = Added()
    try:
        add_files(_index(index).path, inputs, job, jobs, added)
    except KeyboardInterrupt:
        typer.echo("Stopped. Run the same command again to add the rest.", err=True)
        raise typer.Exit(130) from None
    lines = [f"{source}: {remark}" for source, remark in added.remarks.items()][:MAX_REMARKS]
    lines += [f"{bad.source} ({bad.status}): {bad.message}" for bad in added.failures]
    if added.without_references:
        lines.append(f"{len(added.without_references):,} file(s) have no references.")
    lines.append(
        f"Added {added.papers:,} paper(s) and {added.copies:,} further copy(ies), with "
        f"{added.references:,} reference(s). The index had {added.known:,} file(s) already."
    )
    typer.echo("\n".join(map(printable, lines)), err=True)
    raise typer.Exit(1 if added.failures else 0)


@app.command()
def remove(
    index: IndexFile,
    sources: Annotated[
        list[str], Argument(metavar="SOURCE...", help="As `index papers` lists them, or folders.")
    ],
) -> None:
    """Take papers out. Their files are not touched."""
    typer.echo(f"Removed {len(_index(index).remove(sources)):,} file(s).", err=True)


@app.command()
def link(
    index: IndexFile,
    catalogue: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="MARCXML, CSL-JSON, BibTeX, RIS, CSV, Crossref or OpenAlex."),
    ] = None,
    authority: Annotated[
        list[Path] | None, Option(metavar="FILE", help="The persons of the GND, as RDF.")
    ] = None,
    min_confidence: Annotated[
        float | None,
        Option(help="The confidence that a link needs. The default favours precision."),
    ] = None,
) -> None:
    """Give works their record in a catalogue, and persons their id in the GND."""
    linked = _index(index).link(catalogue or (), authority or (), min_confidence=min_confidence)
    typer.echo("{:,} work(s) have a record, and {:,} person(s) an id.".format(*linked), err=True)


@app.command()
def works(
    index: IndexFile, output: o.Output = None, format: o.RankingFormat = None, top: Top = None
) -> None:
    """List the works, the most cited first."""
    from ..export.rankings import WORKS
    from .output import write_ranking

    write_ranking(WORKS, lambda: _index(index, output).works(top), output, format)


@app.command()
def persons(
    index: IndexFile, output: o.Output = None, format: o.RankingFormat = None, top: Top = None
) -> None:
    """List the persons, the most cited first, and then the bodies."""
    from ..export.rankings import PERSONS
    from .output import write_ranking

    write_ranking(PERSONS, lambda: _index(index, output).persons(top), output, format)


@app.command()
def papers(
    index: IndexFile, output: o.Output = None, format: o.RankingFormat = None, top: Top = None
) -> None:
    """List the citing papers, those that the others cite most first."""
    from ..export.rankings import PAPERS
    from .output import write_ranking

    write_ranking(PAPERS, lambda: _index(index, output).papers(top), output, format)


@app.command()
def show(
    index: IndexFile,
    id: Annotated[str, Argument(help="Of a work or a person.")],
    output: o.Output = None,
    format: o.RankingFormat = None,
) -> None:
    """List the references to a work, or those that name a person."""
    from ..export.rankings import MEMBERS
    from .output import write_ranking

    write_ranking(MEMBERS, lambda: _index(index, output).show(id), output, format)


@app.command()
def merge(index: IndexFile, ids: Ids) -> None:
    """Make one of several works, or of several persons, for good. The first id stays."""
    typer.echo(_index(index).merge(ids))


@app.command()
def split(index: IndexFile, ids: Ids) -> None:
    """Split a work or a person for good, and print the ids of the parts.

    With one id, its merge is undone, or it is split where it holds together least. To say what
    is to leave, add the ids of its references (R3), or of a person's works. With the ids of
    several works, or of several persons, these are kept apart from now on.
    """
    typer.echo("\n".join(_index(index).split(ids)))


@app.command()
def export(
    index: IndexFile,
    output: o.Output = None,
    format: Annotated[
        str | None, Option(help=f"{', '.join(INDEX_FORMATS)}. By default, as -o says.")
    ] = None,
    network: Annotated[
        str | None, Option(help="citation, co-citation, coupling or author-co-citation.")
    ] = None,
    min_weight: Annotated[int, Option(min=1, help="Leave out a network's lighter edges.")] = 1,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Only a network's N most cited nodes.")
    ] = None,
) -> None:
    """Write the papers with their ids, a bibliography, a network, or a bibliometric format."""
    from .output import file_of, opened_output

    with opened_output(None) as stream:
        target = file_of(output) or stream
        _index(index).export(target, format, network=network, min_weight=min_weight, top=top)
