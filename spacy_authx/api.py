"""Papers into a pipeline, results out of one, and records without one."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from .errors import AuthxError, ReadError
from .export.formats import choose_format, writer_of
from .pipeline.doc_documents import SHA256, SKETCH, SOURCE, UNREAD_PAGES, DocumentInput, paper_of
from .pipeline.doc_mentions import has_lost_mentions, mentions
from .pipeline.doc_records import references
from .pipeline.splitting import text_of
from .plumbing.files import read_bytes, sha256_of
from .plumbing.replacing import replacing
from .readers.dispatch import read_document
from .readers.read_options import ReadOptions
from .readers.text import document_from_text
from .records.reference import Reference
from .records.result import Result, unread_message

Writable = Doc | Result | Reference


def parse(
    texts: str | Iterable[str], *, model: str | PathLike | None = None, bert: str | None = None
) -> list[Reference]:
    """A record for each non-blank line of a text, or for each of several texts.

    `model` is "large", or a pipeline's folder or package. `bert` is a folder with BERT.
    """
    from .batch.job import Job
    from .extraction.model_files import choose_model

    if not isinstance(texts, str):
        texts = _checked_strings(texts)
    extractor = Job(choose_model(model), "references", bert=bert).extractor()
    if isinstance(texts, str):
        return extractor.extract([document_from_text(texts)])[0].references
    return extractor.parse_each(texts)


def _checked_strings(texts: Any) -> list[str]:
    items = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, bytes) else [texts]
    for item in items:
        if not isinstance(item, str):
            raise AuthxError(f"Expected a string or strings, not {type(item).__name__}.")
    return items


def read(path: str | PathLike | bytes, *, lang: str = "xx", **options: Any) -> DocumentInput:
    """A paper's file, or its bytes, for `nlp(...)` or `nlp.pipe(...)`.

    It is split by the tokenizer of `lang`. The options are those of `ReadOptions`. A file that
    cannot be read raises `ReadError`.
    """
    settings = ReadOptions(**options)
    if settings.ocr:
        from .readers.ocr import require_tesseract

        require_tesseract(settings.ocr_languages)
    source = bytes(path) if isinstance(path, bytes | bytearray | memoryview) else Path(path)
    name = None if isinstance(source, bytes) else str(path)
    prefix = f"{name}: " if name else ""
    try:
        content = read_bytes(source, settings.max_megabytes, unpack=False)
        document = read_document(content, settings, name=name or "")
    except ReadError as error:
        raise ReadError(error.status, f"{prefix}{error}") from None
    if document.unread_pages:
        warnings.warn(prefix + unread_message(document.unread_pages), stacklevel=2)
    return DocumentInput.of(document, name, sha256_of(content), lang)


def write(
    results: Writable | Iterable[Writable], path: str | PathLike, format: str | None = None
) -> None:
    """Save Docs, results or references, in a format or in that of the path's extension."""
    writer = writer_of(choose_format(format, Path(path)))
    with replacing(Path(path)) as stream:
        writer(_as_results([results] if isinstance(results, Writable) else results), stream)


def _as_results(items: Iterable[Any]) -> Iterator[Result]:
    """References that follow one another make one result."""
    for are_references, run in groupby(
        enumerate(items, 1), lambda pair: isinstance(pair[1], Reference)
    ):
        if are_references:
            yield Result("references", references=[reference for _, reference in run])
            continue
        for number, item in run:
            yield item if isinstance(item, Result) else result_of(item, f"doc {number}")


def result_of(doc: Doc, default_source: str) -> Result:
    """A Doc that `read` did not make has no file name, and is called `default_source`."""
    found, unread = references(doc), list(doc.user_data.get(UNREAD_PAGES, ()))
    cited = [] if has_lost_mentions(doc) else mentions(doc)
    n_pages = text_of(doc).count("\f") if unread else 0
    result = Result.of(doc.user_data.get(SOURCE, default_source), found, cited, unread, n_pages)
    result.sha256, result.sketch = doc.user_data.get(SHA256), doc.user_data.get(SKETCH)
    result.paper = paper_of(doc)
    return result
