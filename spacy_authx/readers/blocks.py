"""A document from a format that knows its paragraphs and notes, and has no pages."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from .document import Document, Role
from .text import document_from_text


def document_from_blocks(blocks: Iterable[tuple[Role, str]]) -> Document:
    lines = [(role, " ".join(text.split())) for role, text in blocks if text.strip()]
    document = document_from_text("".join(f"{text}\n" for _, text in lines))
    return replace(document, roles=np.array([role for role, _ in lines], np.int8))
