"""Gold labels to Docs and back, and the scores of a pipeline against them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import AuthxError
from ..labelled import ALL_LABELS, FIELD_LABELS, PART_LABELS, LabelledText, Mark, name_parts
from ..segmenting.citation import Citation
from ..segmenting.repair import Joiner
from ..segmenting.segmenter import Segmenter
from ..training.corpus import completed
from ..training.scoring import Scores, persons_only
from ..training.supervision import report_dropped
from .extensions import extension_key
from .papers import FIELDS, REFERENCES, paper_of, stored_citations
from .tokens import spans_at

PARTS, LABELS = "name_parts", "spacy_authx.labels"


def make_doc(nlp: Language, text: str, entities: Iterable[tuple[int, int, str]]) -> Doc:
    """A training Doc from (start, end, label) in characters. Tokens are split to fit.

    Names go to doc.ents, fields to doc.spans["reference_fields"], and FAMILY, GIVEN and SUFFIX to
    doc.spans["name_parts"].
    """
    doc, ranges = nlp.make_doc(text), []
    for start, end, label in entities:
        if not 0 <= start < end <= len(text) or not text[start:end].strip():
            raise AuthxError(f"The span {(start, end, label)} is empty, or lies outside its text.")
        inner = text[start:end]
        ranges.append((end - len(inner.lstrip()), start + len(inner.rstrip()), label))
    spans = spans_at(doc, sorted(ranges))
    names = [span for span in spans if span.label_ not in FIELD_LABELS + PART_LABELS]
    for first, second in pairwise(names):
        if second.start < first.end:
            raise AuthxError(f"The names {first.text!r} and {second.text!r} overlap.")
    doc.ents = names
    doc.spans[FIELDS] = [span for span in spans if span.label_ in FIELD_LABELS]
    doc.spans[PARTS] = [span for span in spans if span.label_ in PART_LABELS]
    return doc


def doc_of(nlp: Language, text: LabelledText) -> Doc:
    """A Doc cannot hold alternatives, so the labels travel whole beside their first choices."""
    chosen, reach = [], 0
    for start, end, label in sorted(mark._replace(label=mark.labels[0]) for mark in text.marks):
        if text.text[start:end].strip() and (
            label in PART_LABELS or (label in ALL_LABELS and start >= reach)
        ):
            chosen.append((start, end, label))
            reach = reach if label in PART_LABELS else end
    doc = make_doc(nlp, text.text, chosen)
    doc.user_data[LABELS] = {
        "marks": list(map(list, text.marks)),
        "complete": sorted(text.complete),
    }
    return doc


def labelled_texts(doc: Doc) -> Iterator[LabelledText]:
    """Each reference of a gold Doc."""
    whole = _whole(doc)
    if LABELS in doc.user_data:
        yield whole
        return
    citations = sorted(_citations(doc), key=lambda citation: citation.start)
    starts, own = [citation.start for citation in citations], [list[Mark]() for _ in citations]
    outside = []
    for mark in whole.marks:
        n = bisect_right(starts, mark.end - 1) - 1
        if n >= 0 and mark.start < citations[n].end:
            own[n].append(Mark(*citations[n].place(mark.start, mark.end), mark.label))
        elif mark.label != "UNKNOWN":
            outside.append(whole.text[mark.start : mark.end])
    report_dropped(outside, 'gold spans that lie in no reference (see doc.spans["references"])')
    for citation, marks in zip(citations, own, strict=True):
        yield LabelledText(citation.text, tuple(marks), whole.complete)


def score_examples(examples: Iterable[Example], knows_roles: bool) -> dict[str, Any]:
    examples, scores = list(examples), Scores()
    for example, gold in zip(
        examples, completed(_whole(example.reference) for example in examples), strict=True
    ):
        found = (*example.predicted.ents, *example.predicted.spans.get(FIELDS, ()))
        scores.add(
            gold if knows_roles else persons_only(gold),
            [(span.start_char, span.end_char, span.label_) for span in found],
        )
    figures: dict[str, Any] = dict(scores.names().figures())
    figures["per_type"] = {
        label: counts.figures() for label, counts in sorted(scores.by_label.items())
    }
    keys = ["authx"]
    # `spacy evaluate` prints only the keys that it knows. It knows these, if no spancat needs them.
    if not any("sc" in example.predicted.spans for example in examples):
        keys.append("spans_sc")
    return {f"{key}_{name}": value for key in keys for name, value in figures.items()}


def _citations(doc: Doc) -> list[Citation]:
    if REFERENCES in doc.spans:
        return stored_citations(doc)
    paper = paper_of(doc)
    if len(paper.lines) == 1:
        return [Joiner(paper).cite_range(0, len(paper.text))]
    return Segmenter.packaged().segment([paper])[0].citations


def _whole(doc: Doc) -> LabelledText:
    text = doc.text
    if stored := doc.user_data.get(LABELS):
        return LabelledText(
            text, tuple(Mark(*mark) for mark in stored["marks"]), frozenset(stored["complete"])
        )
    spans = (*doc.ents, *doc.spans.get(FIELDS, ()), *doc.spans.get(PARTS, ()))
    marks = [Mark(span.start_char, span.end_char, span.label_) for span in spans]
    for entity in doc.ents:
        place = entity.start_char, entity.end_char
        if doc.user_data.get(extension_key("family_name", *place)):
            marks += name_parts(
                text, *place, doc.user_data.get(extension_key("given_name", *place))
            )
    if not marks and not doc.has_annotation("ENT_IOB"):
        return LabelledText(text)
    # Where the tags are missing, anything may stand.
    in_fields = {
        token for span in doc.spans.get(FIELDS, ()) for token in range(span.start, span.end)
    }
    is_output = FIELDS in doc.spans and "references" in doc.spans[FIELDS].attrs
    missing = (
        t
        for t in doc
        if not (t.ent_iob or is_output or t.i in in_fields or t.is_punct or t.is_space)
    )
    marks += [Mark(token.idx, token.idx + len(token), "UNKNOWN") for token in missing]
    return LabelledText(text, tuple(marks), ALL_LABELS)
