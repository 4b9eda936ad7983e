"""Write tagged references to a Doc, and read them back."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from ..errors import AuthxError
from ..export.jsonl import from_record, to_record
from ..labelled import NAME_LABELS
from ..records import Reference
from ..segmenting.citation import Citation
from .tokens import Range, spans_at

FIELDS = "reference_fields"
EXTENSIONS = ("family_name", "given_name", "name_role", "name_confidence")


def references(doc: Doc) -> list[Reference]:
    """The references that `author_crf` found in the Doc."""
    if not isinstance(doc, Doc):
        raise AuthxError(
            f"Expected a Doc, not {type(doc).__name__}. Pass it through nlp(...) first."
        )
    records = doc.spans[FIELDS].attrs.get("references", ()) if FIELDS in doc.spans else ()
    return [from_record(record) for record in records]


def extension_key(name: str, start: int, end: int | None = None) -> Any:
    """Where spaCy keeps a span's or a token's extension in `user_data`. Going there is quicker."""
    return "._.", name, start, end


def register_extensions() -> None:
    """One that another package has registered is left as it is."""
    for name in EXTENSIONS:
        if not Span.has_extension(name):
            Span.set_extension(name, default=None)


def annotate(doc: Doc, citations: Sequence[Citation], tagged: Sequence[Reference]) -> None:
    names: list[tuple[Range, tuple[Any, ...]]] = []
    fields: list[Range] = []
    for citation, reference in zip(citations, tagged, strict=True):
        values = {
            name.span: (name.family, name.given, role, name.confidence)
            for role, group in (("author", reference.authors), ("editor", reference.editors))
            for name in group
        }
        for start, end, label in reference.spans:
            placed = (*citation.locate(start, end), label)
            if label not in NAME_LABELS:
                fields.append(placed)
            elif (start, end) in values:
                names.append((placed, values[start, end]))
    # Where columns of plain text interleave, a name that runs over two lines may hold another.
    names.sort(key=lambda name: name[0])
    entities, reach = [], 0
    for (start, end, label), extensions in names:
        if start >= reach:
            entities.append((start, end, label))
            reach = end
            for key, value in zip(EXTENSIONS, extensions, strict=True):
                doc.user_data[extension_key(key, start, end)] = value
    spans = spans_at(doc, entities + fields)
    _add_entities(doc, spans[: len(entities)])
    attrs = {"references": list(map(to_record, tagged))}
    doc.spans[FIELDS] = SpanGroup(doc, name=FIELDS, spans=spans[len(entities) :], attrs=attrs)


def _add_entities(doc: Doc, entities: list[Span]) -> None:
    """An older entity that overlaps one of ours goes whole; spaCy would leave its ends behind."""
    leftovers = []
    if older := doc.ents:
        taken = {token for span in entities for token in range(span.start, span.end)}
        overlapped = (
            range(e.start, e.end) for e in older if not taken.isdisjoint(range(e.start, e.end))
        )
        leftovers = [doc[t : t + 1] for tokens in overlapped for t in tokens if t not in taken]
    doc.set_ents(entities, outside=leftovers, default="unmodified")
