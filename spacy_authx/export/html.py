"""One page that needs no network. The results are data in it, and its script shows them as text."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from ..index.person_counts import cited_persons
from ..plumbing.json_text import json_bytes
from ..records.labels import COLORS
from ..records.reference import Reference
from ..records.result import Result

DOUBTFUL = 0.8
MOST_CITED = 30


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    before, _, after = Path(__file__).with_name("view.html").read_bytes().partition(b"DATA")
    stream.write(before + b'{"colors":' + _inert(COLORS) + b',"sure":%g,"papers":[' % DOUBTFUL)
    persons = [own for own in cited_persons(_written(results, stream)) if own.family][:MOST_CITED]
    cited = [(own.family, own.given, own.as_author + own.as_editor) for own in persons]
    stream.write(b'],"cited":' + _inert(cited) + b"}" + after)


def _written(results: Iterable[Result], stream: BinaryIO) -> Iterator[Result]:
    for number, result in enumerate(results):
        paper = result.source, result.message, list(map(_row, result.references))
        stream.write((b",\n" if number else b"") + _inert(paper))
        yield result


def _row(reference: Reference) -> tuple:
    names = reference.all_names()
    doubts = [
        (n.span[0], n.confidence)
        for n in names
        if n.span and n.confidence is not None and n.confidence < DOUBTFUL
    ]
    inherited = "; ".join(name.inverted() for name in names if name.inherited)
    return (
        reference.text,
        reference.page,
        reference.spans,
        doubts,
        inherited,
        reference.type,
        reference.confidence,
    )


def _inert(data: Any) -> bytes:
    """Without a "<", nothing can close the script that holds it."""
    return json_bytes(data).replace(b"<", b"\\u003c")
