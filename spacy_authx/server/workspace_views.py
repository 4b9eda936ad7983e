"""What the page reads of a workspace."""

import gzip
from collections.abc import Iterator
from functools import lru_cache, partial
from io import BytesIO
from typing import Any

from ..index.listing import listed_papers, listed_persons
from ..index.store.annotated import Links, annotated
from ..index.store.changes import unpack_result
from ..index.store.database import Database, among, revision_of
from ..index.store.ids import REFERENCE, WORK
from ..index.work_counts import described_works
from ..plumbing.json_text import json_array, json_bytes
from ..records.jsonl import mention_record, to_record
from .workspaces import Workspace


def gzipped_listing(workspace: Workspace) -> bytes:
    """It is kept until the next write, since it takes seconds in a large index."""
    with workspace.reading() as database:
        revision, kept = revision_of(database), workspace.listing
        if not kept or kept[0] != revision:
            with gzip.open(packed := BytesIO(), "wb", 1) as stream:
                stream.writelines(_listing(database))
            workspace.listing = kept = revision, packed.getvalue()
    return kept[1]


def _listing(database: Database) -> Iterator[bytes]:
    yield b'{"revision": %d, "papers": ' % revision_of(database)
    yield from json_array(map(json_bytes, listed_papers(database)))
    yield b', "persons": '
    yield from json_array(map(json_bytes, listed_persons(database)))
    yield b"}"


def shown_references(
    database: Database, refs: list[int], with_mentions: bool
) -> Iterator[dict[str, Any]]:
    condition = f"WHERE position AND {among('id', refs)} ORDER BY file, position"
    places = database.execute(f"SELECT id, file, position FROM refs {condition}")
    references = annotated(database, Links.of_refs(database, refs), condition)
    result_of = lru_cache(1)(partial(unpack_result, database))
    for (ref, file, position), reference in zip(places, references, strict=True):
        shown: dict[str, Any] = {"id": REFERENCE.id(ref), "record": to_record(reference)}
        if with_mentions:
            own = (one for one in result_of(file).mentions if one.reference == position - 1)
            shown["mentions"] = list(map(mention_record, own))
        yield shown


def shown_works(database: Database, works: list[int]) -> Iterator[dict[str, Any]]:
    for number, reference in described_works(database, Links(database, works), works):
        yield {"id": WORK.id(number), "record": to_record(reference)}
