"""The works that we measure on. Other corpora hold some of them, and must not teach those."""

import re
from collections.abc import Iterable
from pathlib import Path

from scripts.corpora.cora import read_cora
from scripts.corpora.wild import read_items, references_of
from spacy_authx.records.labelled import LabelledText

KEY = 24  # letters and digits
_OTHER_SIGNS = re.compile(r"[\W_]+")


class Measured:
    """A work is known by the beginning of its title or, if that is short, of its reference."""

    def __init__(self, folder: Path) -> None:
        items = read_items(folder / "wild/dev.jsonl")
        wild = references_of(items)
        self._notes = {letters_of(item["text"]) for item in items if item["kind"] == "note"}
        self._keys = set()
        for text in read_cora(folder / "labelled/cora") + wild:
            titles = (text.text[a:b] for a, b, label in text.marks if label == "TITLE")
            title = letters_of(next(titles, ""))
            self._keys.add(title[:KEY] if len(title) >= KEY else letters_of(text.text)[:KEY])

    def holds(self, text: str) -> bool:
        letters = letters_of(text)
        keys = (letters[at : at + KEY] for at in range(len(letters)))
        return letters in self._notes or not self._keys.isdisjoint(keys)

    def without(self, texts: Iterable[LabelledText]) -> list[LabelledText]:
        return [text for text in texts if not self.holds(text.text)]


def letters_of(text: str) -> str:
    return _OTHER_SIGNS.sub("", text.casefold())
