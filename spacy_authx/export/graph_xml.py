"""What GEXF and GraphML share. Both are written as text, since lxml is slow at a million edges."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import islice
from typing import BinaryIO

from ..index.networks.nodes import Value
from ..plumbing.plain_text import printable

PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Written by spacy-authx -->\n'
TYPES = {str: "string", int: "long", bool: "boolean"}
_PIECES_AT_ONCE = 10_000


def write_text(pieces: Iterator[str], stream: BinaryIO) -> None:
    while text := "".join(islice(pieces, _PIECES_AT_ONCE)):
        stream.write(text.encode())


def xml_values(names: Iterable[str], values: Iterable[Value | None]) -> Iterator[tuple[str, str]]:
    """Those that are known, with their names."""
    pairs = zip(names, values, strict=True)
    return ((name, xml_text(value)) for name, value in pairs if value is not None)


def xml_text(value: Value) -> str:
    """Fit for an attribute or an element."""
    return escape(printable(value)) if isinstance(value, str) else str(value).lower()
