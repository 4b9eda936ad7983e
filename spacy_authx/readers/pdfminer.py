"""Read a PDF with pdfminer.six, which is much slower, and manages some fonts that PDFium cannot."""

import io
import logging
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from statistics import median

import pypdfium2
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTContainer, LTItem, LTTextLine
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from ..errors import ReadError
from .document import Style, Styled
from .layout import Fragment, Page, is_raised, is_visible
from .pdfium import is_unread
from .read_options import ReadOptions

logging.getLogger("pdfminer").setLevel(logging.ERROR)


def read_pages(content: bytes, options: ReadOptions, document: pypdfium2.PdfDocument) -> list[Page]:
    """`document` is the same PDF, and says which pages are pictures."""
    pages = []
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources, laparams=LAParams(all_texts=True))
    interpreter = PDFPageInterpreter(resources, device)
    sources = PDFPage.get_pages(io.BytesIO(content), password=options.password or "")
    try:
        for number, source in zip(range(len(document)), sources, strict=False):
            with closing(document[number]) as page:
                source.mediabox = page.get_bbox()  # pdfminer.six ignores the CropBox.
                interpreter.process_page(source)
                layout = device.get_result()
                size = layout.width, layout.height
                fragments = [f for f in _fragments(layout, layout.height) if is_visible(f, *size)]
                unread = is_unread(page, " ".join(fragment.text for fragment in fragments))
            pages.append(Page(*size, fragments, unread))
    except MemoryError:
        raise
    except Exception as error:  # On damaged files it raises errors of every kind.
        if options.reader == "pdfminer":
            message = f"pdfminer.six cannot read the PDF ({error!r}). Try --reader pdfium."
            raise ReadError("unreadable", message) from None
        return []
    return pages


def _fragments(item: LTItem, height: float) -> Iterator[Fragment]:
    if isinstance(item, LTTextLine):
        if letters := [part for part in item if isinstance(part, LTChar) and part.upright]:
            baseline = height - median(letter.matrix[5] for letter in letters)
            size = median(letter.size for letter in letters)
            raised = list(_raised(item, median(letter.y0 for letter in letters), size))
            yield Fragment(item.get_text().rstrip(), item.x0, item.x1, baseline, size, raised)
    elif isinstance(item, LTContainer):
        for part in item:
            yield from _fragments(part, height)


def _raised(line: LTTextLine, bottom: float, size: float) -> Iterator[Styled]:
    def is_up(part: object) -> bool:
        return isinstance(part, LTChar) and part.size < size and is_raised(-part.y0, -bottom, size)

    at = 0
    for up, parts in groupby(line, is_up):
        text = "".join(part.get_text() for part in parts)
        if up and text[:1].isdecimal():
            yield at, at + len(text), Style.RAISED
        at += len(text)
