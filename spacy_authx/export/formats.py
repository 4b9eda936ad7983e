"""The table of output formats."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from ..errors import AuthxError

if TYPE_CHECKING:
    from ..records.result import Result

Writer = Callable[[Iterable["Result"], BinaryIO], None]


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    module: str  # in this folder. It is imported on first use, since most bring a library.
    function: str = "write"


FORMATS = {
    "jsonl": Format((".jsonl", ".ndjson"), "json_lines"),
    "csv": Format((".csv",), "csv"),
    "csv-comma": Format((), "csv", "write_with_commas"),
    "mentions": Format((), "mention_table"),
    "csl-json": Format((".json", ".csl"), "csl"),
    "bibtex": Format((".bib", ".bibtex"), "bibtex"),
    "ris": Format((".ris",), "ris"),
    "tei": Format((".xml", ".tei"), "tei"),
    "docbin": Format((".spacy", ".docbin"), "docbin"),
    "html": Format((".html", ".htm"), "html"),
    "table": Format((".txt",), "table"),
}


def choose_format(name: str | None, path: Path | None, default: str = "jsonl") -> str:
    if name:
        if name.lower() not in FORMATS:
            raise AuthxError(f"Unknown format {name!r}. Choose from {', '.join(FORMATS)}.")
        return name.lower()
    if path is None or not path.suffix:
        return default
    for name, format in FORMATS.items():
        if path.suffix.lower() in format.suffixes:
            return name
    raise AuthxError(
        f"No format has the extension {path.suffix}. Name one with --format: {', '.join(FORMATS)}."
    )


def writer_of(name: str) -> Writer:
    format = FORMATS[name]
    return getattr(import_module(f".{format.module}", __package__), format.function)
