"""What sort of work a record is, and what follows from that."""

import re

from ...records.reference import Reference, WorkType

# The model marks no fields in these.
UNDIVIDED = ("case", "law", "archival")
_YEAR = re.compile(r"(?<![\d/-])(?<!§ )(?:1[5-9]|20)\d\d(?![\d/])|(?<=\d/)(?:19|20)\d\d\b(?!/)")
_PARTIES = re.compile(r"[^,(\[]+ (?:v|vs|c|gegen)\.? \D+?(?=,? [(\[]?\d|, |\.?$)")


def set_type(reference: Reference, work_type: WorkType) -> None:
    """Set a type that the model predicted. An undivided work gets its title and year by rule."""
    reference.type = work_type
    if work_type in UNDIVIDED and all(label == "LABEL" for _, _, label in reference.spans):
        start = reference.spans[-1][1] if reference.spans else 0
        citation = reference.text[start:].lstrip("]). " if start else "").rstrip(".,; ")
        parties = _PARTIES.match(citation) if work_type == "case" else None
        reference.title = (parties[0] if parties else citation) or None
        reference.year = next(iter(_YEAR.findall(citation)), None)


def infer_type(reference: Reference) -> None:
    """A model without an encoder predicts no type, but its fields tell three types apart."""
    reference.type = _type_by_fields(reference)
    if reference.type == "book" and not reference.title and not reference.authors:
        # An edited volume that is cited whole.
        reference.title, reference.container = reference.container, None
        reference.spans = [
            (a, b, "TITLE" if label == "CONTAINER" else label) for a, b, label in reference.spans
        ]


def _type_by_fields(reference: Reference) -> WorkType | None:
    if not reference.container:
        if not reference.title:
            return None
        return "article" if reference.volume and reference.pages and not reference.place else "book"
    has_imprint = reference.editors or reference.publisher or reference.place
    if not has_imprint or (reference.issue and not reference.editors):
        return "article"
    return "chapter" if reference.title else "book"
