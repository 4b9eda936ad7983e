"""AnyStyle's references. Its `bad` and `ugly` files are noisy, and are left out."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from scripts.corpora.fields import clean, field
from scripts.marked import joined
from spacy_authx.records.labelled import LabelledText
from spacy_authx.training.corpora.excite import BASIC_LABELS

_LABELS = {
    "author": "AUTHORS", "editor": "EDITORS", "date": "YEAR", "title": "TITLE",
    "journal": "CONTAINER", "container-title": "CONTAINER", "collection-title": "CONTAINER|OTHER",
    "volume": "VOLUME|ISSUE", "pages": "PAGES", "publisher": "PUBLISHER", "location": "PLACE",
    "url": "URL", "doi": "DOI", "director": "UNKNOWN", "producer": "UNKNOWN", "note": "UNKNOWN",
    "source": "UNKNOWN", "genre": "CONTAINER|OTHER",
}  # fmt: skip


def read_anystyle(folder: Path) -> list[LabelledText]:
    references = []
    for name in ("core", "gold", "good"):
        for sequence in ElementTree.parse(folder / f"{name}.xml").getroot():
            fields = [
                field(clean(part.text or "") + " ", _LABELS.get(part.tag, "OTHER"))
                for part in sequence
                if part.tag != "citation-number"
            ]
            references.append(replace(joined(fields), complete=BASIC_LABELS))
    return references
