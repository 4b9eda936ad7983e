"""One page that needs no network. The results are data in it, and its script shows them as text."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

from ..authors import Census
from ..colors import COLORS
from ..records import Reference, Result
from .citations import inverted

DOUBTFUL = 0.8
MOST_CITED = 30
_dumps = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    before, _, after = Path(__file__).with_name("view.html").read_bytes().partition(b"DATA")
    census = Census()
    stream.write(before + b'{"colors":' + _inert(COLORS) + b',"papers":[')
    for number, result in enumerate(results):
        census.add(result)
        paper = result.source, result.message, list(map(_row, result.references))
        stream.write(b",\n" * bool(number) + _inert(paper))
    cited = [(a.family, a.given, a.as_author + a.as_editor) for a in census.authors(MOST_CITED)]
    stream.write(b'],"cited":' + _inert(cited) + b"}" + after)


def _row(reference: Reference) -> tuple:
    names = reference.authors + reference.editors
    doubts = [
        (n.span[0], n.confidence)
        for n in names
        if n.span and (n.confidence or 0) < DOUBTFUL and n.confidence is not None
    ]
    inherited = "; ".join(inverted(name) for name in names if name.inherited)
    return reference.text, reference.page, reference.spans, doubts, inherited


def _inert(data: Any) -> bytes:
    """Without a "<", nothing can close the script that holds it."""
    return _dumps(data).replace("<", "\\u003c").encode(errors="backslashreplace")
