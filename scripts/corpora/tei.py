"""GROBID's citations and author strings, and the Max Planck Institute's footnotes."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from scripts.corpora.fields import flattened, tag_of
from scripts.marked import joined
from spacy_authx.records.labelled import LabelledText, Mark
from spacy_authx.training.corpora.excite import BASIC_LABELS

_LABELS = {
    "author": "AUTHORS", "editor": "EDITORS", "date": "YEAR", "publisher": "PUBLISHER",
    "pubPlace": "PLACE", "ptr": "URL", "citedRange": "PAGES", "surname": "FAMILY",
    "forename": "GIVEN", "middlename": "GIVEN", "suffix": "SUFFIX",
}  # fmt: skip
_ISSUER = "CORPORATE_EDITOR|PUBLISHER|OTHER"
_SCOPES = {"vol": "VOLUME", "volume": "VOLUME", "issue": "ISSUE", "pp": "PAGES", "page": "PAGES"}


def _label(element: Element, has_part: bool = False) -> str | None:
    """`has_part` says that the reference has the title of an article or chapter."""
    kind = (element.get("unit") or element.get("type") or "").lower()
    match tag_of(element), element.get("level"):
        case "title", "a":
            return "TITLE"
        case "title", "m":
            return "CONTAINER" if has_part else "TITLE|CONTAINER"
        case "title", level:
            return "CONTAINER" if level == "j" else "CONTAINER|OTHER"
        case "biblScope", _:
            return _SCOPES.get(kind)
        case "idno", _:
            return "DOI"
        case "orgName", _:
            return "CORPORATE_AUTHOR" if kind == "collaboration" else _ISSUER
        case "note", _:
            return "CONTAINER|OTHER"
    return _LABELS.get(tag_of(element))


def _citation(bibl: Element) -> LabelledText:
    has_part = any(title.get("level") == "a" for title in bibl.iterfind("{*}title"))
    text = flattened(bibl, partial(_label, has_part=has_part))
    marks = list(text.marks)
    for n, (_, end, label) in enumerate(marks):
        if label == "TITLE|CONTAINER" and not re.search(r"\b[Ii]n\b|Proc", text.text[:end]):
            marks[n] = marks[n]._replace(label="TITLE")
        elif label == _ISSUER and n == 0:
            marks[n] = marks[n]._replace(label="CORPORATE")
    return replace(text, marks=tuple(marks), complete=BASIC_LABELS)


def _elements(folder: Path, path: str) -> Iterator[Element]:
    for file in sorted(folder.glob("**/*.xml")):
        yield from ElementTree.parse(file).iterfind(path)


def read_grobid(folder: Path) -> list[LabelledText]:
    citations = [_citation(bibl) for bibl in _elements(folder / "citation", ".//{*}bibl")]
    # An author string is put in the place of another, so that it is seen in a whole reference.
    hosts = [
        text
        for text in citations
        if text.marks and text.marks[0].start == 0 and text.marks[0].label == "AUTHORS"
    ]
    chance = random.Random(0)
    for author in _elements(folder / "name", ".//{*}author"):
        host, names = chance.choice(hosts), flattened(author, _label)
        cut = host.marks[0].end
        rest = tuple(Mark(a - cut, b - cut, label) for a, b, label in host.marks if a >= cut)
        whole = replace(names, marks=(Mark(0, len(names.text), "AUTHORS"), *names.marks))
        spliced = joined([whole, LabelledText(host.text[cut:], rest)])
        citations.append(replace(spliced, complete=BASIC_LABELS))
    return citations


def read_footnote_citations(folder: Path) -> list[LabelledText]:
    return [_citation(b) for b in _elements(folder / "gold", ".//{*}output[@type='bibl']//{*}bibl")]


def read_footnotes(folder: Path) -> list[LabelledText]:
    """Whole notes, with a mark around each citation."""

    def label(element: Element) -> str | None:
        if tag_of(element) != "bibl":
            return None
        return "FULL|SHORT" if element.findall("{*}title") else "SHORT|OUTSIDE"

    notes = _elements(folder / "gold", ".//{*}output[@type='bibl']/{*}note")
    return [flattened(note, label) for note in notes]
