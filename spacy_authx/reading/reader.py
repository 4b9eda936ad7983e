"""A file to a paper. This is all that a worker process does."""

from dataclasses import replace
from pathlib import Path

from ..errors import ReadError
from .files import HEAD, decode, is_pdf, read_bytes
from .layout import Page, assemble
from .options import ReadOptions
from .own_output import kind_of_output
from .paper import Paper
from .text import paper_from_text

NO_TEXT_REMEDY = "Read it with --ocr, which needs Tesseract."


def read_paper(source: Path | bytes, options: ReadOptions, *, text_only: bool = False) -> Paper:
    content = read_bytes(source, options)
    if is_pdf(content) and text_only:
        raise ReadError("unreadable", "This is a PDF, which `parse` does not read. Use `extract`.")
    if is_pdf(content):
        return _read_pdf(content, options)
    if message := kind_of_output(content[:HEAD]):
        raise ReadError("unreadable", message)
    text = decode(content)
    if not text.strip():
        raise ReadError("unreadable", "The file is empty. Fetch or save it again.")
    # How many line ends close a file must not move its lines on their made-up page.
    paper = replace(paper_from_text(text.rstrip("\r\n\t ") + "\n"), text=text)
    if (paper.lines["end"] - paper.lines["start"]).max(initial=0) > options.max_line_length:
        limit = f"{options.max_line_length:,} characters. Break it up, or raise --max-line-length"
        raise ReadError("too_large", f"A line is longer than {limit}.")
    return paper


def _read_pdf(content: bytes, options: ReadOptions) -> Paper:
    # Each reader is imported when it is first needed: most runs need one, and text needs none.
    from . import pdfium

    with pdfium.opened(content, options) as (document, password):
        pages = pdfium.read_pages(document) if options.reader == "pdfium" else []
        if not _has_text(pages) and not (pages and options.ocr):
            from . import pdfminer

            second = pdfminer.read_pages(content, replace(options, password=password), document)
            pages = second if _has_text(second) or not pages else pages
        scans = [number for number, page in enumerate(pages) if page.is_unread and options.ocr]
        for number in scans:
            from . import ocr

            pages[number] = ocr.read_page(document[number], options.ocr_languages)
    if not _has_text(pages):
        remedy = "OCR found none either. Scan it again." if options.ocr else NO_TEXT_REMEDY
        cause = "it is a scan, or its fonts are broken"
        raise ReadError("no_text", f"The PDF has no usable text: {cause}. {remedy}")
    return replace(assemble(pages), has_ocr=bool(scans))


def _has_text(pages: list[Page]) -> bool:
    return any(page.fragments and not page.is_unread for page in pages)
