"""Batches of Docs that are small in memory, whether each is one reference or a whole book."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

MAX_TOKENS = 100_000


def doc_batches(stream: Iterable[Doc], batch_size: int) -> Iterator[list[Doc]]:
    batch, tokens = [], 0
    for doc in stream:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= batch_size or tokens >= MAX_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
