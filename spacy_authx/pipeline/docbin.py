"""spaCy's DocBin: read as labels, and written with one Doc for each file."""

import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import AuthxError
from ..export.citations import printable
from ..labelled import LabelledText
from ..records import Result
from ..segmenting.citation import Citation
from ..segmenting.gathering import Segmentation
from ..training.corpus import completed
from ..words.pieces import PIECE
from .annotations import annotate
from .gold import labelled_texts
from .papers import SHA256, SOURCE, store_segmentation


def read_docbin(path: Path) -> list[LabelledText]:
    try:
        docs = list(DocBin(store_user_data=True).from_disk(path).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError, zlib.error) as error:
        raise AuthxError(f"{path} is damaged, or is no DocBin ({error}).") from None
    return completed(text for doc in docs for text in labelled_texts(doc))


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    docs, vocab = DocBin(["ENT_IOB", "ENT_TYPE"], store_user_data=True), Vocab()
    for result in results:
        citations, at = [], 0
        for reference in result.references:
            text = printable(reference.text)
            citations.append(
                Citation(text, [(0, at)], at + len(text), reference.page, reference.origin)
            )
            at += len(text) + 1
        tokens = PIECE.findall("\n".join(citation.text for citation in citations))
        doc = Doc(
            vocab, words=[word for word, _ in tokens], spaces=[bool(space) for _, space in tokens]
        )
        doc.user_data |= {SOURCE: printable(result.source), "spacy_authx.status": result.status}
        if result.sha256:
            doc.user_data[SHA256] = result.sha256
        doc.ents = []
        store_segmentation(doc, Segmentation([], citations))
        annotate(doc, citations, result.references)
        docs.add(doc)
    stream.write(docs.to_bytes())
