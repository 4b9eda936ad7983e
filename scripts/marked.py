"""Build labelled text from pieces. Its corpus then says which labels are complete in it."""

from collections.abc import Iterable
from dataclasses import replace

from spacy_authx.records.labelled import LabelledText, Mark


def marked(text: str | LabelledText, label: str) -> LabelledText:
    inner = text if isinstance(text, LabelledText) else LabelledText(text)
    return LabelledText(inner.text, (Mark(0, len(inner.text), label), *inner.marks))


def joined(pieces: Iterable[str | LabelledText]) -> LabelledText:
    text, marks = "", []
    for piece in pieces:
        if isinstance(piece, LabelledText):
            marks += [Mark(len(text) + a, len(text) + b, label) for a, b, label in piece.marks]
            piece = piece.text
        text += piece
    return LabelledText(text, tuple(marks))


def stripped(text: LabelledText) -> LabelledText:
    inner = text.text.strip()
    lead = text.text.find(inner)
    marks = (Mark(max(a - lead, 0), min(b - lead, len(inner)), label) for a, b, label in text.marks)
    return replace(text, text=inner, marks=tuple(marks))
