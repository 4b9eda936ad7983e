"""A document from a format that knows its paragraphs and notes, and has no pages."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..errors import ReadError
from .document import Document, Role, Styled, moved
from .text import document_from_text


class Block(NamedTuple):
    role: Role
    text: str
    # Offsets in `text`. They stay right only if its white space is single spaces already.
    styled: Sequence[Styled] = ()


def document_from_blocks(blocks: Iterable[Block | tuple[Role, str]]) -> Document:
    filled = [Block(*block) for block in blocks if block[1].strip()]
    if not filled:
        raise ReadError(
            "no_text", "The document has no text. If it holds scans, read them as a PDF with --ocr."
        )
    document = document_from_text("".join(" ".join(block.text.split()) + "\n" for block in filled))
    starts = document.lines["start"].tolist()
    styled = [
        span for block, at in zip(filled, starts, strict=True) for span in moved(block.styled, at)
    ]
    return replace(
        document, roles=np.array([block.role for block in filled], np.int8), styled=sorted(styled)
    )
