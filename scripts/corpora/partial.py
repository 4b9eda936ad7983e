"""Corpora that say only a little: SciELO, Linked Books, court decisions and notes' templates."""

import re
from pathlib import Path

from scripts.corpora.locating import Locator
from scripts.corpora.wild import Item, read_items
from scripts.marked import cropped
from spacy_authx.records.labelled import LabelledText, Mark
from spacy_authx.records.labels import ALL_LABELS

_CSL_KEYS = {
    "authors": "author", "editors": "editor", "title": "title", "container": "container-title",
    "volume": "volume", "issue": "issue", "pages": "page", "publisher": "publisher",
    "place": "publisher-place",
}  # fmt: skip
_SCIELO_TYPES = {"article": "article", "thesis": "thesis", "confproc": "conference-paper"}
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_POINTS_BACK = re.compile(r"\ba\.? ?a\.? ?O\b|\bebd|ebenda", re.IGNORECASE)
# With the pages after it, since a citation that fills it has its own.
_SLOT = re.compile(r"\{\{\d+\}\}(?:,? (?:pp?\. ?)?\d[\w–-]*)*")


def read_scielo(path: Path) -> list[LabelledText]:
    return [_scielo(item["text"], item["references"][0]) for item in read_items(path)]


def _scielo(text: str, reference: Item) -> LabelledText:
    record = {theirs: reference[ours] for ours, theirs in _CSL_KEYS.items() if reference.get(ours)}
    if year := _YEAR.search(reference.get("year") or ""):
        record["issued"] = {"date-parts": [[int(year[0])]]}
    types = frozenset(filter(None, [_SCIELO_TYPES.get(reference.get("type"))]))
    return LabelledText(text, tuple(Locator(text, record).marks), types=types)


def read_linked_books(path: Path) -> list[LabelledText]:
    """Lines that are one dated work. Of their labels, only the names' can be trusted."""
    texts = []
    for item in read_items(path):
        text = item["text"]
        for citation in item["citations"]:
            start, end, label = (citation.get("spans") or [(0, 0, "")])[0]
            if label == "author" and _YEAR.search(text, start, citation["end"]):
                whole = LabelledText(text, (Mark(start, end, "AUTHORS|EDITORS"),))
                is_alone = start < 6 and citation["end"] > len(text) - 3
                texts.append(whole if is_alone else cropped(whole, start, citation["end"]))
    return texts


def read_decisions(path: Path) -> list[LabelledText]:
    """The cases that they cite, in which nothing is marked, and the literature, without labels."""
    texts = []
    for item in read_items(path):
        for citation in item["citations"]:
            text = item["text"][citation["start"] : citation["end"]]
            if citation["kind"] == "case" and text[0].isupper() and _YEAR.search(text):
                texts.append(LabelledText(text, complete=ALL_LABELS, types=frozenset(["case"])))
            elif citation["kind"] == "literature" and _YEAR.search(text):
                texts.append(LabelledText(text))
    return texts


def read_sentences_of_decisions(path: Path) -> list[LabelledText]:
    """The corpus marks a bare section of a statute too, and does not tell full from short."""
    texts = []
    for item in read_items(path):
        marks = []
        for citation in item["citations"]:
            start, end, kind = citation["start"], citation["end"], citation["kind"]
            if kind in ("case", "literature"):
                is_full = not _POINTS_BACK.search(item["text"], start, end)
                marks.append(Mark(start, end, "FULL" if is_full else "SHORT"))
            elif _YEAR.search(item["text"], start, end):
                marks.append(Mark(start, end, "UNKNOWN"))
        texts.append(LabelledText(item["text"], tuple(marks)))
    return texts


def read_templates(path: Path) -> list[LabelledText]:
    """Real notes with a slot for each citation, which `NoteVarier` fills."""
    texts = []
    for item in read_items(path):
        slots = (Mark(*found.span(), "SLOT") for found in _SLOT.finditer(item["template"]))
        if not re.search(r"\(\)|[\\$]|http", item["template"]):
            texts.append(LabelledText(item["template"], tuple(slots)))
    return texts
