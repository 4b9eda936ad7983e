"""The static view: the page without the server's parts, and its data, in one file.

The data is packed in small chunks, which the page opens only when it shows or exports them.
"""

import gzip
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from typing import Any, BinaryIO

from ..errors import is_failure
from ..index.listing import ListedPaper, listed_papers, listed_persons
from ..index.matching.model import packaged_model
from ..index.store.annotated import Links, result_of_file
from ..index.store.changes import Changes
from ..index.store.clusters import settle
from ..index.store.database import Database, column, scratch
from ..index.store.ids import REFERENCE, WORK
from ..index.work_counts import described_works
from ..plumbing.json_text import json_array, json_bytes
from ..records.jsonl import to_line, to_record
from ..records.labels import COLORS
from ..records.reference import FIELDS, WORK_TYPES
from ..records.result import Result
from .entries import FRAMES, entries_of
from .single_file import page_around_data

SURE = 0.8  # A record or name with less confidence is doubtful.
CHUNK = 25


def page_settings() -> dict[str, Any]:
    return {"colors": COLORS, "fields": list(FIELDS), "types": WORK_TYPES, "sure": SURE}


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    with scratch() as database:
        write_view(database, stream, _add(database, results))


def write_view(database: Database, stream: BinaryIO, failures: Sequence[Result] = ()) -> None:
    """Of an index, with the decisions and links that it has."""
    before, after = page_around_data()
    stream.write(before)
    stream.writelines(_data(database, failures))
    stream.write(after)


def _add(database: Database, results: Iterable[Result]) -> list[Result]:
    """Return the results of files that could not be read, which an index does not take."""
    changes, failures = Changes(database, packaged_model()), []
    for result in results:
        if is_failure(result.status):
            failures.append(result)
        else:
            changes.add(result)
    settle(changes)
    return failures


def _data(database: Database, failures: Sequence[Result]) -> Iterator[bytes]:
    links, heads = Links(database), list[bytes]()
    files = column(database, "SELECT id FROM files ORDER BY id")
    failed = [
        ListedPaper(id, result.source, result.status, result.message, result.unread_pages)
        for id, result in zip(count(max(files, default=0) + 1), failures)
    ]
    formats = {name: frame._asdict() for name, frame in FRAMES.items()}
    yield b'{"settings": %b, "chunk": %d' % (_script_json(page_settings()), CHUNK)
    yield b', "formats": %b, "listing": {"revision": 0, "papers": ' % _script_json(formats)
    yield from json_array(_script_json(paper) for paper in chain(listed_papers(database), failed))
    yield b', "persons": '
    yield from json_array(map(_script_json, listed_persons(database)))
    yield b'}, "references": '
    references = _references(database, links, files, heads)
    yield from json_array(_packed(json_bytes(chunk)) for chunk in _chunks(references))
    yield b', "results": '
    yield from json_array([*heads, *(_packed(to_line(result)) for result in failures)])
    yield b', "works": '
    yield from json_array(_packed(json_bytes(chunk)) for chunk in _works(database, links))
    yield b"}"


def _references(
    database: Database, links: Links, files: list[int], heads: list[bytes]
) -> Iterator[dict[str, Any]]:
    """Yield each reference, and append each result without its references to `heads`."""
    uses = Counter[str]()
    for file in files:
        result = result_of_file(database, links, file)
        heads.append(_packed(to_line(replace(result, references=[]))))
        # The first row stands for the paper itself.
        refs = column(database, "SELECT id FROM refs WHERE file = ? ORDER BY position", file)[1:]
        rows = zip(refs, result.references, entries_of(result, uses), strict=True)
        for ref, reference, entries in rows:
            record = to_record(replace(reference, readings=[]))
            yield {"id": REFERENCE.id(ref), "record": record, "entries": entries}


def _works(database: Database, links: Links) -> Iterator[list[dict[str, Any]]]:
    """Only papers, and works with several references: the page shows others by their one."""
    wanted = "SELECT work FROM refs GROUP BY work HAVING count(*) > 1 OR NOT min(position)"
    chunks = defaultdict(list)
    for number, reference in described_works(database, links, column(database, wanted)):
        chunks[number // CHUNK].append({"id": WORK.id(number), "record": to_record(reference)})
    [last] = column(database, "SELECT coalesce(max(work), 0) FROM refs")
    return (chunks[n] for n in range(last // CHUNK + 1))


def _chunks(items: Iterator[Any]) -> Iterator[list[Any]]:
    while chunk := list(islice(items, CHUNK)):
        yield chunk


def _packed(content: bytes) -> bytes:
    return b'"%b"' % b64encode(gzip.compress(content, 6, mtime=0))


def _script_json(data: Any) -> bytes:
    """JSON without a "<", so that nothing in it can close the script element that holds it."""
    return json_bytes(data).replace(b"<", b"\\u003c")
