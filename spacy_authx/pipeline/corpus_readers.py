"""Corpus readers for spaCy's configs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..batch.job import Job
from ..records.labelled import LabelledText
from ..training.corpora.loading import (
    read_labels,
    read_papers,
    read_references,
    with_complete_labels,
)
from .gold import doc_of, labelled_texts, read_docbin

_CORPUS = "spacy_authx.corpus"
# As many as `spacy debug data` recommends.
SHOWN_EXAMPLES = 2000


@dataclass(eq=False)
class TrainingCorpus:
    """The trainer reads the files itself, since an `Example` costs 870 bytes a word.

    So each example carries the whole corpus, and whichever batch comes first trains on all of it.
    The first is made without reading anything. The others show spaCy's tools the first references.
    """

    references: list[str]
    papers: list[str]
    labels: list[str]
    job: Job | None = None  # how papers are read, and by how many workers
    jobs: int | None = None

    def __call__(self, nlp: Language) -> Iterator[Example]:
        yield self.as_example(nlp, "corpus")
        for text in self.texts[:SHOWN_EXAMPLES]:
            yield self.as_example(nlp, text.text)

    def as_example(self, nlp: Language, text: str) -> Example:
        reference = nlp.make_doc(text)
        example = Example(reference.copy(), reference)
        reference.user_data[_CORPUS] = self
        return example

    @cached_property
    def texts(self) -> list[LabelledText]:
        return [
            *(text for path in self.labels for text in read_labels(Path(path), read_docbin)),
            *(text for path in self.references for text in read_references(Path(path))),
            *read_papers([Path(path) for path in self.papers], self.job, self.jobs),
        ]


@dataclass
class GoldCorpus:
    """Yields an example for each labelled reference."""

    paths: list[str]

    def __call__(self, nlp: Language) -> Iterator[Example]:
        for path in self.paths:
            for text in read_labels(Path(path), read_docbin):
                yield Example(nlp.make_doc(text.text), doc_of(nlp, text))


def carried_corpus(example: Example) -> TrainingCorpus | None:
    return example.reference.user_data.get(_CORPUS)


def texts_of(
    examples: Sequence[Example], spans_key: str, references_key: str
) -> list[LabelledText]:
    corpora = dict.fromkeys(filter(None, map(carried_corpus, examples)))
    docs = (example.reference for example in examples if not carried_corpus(example))
    labelled = (text for doc in docs for text in labelled_texts(doc, spans_key, references_key))
    return [text for corpus in corpora for text in corpus.texts] + with_complete_labels(labelled)
