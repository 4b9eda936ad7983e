"""spaCy's DocBin, with one Doc for each file."""

from collections.abc import Iterable
from dataclasses import replace
from typing import BinaryIO

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..extraction.passage import Passage
from ..extraction.resolving.resolver import Extraction
from ..extraction.segmenting.gathering import Segmentation
from ..pipeline.annotations import annotate
from ..pipeline.doc_documents import SHA256, SOURCE
from ..pipeline.doc_passages import store_segmentation
from ..plumbing.plain_text import printable
from ..records.result import Result
from ..words.pieces import PIECE


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    docs, vocab = DocBin(["ENT_IOB", "ENT_TYPE"], store_user_data=True), Vocab()
    for result in results:
        passages, at = [], 0
        for reference in result.references:
            text = printable(reference.text)
            place = reference.page, reference.origin, reference.note
            passages.append(Passage(text, [(0, at)], at + len(text), *place, label=reference.label))
            at += len(text) + 1
        tokens = PIECE.findall("\n".join(passage.text for passage in passages))
        doc = Doc(
            vocab, words=[word for word, _ in tokens], spaces=[bool(space) for _, space in tokens]
        )
        doc.user_data |= {SOURCE: printable(result.source), "spacy_authx.status": result.status}
        if result.sha256:
            doc.user_data[SHA256] = result.sha256
        doc.ents = []
        store_segmentation(doc, Segmentation([], passages))
        # The Doc has only the references' text, so its mentions have records and no spans.
        mentions = [replace(mention, span=None) for mention in result.mentions]
        annotate(doc, Extraction(passages, result.references, mentions))
        docs.add(doc)
    stream.write(docs.to_bytes())
