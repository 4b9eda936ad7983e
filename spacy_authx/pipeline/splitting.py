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
_START, _END = itemgetter(0), itemgetter(1)

_PLACES = [attrs.IDX, attrs.LENGTH]
_COLUMNS = [
    attrs.ORTH, attrs.SPACY, attrs.NORM, attrs.LEMMA, attrs.ENT_IOB, attrs.SENT_START, attrs.DEP,
    attrs.HEAD, attrs.TAG, attrs.POS, attrs.MORPH, attrs.ENT_TYPE, attrs.ENT_KB_ID, attrs.ENT_ID,
]  # fmt: skip
_ORTH, _SPACY, _NORM, _LEMMA, _IOB, _SENT_START, _DEP, _HEAD = range(8)
_INSIDE, _BEGINS = 1, 3
_UNSIGNED = 2**64  # `to_array` gives negative values modulo this.
# What `Doc.__init__` resets.
_KEPT = (
    "cats", "sentiment", "has_unknown_spaces", "user_hooks", "user_span_hooks", "user_token_hooks",
)  # fmt: skip


def text_of(doc: Doc) -> str:
    """As `doc.text`, in a third of the time, since no Token is made."""
    strings, (words, spaces) = doc.vocab.strings, doc.to_array(_COLUMNS[:2]).T.tolist()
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
    starts, lengths = doc.to_array(_PLACES).T.tolist()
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
    firsts = np.zeros(len(doc) + 1, int)
    sizes.cumsum(out=firsts[1:])
    old: np.ndarray = doc.to_array(_COLUMNS)
    is_used = list(old.max(axis=0) > 0)
    if is_used[_DEP]:  # A parse decides where sentences begin.
        is_used[_HEAD], is_used[_SENT_START] = True, False
        heads = np.arange(len(doc)) + old[:, _HEAD].view(np.int64)
        old[:, _HEAD] = (firsts[heads] - firsts[:-1]).view(np.uint64)
    table = old.repeat(sizes, axis=0)
    _fill_pieces(table, is_used, doc, cuts, firsts)

    groups = {
        key: (group.name, group.attrs, [(s.start, s.end, s.label, s.kb_id, s.id) for s in group])
        for key, group in doc.spans.items()
    }
    kept: dict[str, Any] = {name: getattr(doc, name) for name in _KEPT}
    kept["tensor"] = doc.tensor.repeat(sizes, axis=0) if len(doc.tensor) == len(doc) else doc.tensor
    words, spaces = table[:, _ORTH].tolist(), table[:, _SPACY].astype(bool).tolist()
    Doc.__init__(doc, doc.vocab, words=words, spaces=spaces, user_data=doc.user_data)
    used = [n for n in range(_NORM, len(_COLUMNS)) if is_used[n]]
    doc.from_array([_COLUMNS[n] for n in used], cast(Ints2d, table.take(used, axis=1)))
    for name, value in kept.items():
        setattr(doc, name, value)
    for key, (name, group_attrs, spans) in groups.items():
        moved = [
            Span(doc, firsts[a], firsts[b], label, kb_id=kb_id, span_id=id)
            for a, b, label, kb_id, id in spans
        ]
        doc.spans[key] = SpanGroup(doc, name=name, attrs=group_attrs, spans=moved)


def _fill_pieces(
    table: np.ndarray, is_used: list[bool], doc: Doc, cuts: dict[int, set[int]], firsts: np.ndarray
) -> None:
    """The pieces of a token begin as copies of it. The first takes its place in the parse."""
    add, has_sentences = doc.vocab.strings.add, doc.has_annotation("SENT_START")
    for token, offsets in cuts.items():
        text, first = doc[token].text, int(firsts[token])
        for n, (start, end) in enumerate(pairwise([0, *sorted(offsets), len(text)])):
            row = table[first + n]
            row[_ORTH], row[_NORM] = add(text[start:end]), 0
            if end < len(text):
                row[_SPACY] = 0
            if is_used[_LEMMA]:
                row[_LEMMA] = row[_ORTH]
            if n and is_used[_IOB] and row[_IOB] == _BEGINS:
                row[_IOB] = _INSIDE
            if n and row[_SENT_START]:
                row[_SENT_START] = -1 % _UNSIGNED if has_sentences else 0
            if n and is_used[_DEP]:
                row[_DEP], row[_HEAD] = add("dep"), -n % _UNSIGNED
