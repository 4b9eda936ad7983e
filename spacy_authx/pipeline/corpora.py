"""Corpus readers for spaCy's configs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..batch.job import Job
from ..labelled import LabelledText
from ..training.corpus import completed, read_labels, read_papers, read_references
from .docbin import read_docbin
from .gold import doc_of, labelled_texts

CORPUS = "spacy_authx.corpus"


@dataclass
class TrainingCorpus:
    """Yields one example that stands for the files: real ones would cost 870 bytes a word."""

    references: list[str]
    papers: list[str]
    labels: list[str]
    job: Job | None = None  # how papers are read, and by how many workers
    jobs: int | None = None

    def __call__(self, nlp: Language) -> Iterator[Example]:
        yield Example(
            Doc(nlp.vocab, ["corpus"]), Doc(nlp.vocab, ["corpus"], user_data={CORPUS: self})
        )

    def texts(self) -> Iterator[LabelledText]:
        for path in self.labels:
            yield from read_labels(Path(path), read_docbin)
        for path in self.references:
            yield from read_references(Path(path))
        yield from read_papers([Path(path) for path in self.papers], self.job, self.jobs)


@dataclass
class GoldCorpus:
    """Yields an example for each labelled reference."""

    paths: list[str]

    def __call__(self, nlp: Language) -> Iterator[Example]:
        for path in self.paths:
            for text in read_labels(Path(path), read_docbin):
                yield Example(nlp.make_doc(text.text), doc_of(nlp, text))


def corpus_of(examples: Iterable[Example]) -> list[LabelledText]:
    texts, docs = list[LabelledText](), []
    for example in examples:
        if CORPUS in example.reference.user_data:
            texts += example.reference.user_data[CORPUS].texts()
        else:
            docs.append(example.reference)
    return texts + completed(text for doc in docs for text in labelled_texts(doc))
