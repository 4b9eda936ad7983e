"""Labels to references: runs of tokens become names and fields."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..records import Name, Reference, WorkType
from ..words.others import others_follow
from ..words.tokens import Tokens
from . import facts as f
from . import printing
from .schemes import Scheme

_KIND_NAMES = {bit: name for name, bit in f.KIND.items()}
_EDITORS = f.KIND["EDITOR"] | f.KIND["CORPORATE_EDITOR"] | f.KIND["REPEATED_EDITOR"]
_ANY_NAME = f.PERSON | f.CORPORATE | f.REPEATED


class Units(NamedTuple):
    """The names and fields of a batch, in order, as ranges of tokens."""

    starts: np.ndarray
    stops: np.ndarray
    kinds: np.ndarray

    @classmethod
    def of(cls, tokens: Tokens, scheme: Scheme, labels: np.ndarray) -> "Units":
        begins = np.ones(len(labels) + 1, bool)
        begins[1:-1] = ~scheme.joins[labels[:-1], labels[1:]]
        begins[tokens.offsets] = True
        edges = begins.nonzero()[0]
        kinds = scheme.facts[labels[edges[:-1]]] & f.ANY_KIND
        kinds &= -kinds  # The lowest bit, so a person of unknown role is an author.
        kept = kinds != f.OTHER
        return cls(edges[:-1][kept], edges[1:][kept], kinds[kept])

    @property
    def are_names(self) -> np.ndarray:
        return self.kinds & _ANY_NAME > 0


def decode(
    tokens: Tokens, scheme: Scheme, labels: np.ndarray, units: Units, confidences: np.ndarray
) -> list[Reference]:
    """One reference for each text. A "ders." is left as an inherited name with no parts."""
    references = [Reference(text) for text in tokens.texts]
    starts, ends = (column.tolist() for column in tokens.spans())
    parts = (scheme.facts[labels] & f.ANY_PART).tolist()
    name_confidences: Iterator[float] = iter(confidences.round(4).tolist())
    owners = tokens.owners[units.starts].tolist()
    for owner, first, stop, kind in zip(
        owners, *(column.tolist() for column in units), strict=True
    ):
        reference = references[owner]
        if reference.spans and starts[first] < reference.spans[-1][1]:
            if kind & _ANY_NAME:
                next(name_confidences)
            continue  # A link has taken in its words.
        if not kind & _ANY_NAME:
            _add_field(reference, _KIND_NAMES[kind], starts[first], ends[stop - 1])
            continue
        names = reference.editors if kind & _EDITORS else reference.authors
        if kind & f.PERSON:
            name = _person(reference.text, names, starts, ends, parts, first, stop)
            label = _KIND_NAMES[kind]
        else:
            start, end = printing.field_span(reference.text, starts[first], ends[stop - 1])
            name = Name(literal=reference.text[start:end], span=(start, end))
            name.inherited, label = bool(kind & f.REPEATED), "CORPORATE"
        assert name.span
        name.confidence = next(name_confidences)
        names.append(name)
        if not name.inherited:
            reference.spans.append((*name.span, label))
        if others_follow(reference.text, name.span[1]):
            reference.mark_cut_short(names)
    if scheme.knows_roles:
        for reference in references:
            reference.type = _work_type(reference)
            if reference.type == "book" and not reference.title and not reference.authors:
                _take_container_for_title(reference)
    return references


def _person(
    text: str,
    earlier: list[Name],
    starts: list[int],
    ends: list[int],
    parts: list[int],
    first: int,
    stop: int,
) -> Name:
    family = given = suffix = particle = None
    # A name does not end inside a bracket that it has opened.
    bracket = text.rfind("(", starts[first], starts[stop - 1])
    if bracket >= 0 and text.find(")", bracket, starts[stop - 1]) < 0:
        stop = bisect_left(starts, bracket, first, stop)
    run, end = first, 0
    for t in range(first, stop):
        part = parts[t]
        if t + 1 < stop and parts[t + 1] == part:
            continue
        start, end = starts[run], ends[t]
        if end - starts[t] <= 6 and (part != f.FAMILY or family):
            # In "Ng TW, Wu X. Title", the stop is not the initial's.
            last = earlier[-1].given if earlier else None
            bare = bool(last and last.isalpha() and last.isupper() and "." not in text[start:end])
            end = printing.name_end(text, starts[t], end, bare_initials=bare)
        printed, run = text[start:end], t + 1
        if part == f.GIVEN:
            given = f"{given} {printed}" if given else printed
        elif part == f.SUFFIX:
            suffix = printed
        elif family:
            particle = printed
        else:
            family = printed
    name = printing.person(family, given, suffix, particle)
    name.span = starts[first], end
    return name


def _add_field(reference: Reference, label: str, start: int, end: int) -> None:
    """Every run gets a span, and the first of each field gives its value."""
    text, field = reference.text, label.lower()
    value: str | None
    if label == "YEAR":
        value = printing.year(text[start:end])
    elif label == "DOI":
        end = printing.link_end(text, start, end)
        value = printing.doi(text[start:end])
    elif label == "URL":
        end = printing.link_end(text, start, end)
        value = text[start:end].replace(" ", "")
        if "doi.org/" in value:
            reference.doi = reference.doi or printing.doi(value)
    else:
        start, end = printing.field_span(text, start, end)
        value = text[start:end]
    if value:
        reference.spans.append((start, end, label))
        if getattr(reference, field) is None:
            setattr(reference, field, value)


def _take_container_for_title(reference: Reference) -> None:
    """An edited volume that is cited whole."""
    reference.title, reference.container = reference.container, None
    reference.spans = [
        (a, b, "TITLE" if label == "CONTAINER" else label) for a, b, label in reference.spans
    ]


def _work_type(reference: Reference) -> WorkType | None:
    if not reference.container:
        if reference.title:
            return (
                "article"
                if reference.volume and reference.pages and not reference.place
                else "book"
            )
        return None
    has_imprint = reference.editors or reference.publisher or reference.place
    if not has_imprint or (reference.issue and not reference.editors):
        return "article"
    return "chapter" if reference.title else "book"
