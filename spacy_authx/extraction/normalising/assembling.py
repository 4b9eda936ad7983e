"""Put the record of one reference together from its stretches."""

from ...records.labels import MINOR_ROLE_LABELS
from ...records.reference import FIELDS, Field, Name, Reference
from ...words.others import others_follow
from ..tagging import facts as f
from ..tagging.decoding import Stretch
from .field_values import NOTATIONS, field_span
from .identifiers import arxiv_in, doi_in
from .printed_names import person, persons_among

_FIELDS = {f.CATEGORY[field.label]: field for field in FIELDS.values()}
# For each category of names: its list in a record, and the label of its span.
_NAMES = {
    category: (
        f"{role.lower()}s",
        role if category & f.PERSON or role in MINOR_ROLE_LABELS else "CORPORATE",
    )
    for role, forms in f.ROLE.items()
    for category in f.CATEGORY.values()
    if category & forms
}


def assemble_reference(text: str, stretches: list[Stretch]) -> Reference:
    """A "ders." is left as an inherited name, for `inherit` to resolve."""
    reference = Reference(text)
    for stretch in stretches:
        category, start, end, words, confidence = stretch
        if reference.spans and start < reference.spans[-1][1]:
            continue  # A link has taken in its words.
        if category in _FIELDS:
            _add_field(reference, _FIELDS[category], start, end)
        elif words and len(words) >= 4:
            for own in persons_among(text, words):
                _add_name(reference, (category, own[0][0], own[-1][1], own, confidence))
        else:
            _add_name(reference, stretch)
    derive_fields(reference)
    return reference


def derive_fields(reference: Reference) -> None:
    """Add what one field says of another."""
    if date := reference.date:
        reference.year = year = reference.year or date[:4]
        # Only the year shows the century.
        if date[:4] not in reference.text and date[2:4] == year[2:]:
            reference.date = year + date[4:]
    if url := reference.url:
        reference.doi = reference.doi or (doi_in(url) if "doi.org/" in url else None)
        reference.arxiv = reference.arxiv or (arxiv_in(url) if "arxiv.org/" in url else None)


def _add_name(reference: Reference, stretch: Stretch) -> None:
    category, start, end, words, confidence = stretch
    text, (attribute, label) = reference.text, _NAMES[category]
    names = getattr(reference, attribute)
    if words:
        name = person(text, words, names[-1] if names else None)
    else:
        start, end = field_span(text, start, end)
        name = Name(
            literal=text[start:end], inherited=bool(category & f.REPEATED), span=(start, end)
        )
    assert name.span
    name.confidence = confidence
    names.append(name)
    if not name.inherited:
        reference.spans.append((*name.span, label))
    if others_follow(text, name.span[1]):
        reference.set_cut_short(names)


def _add_field(reference: Reference, field: Field, start: int, end: int) -> None:
    """Every stretch gets a span, and the first of each field gives its value."""
    start, end, value = NOTATIONS[field.notation](reference.text, start, end)
    if not value:
        return
    reference.spans.append((start, end, field.label))
    if getattr(reference, field.name) is None:
        setattr(reference, field.name, value)
