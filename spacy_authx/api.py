"""Papers into a pipeline, and results out of one."""

import warnings
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from .errors import ReadError
from .formats import choose_format, writer_of
from .pipeline.doc_records import references
from .pipeline.papers import SHA256, SOURCE, UNREAD_PAGES, PaperInput
from .reading.files import read_bytes, sha256_of
from .reading.options import ReadOptions
from .reading.reader import NO_TEXT_REMEDY, read_paper
from .records import Result
from .replacing import replacing


def read(path: str | PathLike, *, lang: str = "xx", **options: Any) -> PaperInput:
    """A PDF or text file, for `nlp(...)` or `nlp.pipe(...)`, split by the tokenizer of `lang`.

    The options are those of `ReadOptions`. A file that cannot be read raises `ReadError`.
    """
    settings = ReadOptions(**options)
    if settings.ocr:
        from .reading.ocr import require_tesseract

        require_tesseract(settings.ocr_languages)
    try:
        content = read_bytes(Path(path), settings, unpack=False)
        paper = read_paper(content, settings)
    except ReadError as error:
        raise ReadError(error.status, f"{path}: {error}") from None
    if paper.unread_pages:
        warnings.warn(
            f"{path}: no usable text on pages {paper.unread_pages}. {NO_TEXT_REMEDY}", stacklevel=2
        )
    return PaperInput.of(paper, str(path), sha256_of(content), lang)


def write(
    results: Doc | Iterable[Doc | Result], path: str | PathLike, format: str | None = None
) -> None:
    """Save the references of documents, in a format or in that of the path's extension."""
    writer = writer_of(choose_format(format, Path(path)))
    with replacing(Path(path)) as stream:
        writer(_as_results([results] if isinstance(results, Doc | Result) else results), stream)


def _as_results(items: Iterable[Doc | Result]) -> Iterator[Result]:
    for number, item in enumerate(items, 1):
        if isinstance(item, Result):
            yield item
            continue
        result = Result(
            item.user_data.get(SOURCE, f"doc {number}"),
            references=references(item),
            unread_pages=list(item.user_data.get(UNREAD_PAGES, ())),
            sha256=item.user_data.get(SHA256),
        )
        if not result.references:
            result.status, result.message = "no_references", "No references were found."
        yield result
