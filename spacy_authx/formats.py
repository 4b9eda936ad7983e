"""The output formats, by name. Each is imported when it is used, and only `docbin` needs spaCy."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from .errors import AuthxError
from .records import Result

Writer = Callable[[Iterable[Result], BinaryIO], None]

# The module of each, and its extensions.
FORMATS = {
    "jsonl": ("export.jsonl", ".jsonl .ndjson"),
    "csv": ("export.csv", ".csv"),
    "csv-comma": ("export.csv", ""),
    "csl-json": ("export.csl", ".json .csl"),
    "bibtex": ("export.bibtex", ".bib .bibtex"),
    "ris": ("export.ris", ".ris"),
    "tei": ("export.tei", ".xml .tei"),
    "docbin": ("pipeline.docbin", ".spacy .docbin"),
    "html": ("export.html", ".html .htm"),
    "table": ("export.table", ".txt"),
}


def choose_format(name: str | None, path: Path | None, default: str = "jsonl") -> str:
    if name:
        if name.lower() not in FORMATS:
            raise AuthxError(f"Unknown format {name!r}. Choose from {', '.join(FORMATS)}.")
        return name.lower()
    if path is None or not path.suffix:
        return default
    for name, (_, suffixes) in FORMATS.items():
        if path.suffix.lower() in suffixes.split():
            return name
    raise AuthxError(
        f"No format has the extension {path.suffix}. Name one with --format: {', '.join(FORMATS)}."
    )


def writer_of(name: str) -> Writer:
    module = import_module(f"{__package__}.{FORMATS[name][0]}")
    return module.write_with_commas if name == "csv-comma" else module.write
