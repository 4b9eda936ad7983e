"""Spans at exact characters, even where spaCy's tokenizer has glued words, as in "G./Baethge"."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy import attrs
from spacy.tokens import Doc, Span, SpanGroup

Range = tuple[int, int, str]

_PLACES = [attrs.IDX, attrs.LENGTH]
_COLUMNS = [
    attrs.ORTH, attrs.SPACY, attrs.NORM, attrs.LEMMA, attrs.ENT_IOB, attrs.SENT_START, attrs.DEP,
    attrs.HEAD, attrs.TAG, attrs.POS, attrs.MORPH, attrs.ENT_TYPE, attrs.ENT_KB_ID, attrs.ENT_ID,
]  # fmt: skip
_ORTH, _SPACY, _NORM, _LEMMA, _IOB, _SENT_START, _DEP, _HEAD = range(8)
_INSIDE, _BEGINS = 1, 3
# What `Doc.__init__` resets.
_KEPT = (
    "cats", "sentiment", "has_unknown_spaces", "user_hooks", "user_span_hooks", "user_token_hooks",
)  # fmt: skip


def spans_at(doc: Doc, ranges: Sequence[Range]) -> list[Span]:
    """Tokens are split wherever a range begins or ends inside one."""
    if not ranges:
        return []
    starts, lengths = doc.to_array(_PLACES).T.tolist()
    cuts: dict[int, set[int]] = {}
    for start, end, _ in ranges:
        for edge in (start, end):
            token = bisect_left(starts, edge) - 1
            if token >= 0 and edge - starts[token] < lengths[token]:
                cuts.setdefault(token, set()).add(edge - starts[token])
    if cuts:
        _split(doc, cuts)
        starts = doc.to_array(attrs.IDX).tolist()
    return [
        Span(doc, bisect_left(starts, start), bisect_left(starts, end), label)
        for start, end, label in ranges
    ]


def _split(doc: Doc, cuts: dict[int, set[int]]) -> None:
    """Build the Doc again in place.

    The retokenizer would scan it for each split, and would shift the spans of other components.
    """
    sizes = np.ones(len(doc) + 1, int)
    sizes[list(cuts)] += [len(offsets) for offsets in cuts.values()]
    firsts = sizes.cumsum() - sizes
    old = doc.to_array(_COLUMNS)
    is_parsed = old[:, _DEP].any()
    if is_parsed:
        heads = np.arange(len(doc)) + old[:, _HEAD].view(np.int64)
        old[:, _HEAD] = (firsts[heads] - firsts[:-1]).view(np.uint64)
    table = old.repeat(sizes[:-1], axis=0)
    for token, offsets in cuts.items():
        _fill_pieces(
            table[firsts[token] : firsts[token + 1]], doc[token].text, sorted(offsets), doc
        )

    groups = {
        key: (group.name, group.attrs, [(s.start, s.end, s.label, s.kb_id, s.id) for s in group])
        for key, group in doc.spans.items()
    }
    kept: dict[str, Any] = {name: getattr(doc, name) for name in _KEPT}
    kept["tensor"] = (
        doc.tensor.repeat(sizes[:-1], axis=0) if len(doc.tensor) == len(doc) else doc.tensor
    )
    words, spaces = table[:, _ORTH].tolist(), table[:, _SPACY].astype(bool).tolist()
    Doc.__init__(doc, doc.vocab, words=words, spaces=spaces, user_data=doc.user_data)
    # A parse decides where sentences begin.
    used = [
        n
        for n in table.any(axis=0).nonzero()[0].tolist()
        if n > _SPACY and not (is_parsed and n == _SENT_START)
    ]
    used += [_HEAD] * bool(is_parsed and _HEAD not in used)
    doc.from_array([_COLUMNS[n] for n in used], table[:, used])
    for name, value in kept.items():
        setattr(doc, name, value)
    for key, (name, group_attrs, spans) in groups.items():
        moved = [
            Span(doc, firsts[a], firsts[b], label, kb_id=kb_id, span_id=id)
            for a, b, label, kb_id, id in spans
        ]
        doc.spans[key] = SpanGroup(doc, name=name, attrs=group_attrs, spans=moved)


def _fill_pieces(rows: np.ndarray, text: str, offsets: list[int], doc: Doc) -> None:
    """The rows are copies of one token's. The first piece takes its place in sentence and parse."""
    add = doc.vocab.strings.add
    rows[:, _ORTH] = [
        add(text[a:b]) for a, b in zip([0, *offsets], [*offsets, len(text)], strict=True)
    ]
    rows[:-1, _SPACY] = rows[:, _NORM] = 0
    if rows[0, _LEMMA]:
        rows[:, _LEMMA] = rows[:, _ORTH]
    if rows[0, _IOB] == _BEGINS:
        rows[1:, _IOB] = _INSIDE
    if rows[0, _SENT_START]:
        rows[1:, _SENT_START] = np.array(-1).view(np.uint64)
    if rows[0, _DEP]:
        rows[1:, _DEP], rows[1:, _HEAD] = add("dep"), (-np.arange(1, len(rows))).view(np.uint64)
