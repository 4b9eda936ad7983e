"""The names that a knowledge base takes from any source."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from ..persons import normalised
from .layouts import layout_of_names
from .record import Record
from .skipped import Skipped
from .syntaxes import RDF, SourceOptions, records_in, syntax_of

CountedName = tuple[str, str, int]  # family, given, count


def read_source(
    stream: BinaryIO, head: bytes, path: Path, options: SourceOptions
) -> Iterator[CountedName]:
    """`head` is how the stream begins."""
    syntax, skipped = syntax_of(head, path, "names"), Skipped()
    if syntax not in RDF:
        yield from _of_records(records_in(stream, syntax, skipped, layout_of_names), skipped)
    elif options.query:
        from .sparql import read_query  # Its library is slow to import.

        yield from _of_records(read_query(stream, syntax, options.query), skipped)
    else:
        yield from _of_gnd(stream, syntax, options, skipped)
    skipped.warn(path)


def _of_records(records: Iterable[Record], skipped: Skipped) -> Iterator[CountedName]:
    for record in records:
        for name in record.counted:
            if parts := normalised(name.family or "", name.given or ""):
                yield *parts, record.count
            else:
                skipped.add(name.literal or f"{name.family}, {name.given}")


def _of_gnd(
    stream: BinaryIO, syntax: str, options: SourceOptions, skipped: Skipped
) -> Iterator[CountedName]:
    from .gnd import facts_in

    kinds = {"name", "differentiated"}
    if options.variants:
        kinds.add("variant")
    differentiated: set[int] = set()  # Hashes take less memory than ids.
    untyped: list[tuple[int, CountedName]] = []
    for gnd, kind, value in facts_in(stream, syntax, skipped, kinds):
        family, _, given = value.partition("\t")
        if kind == "differentiated":
            differentiated.add(hash(gnd))
        elif given and (options.all_persons or hash(gnd) in differentiated):
            yield family, given, 1
        elif given:
            untyped.append((hash(gnd), (family, given, 1)))
    yield from (name for person, name in untyped if person in differentiated)
