"""Spans at exact characters, even where spaCy's tokenizer has glued words, as in "G./Baethge"."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any, cast

import numpy as np
from spacy import attrs
from spacy.tokens import Doc, Span, SpanGroup
from thinc.types import Ints2d

Range = tuple[int, int, str]
Columns = dict[int, np.ndarray]  # by attribute, a value for each token
_START, _END = itemgetter(0), itemgetter(1)

_COLUMNS = [
    attrs.ORTH, attrs.SPACY, attrs.NORM, attrs.LEMMA, attrs.ENT_IOB, attrs.SENT_START, attrs.DEP,
    attrs.HEAD, attrs.TAG, attrs.POS, attrs.MORPH, attrs.ENT_TYPE, attrs.ENT_KB_ID, attrs.ENT_ID,
]  # fmt: skip
_ALWAYS = attrs.ORTH, attrs.SPACY, attrs.NORM
_INSIDE, _BEGINS = 1, 3  # values of ENT_IOB
_UNSIGNED = 2**64  # `to_array` gives negative values modulo this.
# What `Doc.__init__` resets.
_KEPT = (
    "cats", "sentiment", "has_unknown_spaces", "user_hooks", "user_span_hooks", "user_token_hooks",
)  # fmt: skip


def text_of(doc: Doc) -> str:
    """As `doc.text`, in a third of the time, since no Token is made."""
    strings, (words, spaces) = doc.vocab.strings, doc.to_array([attrs.ORTH, attrs.SPACY]).T.tolist()
    return "".join(
        [
            strings[word] + " " if space else strings[word]
            for word, space in zip(words, spaces, strict=True)
        ]
    )


def spans_at(doc: Doc, ranges: Sequence[Range], more_edges: Sequence[int] = ()) -> list[Span]:
    """Tokens are split wherever a range begins or ends inside one, and at `more_edges`."""
    edges = [*more_edges, *map(_START, ranges), *map(_END, ranges)]
    if not edges:
        return []
    starts, lengths = doc.to_array([attrs.IDX, attrs.LENGTH]).T.tolist()
    cuts: dict[int, set[int]] = {}
    for edge in set(edges).difference(starts):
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
    sizes = np.ones(len(doc), int)
    sizes[list(cuts)] = [len(offsets) + 1 for offsets in cuts.values()]
    firsts = np.zeros(len(doc) + 1, int)  # the new index of each token's first piece
    sizes.cumsum(out=firsts[1:])
    columns = {name: column.repeat(sizes) for name, column in _used_columns(doc, firsts).items()}
    _fill_pieces(columns, doc, cuts, firsts)

    groups = {
        key: (group.name, group.attrs, [(s.start, s.end, s.label, s.kb_id, s.id) for s in group])
        for key, group in doc.spans.items()
    }
    kept: dict[str, Any] = {name: getattr(doc, name) for name in _KEPT}
    kept["tensor"] = doc.tensor.repeat(sizes, axis=0) if len(doc.tensor) == len(doc) else doc.tensor
    words, spaces = columns.pop(attrs.ORTH).tolist(), columns.pop(attrs.SPACY).astype(bool).tolist()
    Doc.__init__(doc, doc.vocab, words=words, spaces=spaces, user_data=doc.user_data)
    doc.from_array(list(columns), cast(Ints2d, np.array(list(columns.values())).T))
    for name, value in kept.items():
        setattr(doc, name, value)
    for key, (name, group_attrs, spans) in groups.items():
        moved = [
            Span(doc, firsts[a], firsts[b], label, kb_id=kb_id, span_id=id)
            for a, b, label, kb_id, id in spans
        ]
        doc.spans[key] = SpanGroup(doc, name=name, attrs=group_attrs, spans=moved)


def _used_columns(doc: Doc, firsts: np.ndarray) -> Columns:
    """Heads are counted in the tokens that there will be."""
    table: np.ndarray = doc.to_array(_COLUMNS)
    used = zip(_COLUMNS, table.T, table.max(axis=0).tolist(), strict=True)
    columns = {name: column for name, column, is_used in used if is_used or name in _ALWAYS}
    if attrs.DEP in columns:  # A parse decides where sentences begin.
        heads = np.arange(len(doc)) + table[:, _COLUMNS.index(attrs.HEAD)].view(np.int64)
        columns[attrs.HEAD] = (firsts[heads] - firsts[:-1]).view(np.uint64)
        columns.pop(attrs.SENT_START, None)
    return columns


def _fill_pieces(columns: Columns, doc: Doc, cuts: dict[int, set[int]], firsts: np.ndarray) -> None:
    """The pieces of a token begin as copies of it. The first takes its place in the parse."""
    add, has_sentences = doc.vocab.strings.add, doc.has_annotation("SENT_START")
    for token, offsets in cuts.items():
        text, first = doc[token].text, int(firsts[token])
        for at, (start, end) in enumerate(pairwise([0, *sorted(offsets), len(text)]), first):
            columns[attrs.ORTH][at], columns[attrs.NORM][at] = add(text[start:end]), 0
            if end < len(text):
                columns[attrs.SPACY][at] = 0
            if attrs.LEMMA in columns:
                columns[attrs.LEMMA][at] = columns[attrs.ORTH][at]
            if at == first:
                continue
            if attrs.ENT_IOB in columns and columns[attrs.ENT_IOB][at] == _BEGINS:
                columns[attrs.ENT_IOB][at] = _INSIDE
            if attrs.SENT_START in columns and columns[attrs.SENT_START][at]:
                columns[attrs.SENT_START][at] = -1 % _UNSIGNED if has_sentences else 0
            if attrs.DEP in columns:
                columns[attrs.DEP][at] = add("dep")
                columns[attrs.HEAD][at] = (first - at) % _UNSIGNED
