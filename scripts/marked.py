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


def spliced(text: LabelledText, start: int, end: int, new: str | LabelledText) -> LabelledText:
    """Put something in the place of a stretch. Marks inside it go, and those around it stay.

    A mark of just that stretch stays if the new text is a plain string.
    """
    keeps_own = isinstance(new, str) and new
    new = LabelledText(new) if isinstance(new, str) else new
    shift = len(new.text) - (end - start)
    marks = [Mark(start + a, start + b, label) for a, b, label in new.marks]
    for a, b, label in text.marks:
        if b <= start or a >= end:
            marks.append(Mark(a, b, label) if b <= start else Mark(a + shift, b + shift, label))
        elif a < start or b > end or ((a, b) == (start, end) and keeps_own):
            marks.append(Mark(min(a, start), max(b, end) + shift, label))
    marks.sort(key=lambda mark: (mark.start, -mark.end))
    return replace(text, text=text.text[:start] + new.text + text.text[end:], marks=tuple(marks))


def cropped(text: LabelledText, start: int, end: int) -> LabelledText:
    marks = (Mark(a - start, b - start, own) for a, b, own in text.marks if start <= a < b <= end)
    return replace(text, text=text.text[start:end], marks=tuple(marks))
