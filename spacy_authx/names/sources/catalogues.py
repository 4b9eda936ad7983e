"""The works of a catalogue or a bibliography, in any format."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import AuthxError, ReadError
from ...plumbing.files import head_of, naming, opened
from ...plumbing.folders import files_in, suffix_of
from ...records.reference import Name, Reference
from ..persons import normalised
from .layouts import layout_of_works
from .record import Record
from .skipped import Skipped
from .syntaxes import CATALOGUE_SUFFIXES, EMPTY, RDF, records_in, syntax_of
from .tidying import TIDIERS, text_of

_FORMATS = "MARCXML, CSL-JSON, BibTeX, RIS, CSV, or the JSON of Crossref or OpenAlex"


class Entry(NamedTuple):
    reference: Reference
    files: tuple[str, ...]  # of the work itself, as they are written


def read_catalogue(path: Path) -> Iterator[Entry]:
    """The records that have a title or a file. `reference.record` is always set."""
    if not path.is_dir():
        yield from _entries(path, path.name)
        return
    files = list(filter(_may_be_catalogue, files_in(path)))
    if not files:
        raise AuthxError(f"{path}: The folder has no catalogue. Give {_FORMATS}.")
    for file in files:
        yield from _entries(file, file.relative_to(path).as_posix())


def _may_be_catalogue(file: Path) -> bool:
    """OpenAlex calls its files "part_000.gz". A folder here is one that cannot be listed."""
    return (suffix_of(file) or file.suffix) in {*CATALOGUE_SUFFIXES, ".gz"} or file.is_dir()


def _entries(file: Path, file_name: str) -> Iterator[Entry]:
    skipped, has_entries = Skipped(), False
    with naming(file), opened(file) as stream:
        if not (head := head_of(stream)):
            raise ReadError("unreadable", EMPTY)
        if (syntax := syntax_of(head, file, "the records of a catalogue")) in RDF:
            raise ReadError("unreadable", f"This is RDF, and no catalogue. Give {_FORMATS}.")
        for number, record in enumerate(records_in(stream, syntax, skipped, layout_of_works), 1):
            reference = _reference(record)
            reference.record = reference.record or reference.doi or f"{file_name}:{number}"
            files = tuple(dict.fromkeys(filter(None, map(str.strip, record.files))))
            if reference.title or files:
                has_entries = True
                yield Entry(reference, files)
            else:
                skipped.add(f"{reference.record} has no title")
        if not has_entries:
            found = f", but {skipped}" if skipped.count else ""
            message = f"It has no record with a title or a file{found}. Give {_FORMATS}."
            raise ReadError("unreadable", message)
    skipped.warn(file)


def _reference(record: Record) -> Reference:
    values: dict[str, Any] = {
        field: TIDIERS[field](value) or None for field, value in record.fields.items() if value
    }
    if subtitle := values.pop("subtitle", None):
        title = values.get("title") or subtitle
        values["title"] = title if title.endswith(subtitle) else f"{title}: {subtitle}"
    reference = Reference("", type=record.type, **values)
    for role, name in record.names:
        if _tidy(name):
            getattr(reference, f"{role}s").append(name)
    return reference


def _tidy(name: Name) -> bool:
    """False if it is no name."""
    if name.literal is not None:
        name.literal = text_of(name.literal)
        return bool(name.literal)
    name.family, name.given = _person(name.family or "", name.given or "")
    return name.family is not None


@lru_cache(1 << 16)
def _person(family: str, given: str) -> tuple[str | None, str | None]:
    family, given = normalised(text_of(family), text_of(given)) or ("", "")
    if "' " in family or "’ " in family:  # CSL has "d'" as a particle.
        family = family.replace("' ", "'").replace("’ ", "’") if family[0] in "dl" else family
    return family or None, given or None
