"""Cora, which is for evaluation only. Other corpora hold some of its references."""

import re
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
