"""Narrow a corpus's fields, which take in words such as "pp." and "In", to ours."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from scripts.marked import joined, marked
from spacy_authx.extraction.segmenting.repair import Joiner
from spacy_authx.readers.text import document_from_text
from spacy_authx.records.labelled import LabelledText, Mark

_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)")
_NUMBERS = re.compile(r"\b[A-Za-z]?\d(?:.*\d)?")
_NUMBER = re.compile(r"\d+(?:[-–/]\d+)?")
_LEADING_IN = re.compile(r"\W*in\b\W+", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?|ftp) ?:.*|www\..*")
_DOI = re.compile(r"10\. ?\d{4}.*")


def clean(text: str) -> str:
    """As the segmenter would hand it to the tagger, with a space kept at either end."""
    inner = Joiner(document_from_text(text)).join([(0, len(text))]).text.strip()
    before = " " if text[:1].isspace() else ""
    after = " " if inner and text[-1:].isspace() else ""
    return before + inner + after


def field(text: str, label: str) -> LabelledText:
    marks = _marks(text, label) if re.search(r"[^\W_]", text) else []
    return LabelledText(text, tuple(marks))


def _marks(text: str, label: str) -> list[Mark]:
    whole = [Mark(0, len(text), f"{label}|OTHER")]
    patterns = {"YEAR": _YEAR, "PAGES": _NUMBERS, "VOLUME": _NUMBERS, "ISSUE": _NUMBERS}
    patterns |= {"URL": _ADDRESS, "DOI": _DOI}
    if label == "VOLUME|ISSUE":
        numbers = [found.span() for found in _NUMBER.finditer(text)]
        if len(numbers) == 2 and not _YEAR.search(text):
            return [Mark(*numbers[0], "VOLUME"), Mark(*numbers[1], "ISSUE")]
        return [Mark(*numbers[0], label)] if len(numbers) == 1 else whole
    if label in ("URL", "DOI") and "doi.org" in text:
        return [Mark(0, len(text), "URL|DOI|OTHER")]
    if label in patterns:
        found = patterns[label].search(text)
        return [Mark(*found.span(), label)] if found else whole
    lead = _LEADING_IN.match(text) if label == "CONTAINER" else None
    return [Mark(lead.end() if lead else 0, len(text), label)]


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def flattened(element: Element, label_of: Callable[[Element], str | None]) -> LabelledText:
    """The text of mixed content, with a mark for each element that has a label."""
    pieces: list[str | LabelledText] = [clean(element.text or "")]
    for child in element:
        inner, label = flattened(child, label_of), label_of(child)
        if label and inner.marks:
            inner = marked(inner, label)
        elif label:
            inner = field(inner.text, label)
        pieces += [" " if tag_of(child) == "lb" else "", inner, clean(child.tail or "")]
    return joined(pieces)
