"""The formats that the page offers, and writing a workspace, or a part of it, in one of them."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ..errors import AuthxError
from ..export import rankings
from ..export.formats import FORMATS, writer_of
from ..export.index_formats import INDEX_FORMATS, write_index
from ..index.networks.network import choose_network
from ..index.person_counts import persons_in
from ..index.store.annotated import Links, results_in, results_with
from ..index.store.database import Database
from ..index.store.ids import REFERENCE, WORK
from ..index.work_counts import described_works, works_and_papers
from ..records.result import Result
from .workspace_shapes import Exporting, OfferedFormat

_RANKINGS = {"works": rankings.WORKS, "persons": rankings.PERSONS, "papers": rankings.PAPERS}
# The "bibtex" of an index has each work once, unlike that of results. Here it is "works-bibtex".
_OF_INDEX = {
    f"works-{name}" if name in FORMATS else name: name
    for name in INDEX_FORMATS
    if name not in ("jsonl", "html", "opencitations")
}

OFFERED = [
    *(
        OfferedFormat(name, "references", is_text=name != "docbin", is_network=False)
        for name in FORMATS
    ),
    *(OfferedFormat(name, "collection", is_text=True, is_network=False) for name in _RANKINGS),
    *(
        OfferedFormat(name, "collection", is_text=True, is_network=INDEX_FORMATS[own].is_network)
        for name, own in _OF_INDEX.items()
    ),
]


def write_download(database: Database, wanted: Exporting, stream: BinaryIO) -> str:
    """Returns a name for the file."""
    name = wanted.format
    is_whole = wanted.references is None and wanted.works is None
    if name in FORMATS:
        if is_whole and name == "html":  # Results alone would be clustered anew.
            write_index(database, {name: stream})
        else:
            writer_of(name)(results_in(database) if is_whole else _chosen(database, wanted), stream)
        return _file_name(
            "mentions" if name == "mentions" else "references", FORMATS[name].suffixes
        )
    if name not in _RANKINGS and name not in _OF_INDEX:
        known = ", ".join(own.name for own in OFFERED)
        raise AuthxError(f"Unknown format {name!r}. Choose from {known}.")
    if not is_whole:
        raise AuthxError(f"{name} is of the whole collection. Choose no references or works.")
    if name in _RANKINGS:
        _RANKINGS[name].write(_rows(database, name), "csv", stream)
        return _file_name(name)
    format = INDEX_FORMATS[_OF_INDEX[name]]
    network = choose_network(wanted.network or "citation") if format.is_network else None
    stem = network or (name if name in INDEX_FORMATS else "works")
    write_index(database, {_OF_INDEX[name]: stream}, network=network)
    return _file_name(stem, (".jsonl",) if name == "labels" else format.suffixes)


def _chosen(database: Database, wanted: Exporting) -> Iterator[Result]:
    if wanted.references is not None:
        yield from results_with(database, list(map(REFERENCE.number, wanted.references)))
    if wanted.works is not None:
        numbers = list(map(WORK.number, wanted.works))
        works = dict(described_works(database, Links(database), numbers))
        yield Result("works", references=[works[n] for n in dict.fromkeys(numbers) if n in works])


def _rows(database: Database, table: str) -> Iterable:
    if table == "persons":
        return persons_in(database, Links(database))
    works, papers = works_and_papers(database, Links(database))
    return works if table == "works" else papers


def _file_name(stem: str, suffixes: tuple[str, ...] = ()) -> str:
    """The formats without an extension of their own are all tables."""
    return stem + next(iter(suffixes), ".csv")
