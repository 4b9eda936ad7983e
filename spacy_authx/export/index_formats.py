"""The table of the formats that an index is written in."""

import re
from collections.abc import Mapping
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from ..errors import AuthxError

if TYPE_CHECKING:
    from ..index.rows import Collection
    from ..index.store.database import Database


class IndexFormat(NamedTuple):
    suffixes: tuple[str, ...]
    aliases: tuple[str, ...] = ()  # in small letters, without hyphens
    # In this folder, and imported on first use. `write_index` writes the formats without one.
    module: str | None = None
    function: str = "write"
    is_network: bool = False  # Its function takes a `Network`, and not a `Collection`.


INDEX_FORMATS = {
    "jsonl": IndexFormat((".jsonl", ".ndjson"), ("jsonlines",)),
    "html": IndexFormat((".html", ".htm")),
    "labels": IndexFormat((), ("corrections",)),
    "csl-json": IndexFormat((".json", ".csl"), ("zotero",), "bibliography", "write_csl"),
    "bibtex": IndexFormat((".bib", ".bibtex"), ("biblatex",), "bibliography", "write_bibtex"),
    "ris": IndexFormat((".ris",), ("endnote", "citavi"), "bibliography", "write_ris"),
    "gexf": IndexFormat((".gexf",), ("gephi",), "gexf", is_network=True),
    "graphml": IndexFormat((".graphml",), (), "graphml", is_network=True),
    "vosviewer": IndexFormat((".json",), ("vos", "vosviewerjson"), "vosviewer", is_network=True),
    "wos": IndexFormat(
        (".txt", ".wos", ".isi"),
        ("webofscience", "bibliometrix", "biblioshiny", "crexplorer"),
        "wos",
    ),
    "opencitations": IndexFormat((), ("oc",)),  # both of the next two
    "opencitations-meta": IndexFormat(
        (), ("ocmeta", "meta", "metacsv"), "opencitations", "write_meta"
    ),
    "opencitations-cits": IndexFormat(
        (), ("occits", "cits", "citscsv"), "opencitations", "write_cits"
    ),
}
_ALL_FORMATS = ", ".join(INDEX_FORMATS)
_NETWORK_FORMATS = ", ".join(name for name, format in INDEX_FORMATS.items() if format.is_network)
_TWO_TABLES = (
    "OpenCitations takes two tables. Name a file with -o to get both, or choose "
    "opencitations-meta or opencitations-cits."
)


def choose_index_format(name: str | None, path: Path | None, network: str | None) -> str:
    if name:
        fitting = _named(name)
        if not fitting:
            raise AuthxError(f"Unknown format {name!r}. Choose from {_ALL_FORMATS}.")
    elif path and path.suffix:
        fitting = _with_suffix(path.suffix.lower())
        if not fitting:
            raise AuthxError(
                f"No format of an index has the extension {path.suffix}. "
                f"Name one with --format: {_ALL_FORMATS}."
            )
    else:
        fitting = ["gexf" if network else "jsonl"]
    if not network:
        return fitting[0]
    from ..index.networks.network import choose_network

    choose_network(network)  # A slip should show before the index is read.
    for format in fitting:
        if INDEX_FORMATS[format].is_network:
            return format
    raise _no_network(fitting[0])


def index_outputs(
    name: str | None, path: Path | None, network: str | None
) -> list[tuple[str, Path | None]]:
    """Each format to write, and where. "opencitations" makes x-meta.csv and x-cits.csv of x.csv."""
    format = choose_index_format(name, path, network)
    if format != "opencitations":
        return [(format, path)]
    if path is None or not path.name:
        raise AuthxError(_TWO_TABLES)
    stem = path.stem if path.suffix.lower() == ".csv" else path.name
    return [(f"{format}-{part}", path.with_name(f"{stem}-{part}.csv")) for part in ("meta", "cits")]


def write_index(
    database: "Database",
    streams: Mapping[str, BinaryIO],
    *,
    network: str | None = None,
    min_weight: int = 1,
    top: int | None = None,
) -> None:
    """To the stream of each format that `index_outputs` has chosen."""
    from ..index.collecting import collection_in
    from ..index.store.annotated import results_in
    from ..index.store.corrected import labels_in
    from . import html, json_lines

    collection = cache(partial(collection_in, database))
    for format, stream in streams.items():
        if INDEX_FORMATS[format].module:
            write_collection(
                collection(), format, stream, network=network, min_weight=min_weight, top=top
            )
        elif min_weight != 1 or top is not None:
            raise _no_network(format)
        elif format == "html":
            html.write_view(database, stream)
        elif format == "labels":
            stream.writelines(labels_in(database))
        else:
            json_lines.write(results_in(database), stream)


def write_collection(
    collection: "Collection",
    format: str,
    stream: BinaryIO,
    *,
    network: str | None = None,
    min_weight: int = 1,
    top: int | None = None,
) -> None:
    """Whatever is refused, is refused before the first byte."""
    format = choose_index_format(format, None, network)
    row = INDEX_FORMATS[format]
    if not row.is_network and (min_weight != 1 or top is not None):
        raise _no_network(format)
    if not row.module:
        raise AuthxError(
            _TWO_TABLES if format == "opencitations" else f"Only an index has {format}."
        )
    write = getattr(import_module(f".{row.module}", __package__), row.function)
    if row.is_network:
        from ..index.networks.network import build_network

        name = network or "citation"
        write(build_network(collection, name, min_weight=min_weight, top=top), stream)
    else:
        write(collection, stream)


def _named(name: str) -> list[str]:
    """An extension serves as a name too."""
    letters = re.sub(r"[-_ .]", "", name.lower())
    return _with_suffix(f".{letters}") or [
        known
        for known, format in INDEX_FORMATS.items()
        if letters in (known.replace("-", ""), *format.aliases)
    ]


def _with_suffix(suffix: str) -> list[str]:
    return [name for name, format in INDEX_FORMATS.items() if suffix in format.suffixes]


def _no_network(format: str) -> AuthxError:
    return AuthxError(
        f"{format} holds no network. Choose from {_NETWORK_FORMATS}, "
        "or leave out --network, --min-weight and --top."
    )
