"""Read a PDF with PDFium, or with pdfminer.six if that finds no text, and its scans by OCR."""

from dataclasses import replace

from ..errors import ReadError
from ..records.result import NO_TEXT_REMEDY
from . import pdfium
from .document import Document
from .layout import Page, assemble
from .read_options import ReadOptions


def read(content: bytes, options: ReadOptions) -> Document:
    with pdfium.opened(content, options) as (document, password):
        pages = pdfium.read_pages(document, content, options) if options.reader == "pdfium" else []
        if not _has_text(pages) and not (pages and options.ocr):
            from . import pdfminer

            second = pdfminer.read_pages(content, replace(options, password=password), document)
            pages = second if _has_text(second) or not pages else pages
        metadata = pdfium.metadata_of(document)
        scans = [number for number, page in enumerate(pages) if page.is_unread and options.ocr]
        for number in scans:
            from . import ocr

            pages[number] = ocr.read_page(document[number], options.ocr_languages)
    if not _has_text(pages):
        remedy = "OCR found none either. Scan it again." if options.ocr else NO_TEXT_REMEDY
        cause = "it is a scan, or its fonts are broken"
        raise ReadError("no_text", f"The PDF has no usable text: {cause}. {remedy}")
    return replace(assemble(pages), has_ocr=bool(scans), metadata=metadata)


def _has_text(pages: list[Page]) -> bool:
    return any(page.fragments and not page.is_unread for page in pages)
