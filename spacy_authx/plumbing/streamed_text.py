"""The text of a file that may not fit in memory."""

import codecs
import io
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from .files import MEGABYTE
from .plain_text import decode

PIECE = 8 * MEGABYTE
# `decode` needs the mark before each piece, and a piece must end with a whole character.
_WIDE = {
    codecs.BOM_UTF32_LE: "utf-32-le", codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be",
}  # fmt: skip


def pieces_of(stream: BinaryIO, size: int | None = None) -> Iterator[str]:
    """Each ends with a line or, where the lines are longer than a piece, with a comma."""
    size = size or PIECE
    content = stream.read(size)
    mark = next(filter(content.startswith, _WIDE), b"")
    ends = [sign.encode(_WIDE.get(mark, "ascii")) for sign in "\n\r,"]
    if not mark and b"\n\0" in content:  # It may be wide, and nothing says where it can be cut.
        content += stream.read()
    # A short rest joins the piece before it, as it says too little about its encoding.
    while len(following := stream.read(size)) == size:
        if cut := next(filter(None, (_after_last(end, content) for end in ends)), 0):
            yield decode(content[:cut])
            content = mark + content[cut:]
        content += following
    yield decode(content + following)


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """With "\\n" for any end of a line."""
    rest = ""
    for piece in pieces:
        lines = io.StringIO(rest + piece, newline=None).readlines()
        rest = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        yield from lines
    if rest:
        yield rest


def _after_last(character: bytes, content: bytes) -> int:
    start = content.rfind(character)
    while start > 0 and start % len(character):
        start = content.rfind(character, 0, start)
    return start + len(character) if start >= 0 else 0
