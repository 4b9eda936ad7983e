"""spaCy's DocBin, with one Doc for each file."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import BinaryIO

import numpy as np
import srsly
from spacy import attrs
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..extraction.passage import Passage
from ..extraction.resolving.resolver import Extraction
from ..extraction.segmenting.gathering import Segmentation
from ..pipeline.annotations import annotate
from ..pipeline.doc_documents import SHA256, SOURCE
from ..pipeline.doc_passages import store_segmentation
from ..plumbing.plain_text import printable
from ..records.reference import Reference
from ..records.result import Result
from ..words.pieces import PIECE

_ATTRS = [attrs.ORTH, attrs.ENT_IOB, attrs.ENT_TYPE]


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    """Write the format of https://spacy.io/api/docbin directly: `DocBin` takes twice as long."""
    vocab, tokens, spaces, span_groups, user_data = Vocab(), [], [], [], []
    for result in results:
        doc = _doc(result, vocab)
        tokens.append(doc.to_array(_ATTRS).reshape(-1, len(_ATTRS)))
        spaces.append(doc.to_array(attrs.SPACY).astype(bool).tobytes())
        span_groups.append(doc.spans.to_bytes())
        user_data.append(srsly.msgpack_dumps(doc.user_data))
    content = {
        "version": "0.1",
        "attrs": _ATTRS,
        "tokens": b"".join(array.tobytes() for array in tokens),
        "spaces": b"".join(spaces),
        "lengths": np.array(list(map(len, tokens)), np.int32).tobytes(),
        "strings": sorted(vocab.strings),
        "cats": [{}] * len(tokens),
        "flags": [{"has_unknown_spaces": False}] * len(tokens),
        "span_groups": span_groups,
        "user_data": user_data,
    }
    stream.write(zlib.compress(srsly.msgpack_dumps(content), level=1))


def _doc(result: Result, vocab: Vocab) -> Doc:
    passages, at = [], 0
    for reference in result.references:
        text = printable(reference.text)
        place = reference.page, reference.origin, reference.note
        passages.append(Passage(text, [(0, at)], at + len(text), *place, label=reference.label))
        at += len(text) + 1
    text = "\n".join(passage.text for passage in passages)
    cuts = [0, *sorted(set(_edges_in_words(passages, result.references))), len(text)]
    tokens = [token for part in pairwise(cuts) for token in PIECE.findall(text, *part)]
    doc = Doc(vocab, [word for word, _ in tokens], [bool(space) for _, space in tokens])
    doc.user_data |= {SOURCE: printable(result.source), "spacy_authx.status": result.status}
    if result.sha256:
        doc.user_data[SHA256] = result.sha256
    doc.ents = []
    store_segmentation(doc, Segmentation([], passages))
    # The Doc has only the references' text, so its mentions have records and no spans.
    mentions = [replace(mention, span=None) for mention in result.mentions]
    annotate(doc, Extraction(passages, result.references, mentions))
    return doc


def _edges_in_words(passages: Sequence[Passage], references: Sequence[Reference]) -> Iterator[int]:
    """As in "SmithJ". To split these tokens later would build the whole Doc again."""
    for passage, reference in zip(passages, references, strict=True):
        for start, end, _ in reference.spans:
            for edge in (start, end):
                if passage.text[edge - 1 : edge + 1].isalnum():
                    yield passage.start + edge
