"""Cora, which is for evaluation only. Other corpora hold some of its references."""

import re
from collections.abc import Iterable
from pathlib import Path

from scripts.marked import joined, marked, stripped
from spacy_authx.records.labelled import LabelledText

_FIELD = re.compile(r"<(\w+)>(.*?)</\1>")


def read_cora(folder: Path) -> list[LabelledText]:
    lines = (folder / "cora.tagged.txt").read_text(encoding="latin-1").splitlines()
    return [
        stripped(
            joined(marked(text.strip() + " ", tag.upper()) for tag, text in _FIELD.findall(line))
        )
        for line in lines
        if line.strip()
    ]


def without_cora(texts: Iterable[LabelledText], folder: Path) -> list[LabelledText]:
    """Leave out every reference that holds the title of one of Cora's."""
    titles = {
        _letters(text.text[start:end])[:30]
        for text in read_cora(folder)
        for start, end, label in text.marks
        if label == "TITLE"
    }
    known = re.compile("|".join(title for title in titles if len(title) >= 15))
    return [text for text in texts if not known.search(_letters(text.text))]


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())
