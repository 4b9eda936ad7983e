"""Entries and notes with every field and type: the corpus `wild`, and our labels in its form."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from scripts.marked import cropped
from spacy_authx.plumbing.plain_text import read_text
from spacy_authx.records.labelled import LabelledText, Mark
from spacy_authx.records.labels import ALL_LABELS, ROLE_LABELS

Item = dict[str, Any]  # a line of JSON; here, a text and its citations

_KEY = re.compile(r"(?=\[|\W*\d|\(?\w\)|.*=)\W*(\w.{0,20}?)\W*")
_EDITED = re.compile(r"\W*(?:et al\W+|u\. ?a\W+)?(?:hr?s?gg?|[eé]ds?|dir|a cura)\b", re.IGNORECASE)
_SIGNAL = re.compile(r"(?:\b[^\W\d_]+\W{1,2}){1,3}$")
_MARKED_IN_SHORT = frozenset({"AUTHOR", "CORPORATE", "YEAR", "TITLE", "LOCATOR"})


def read_items(path: Path) -> list[Item]:
    return [json.loads(line) for line in read_text(path).split("\n") if line]


def references_of(items: Iterable[Item]) -> list[LabelledText]:
    """An entry as it stands, and each full citation of a note."""
    return [text for item in items for text in _citations(item) if text.types]


def extents_of(items: Iterable[Item]) -> list[LabelledText]:
    """Each item whole, with the marks FULL and SHORT."""
    return [
        LabelledText(
            item["text"],
            tuple(
                Mark(own["start"], own["end"], "SHORT" if own.get("short") else "FULL")
                for own in item["citations"]
            ),
        )
        for item in items
    ]


def fragments_of(items: Iterable[Item]) -> list[LabelledText]:
    """What else the tagger is given of notes: short citations, and signals such as "Vgl."."""
    fragments = []
    for item in (item for item in items if item.get("kind") == "note"):
        previous_end = 0
        for citation in item["citations"]:
            signal = _SIGNAL.search(item["text"], previous_end, citation["start"])
            is_marked = bool(citation["spans"]) or not citation.get("short")
            if is_marked and (signal or citation.get("short")):
                start = signal.start() if signal else citation["start"]
                fragments.append(cropped(_whole(item, citation), start, citation["end"]))
            previous_end = citation["end"]
    return fragments


def _citations(item: Item) -> Iterator[LabelledText]:
    for citation in item["citations"]:
        whole = _whole(item, citation)
        if item.get("kind") == "note" or len(item["citations"]) > 1:
            yield cropped(whole, citation["start"], citation["end"])
        elif key := _KEY.fullmatch(whole.text[: citation["start"]]):
            yield replace(whole, marks=(Mark(*key.span(1), "LABEL"), *whole.marks))
        else:
            yield whole


def _whole(item: Item, citation: Item) -> LabelledText:
    text, spans, marks = item["text"], citation["spans"], []
    for start, end, label in spans:
        if label == "REPEAT":
            label = f"REPEATED_{_role_of_repeat(text, end, spans)}"
        elif label in ROLE_LABELS and not any(
            start <= at < end and part == "FAMILY" for at, _, part in spans
        ):
            label = f"CORPORATE_{label}"
        if label != "NOTE" and any(map(str.isalnum, text[start:end])):
            marks.append(Mark(start, end, label))
    if citation.get("short"):
        return LabelledText(text, tuple(marks), _MARKED_IN_SHORT)
    return LabelledText(text, tuple(marks), ALL_LABELS, types=frozenset([citation["type"]]))


def _role_of_repeat(text: str, end: int, spans: list[list]) -> str:
    beside = [label for a, b, label in spans if 0 <= a - end <= 5 or 0 < end - b <= 9]
    if _EDITED.match(text, end) or "EDITOR" in beside:
        return "EDITOR"
    follows_title = any(label == "TITLE" and start < end for start, _, label in spans)
    return "CONTAINER_AUTHOR" if follows_title else "AUTHOR"
