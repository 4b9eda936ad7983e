"""One entry for each work of an index, in the formats of reference managers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from ..index.rows import Collection
from ..records.reference import Reference
from .fields import filled_fields
from .keys import Chunk, keyed_works


def write_csl(collection: Collection, stream: BinaryIO) -> None:
    from .csl import write_entries

    write_entries(_entries(collection), stream)


def write_bibtex(collection: Collection, stream: BinaryIO) -> None:
    from .bibtex import write_entries

    write_entries(_entries(collection), stream)


def write_ris(collection: Collection, stream: BinaryIO) -> None:
    from .ris import write_entries

    write_entries(_entries(collection), stream)


def _entries(collection: Collection) -> Iterator[Chunk]:
    unknown = {paper.work.id for paper in collection.papers if not _is_known(paper.work.reference)}
    # Oldest first, with "W9" before "W10", so that a newcomer never takes another's key.
    works = sorted(collection.works, key=lambda work: (len(work.id), work.id))
    for chunk in keyed_works(work.reference for work in works if work.id not in unknown):
        # A number in a list and a page that is cited belong to one paper, and not to the work.
        yield [(key, replace(reference, label=None, locator=None)) for key, reference in chunk]


def _is_known(reference: Reference) -> bool:
    return bool(reference.all_names() or filled_fields(reference))
