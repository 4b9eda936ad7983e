"""Put the record of one reference together from its stretches."""

from ...records.reference import FIELDS, Field, Name, Reference
from ...words.others import others_follow
from ..tagging import facts as f
from ..tagging.decoding import Stretch
from .field_values import NOTATIONS, doi_in, field_span
from .printed_names import person
from .work_types import settle_type

_FIELDS = {f.CATEGORY[field.label]: field for field in FIELDS.values()}
_OF_EDITORS = f.from_names(["EDITOR", "CORPORATE_EDITOR", "REPEATED_EDITOR"])


def assemble_reference(text: str, stretches: list[Stretch], *, knows_roles: bool) -> Reference:
    """A "ders." is left as an inherited name, for `inherit` to resolve."""
    reference = Reference(text)
    for stretch in stretches:
        category, start, end, _, _ = stretch
        if reference.spans and start < reference.spans[-1][1]:
            continue  # A link has taken in its words.
        if category in _FIELDS:
            _add_field(reference, _FIELDS[category], start, end)
        else:
            _add_name(reference, stretch)
    if knows_roles:
        settle_type(reference)
    return reference


def _add_name(reference: Reference, stretch: Stretch) -> None:
    category, start, end, words, confidence = stretch
    text, is_editor = reference.text, category & _OF_EDITORS
    names = reference.editors if is_editor else reference.authors
    if words:
        name = person(text, words, names[-1] if names else None)
        label = "EDITOR" if is_editor else "AUTHOR"
    else:
        start, end = field_span(text, start, end)
        name = Name(
            literal=text[start:end], inherited=bool(category & f.REPEATED), span=(start, end)
        )
        label = "CORPORATE"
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
    if field.name == "url" and "doi.org/" in value:
        reference.doi = reference.doi or doi_in(value)
