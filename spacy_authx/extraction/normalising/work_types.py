"""What sort of work a record is, as follows from its fields."""

from ...records.reference import Reference, WorkType


def settle_type(reference: Reference) -> None:
    reference.type = _work_type(reference)
    if reference.type == "book" and not reference.title and not reference.authors:
        # An edited volume that is cited whole.
        reference.title, reference.container = reference.container, None
        reference.spans = [
            (a, b, "TITLE" if label == "CONTAINER" else label) for a, b, label in reference.spans
        ]


def _work_type(reference: Reference) -> WorkType | None:
    if not reference.container:
        if not reference.title:
            return None
        return "article" if reference.volume and reference.pages and not reference.place else "book"
    has_imprint = reference.editors or reference.publisher or reference.place
    if not has_imprint or (reference.issue and not reference.editors):
        return "article"
    return "chapter" if reference.title else "book"
