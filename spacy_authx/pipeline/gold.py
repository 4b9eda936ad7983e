"""Gold labels to Docs and back."""

import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import AuthxError
from ..extraction.passage import Passage
from ..extraction.segmenting.repair import Joiner
from ..extraction.segmenting.segmenter import Segmenter
from ..records.labelled import LabelledText, Mark, name_parts
from ..records.labels import ALL_LABELS, FIELD_LABELS, MINOR_ROLE_LABELS, PART_LABELS
from ..training.corpora.loading import with_complete_labels
from ..training.supervision import report_dropped
from .doc_documents import document_of, require_version
from .doc_passages import stored_passages
from .doc_records import stored_records
from .extensions import extension_key
from .span_keys import FIELDS_KEY, PARTS_KEY, REFERENCES_KEY
from .splitting import spans_at

LABELS, VERSION = "spacy_authx.labels", 1  # in `user_data`
_AMONG_FIELDS = FIELD_LABELS + MINOR_ROLE_LABELS


def make_doc(
    nlp: Language, text: str, entities: Iterable[tuple[int, int, str]], spans_key: str = FIELDS_KEY
) -> Doc:
    """A training Doc from (start, end, label) in characters. Tokens are split to fit.

    Names go to doc.ents, fields to doc.spans[spans_key], and FAMILY, GIVEN and SUFFIX to
    doc.spans["name_parts"].
    """
    doc, ranges = nlp.make_doc(text), []
    for start, end, label in entities:
        if not 0 <= start < end <= len(text) or not text[start:end].strip():
            raise AuthxError(f"The span {(start, end, label)} is empty, or lies outside its text.")
        inner = text[start:end]
        ranges.append((end - len(inner.lstrip()), start + len(inner.rstrip()), label))
    spans = spans_at(doc, sorted(ranges))
    names = [span for span in spans if span.label_ not in _AMONG_FIELDS + PART_LABELS]
    for first, second in pairwise(names):
        if second.start < first.end:
            raise AuthxError(f"The names {first.text!r} and {second.text!r} overlap.")
    doc.ents = names
    doc.spans[spans_key] = [span for span in spans if span.label_ in _AMONG_FIELDS]
    doc.spans[PARTS_KEY] = [span for span in spans if span.label_ in PART_LABELS]
    return doc


def doc_of(nlp: Language, text: LabelledText) -> Doc:
    """Spans show the first label of each mark. `user_data` keeps all, with their alternatives."""
    chosen, reach = [], 0
    for start, end, label in sorted(mark._replace(label=mark.labels[0]) for mark in text.marks):
        if text.text[start:end].strip() and (
            label in PART_LABELS or (label in ALL_LABELS and start >= reach)
        ):
            chosen.append((start, end, label))
            reach = reach if label in PART_LABELS else end
    doc = make_doc(nlp, text.text, chosen)
    doc.user_data[LABELS] = {
        "version": VERSION,
        "marks": list(map(list, text.marks)),
        "complete": sorted(text.complete),
    }
    return doc


def labelled_texts(
    doc: Doc, spans_key: str = FIELDS_KEY, references_key: str = REFERENCES_KEY
) -> Iterator[LabelledText]:
    """Each reference of a gold Doc."""
    whole = labelled_text(doc, spans_key)
    if LABELS in doc.user_data:
        yield whole
        return
    passages = sorted(_passages(doc, references_key), key=lambda passage: passage.start)
    starts = [passage.start for passage in passages]
    marks_by_passage: list[list[Mark]] = [[] for _ in passages]
    outside = []
    for mark in whole.marks:
        n = bisect_right(starts, mark.end - 1) - 1
        if n >= 0 and mark.start < passages[n].end:
            marks_by_passage[n].append(Mark(*passages[n].place(mark.start, mark.end), mark.label))
        elif mark.label != "UNKNOWN":
            outside.append(whole.text[mark.start : mark.end])
    report_dropped(
        outside, f'gold spans that lie in no reference (see doc.spans["{references_key}"])'
    )
    for passage, marks in zip(passages, marks_by_passage, strict=True):
        yield LabelledText(passage.text, tuple(marks), whole.complete)


def _passages(doc: Doc, key: str) -> list[Passage]:
    if key in doc.spans:
        return stored_passages(doc, key)
    document = document_of(doc)
    if len(document.lines) == 1:
        return [Joiner(document).join_range(0, len(document.text))]
    return Segmenter.packaged().segment([document])[0].passages


def labelled_text(doc: Doc, spans_key: str) -> LabelledText:
    """A whole gold Doc."""
    text = doc.text
    if stored := doc.user_data.get(LABELS):
        require_version(stored, VERSION, "labels")
        return LabelledText(
            text, tuple(Mark(*mark) for mark in stored["marks"]), frozenset(stored["complete"])
        )
    fields = [*doc.spans.get(spans_key, ())] or [*doc.spans.get(FIELDS_KEY, ())]
    spans = (*doc.ents, *fields, *doc.spans.get(PARTS_KEY, ()))
    marks = [Mark(span.start_char, span.end_char, span.label_) for span in spans]
    for name in (*doc.ents, *fields):
        place = name.start_char, name.end_char
        if doc.user_data.get(extension_key("family_name", *place)):
            marks += name_parts(
                text, *place, doc.user_data.get(extension_key("given_name", *place))
            )
    if not marks and not doc.has_annotation("ENT_IOB"):
        return LabelledText(text)
    # Where the tags are missing, anything may stand.
    in_fields = {token for span in fields for token in range(span.start, span.end)}
    is_output = any(stored_records(doc, key) is not None for key in doc.spans)
    missing = (
        t
        for t in doc
        if not (t.ent_iob or is_output or t.i in in_fields or t.is_punct or t.is_space)
    )
    marks += [Mark(token.idx, token.idx + len(token), "UNKNOWN") for token in missing]
    return LabelledText(text, tuple(marks), ALL_LABELS)


def read_docbin(path: Path) -> list[LabelledText]:
    try:
        docs = list(DocBin(store_user_data=True).from_disk(path).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError, zlib.error) as error:
        raise AuthxError(f"{path} is damaged, or is no DocBin ({error}).") from None
    return with_complete_labels(text for doc in docs for text in labelled_texts(doc))
