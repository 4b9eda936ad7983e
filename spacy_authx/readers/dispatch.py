"""The table of readers. A file's content decides which one it gets."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..errors import ReadError
from ..plumbing.files import HEAD, MEGABYTE, head_of, is_pdf, larger_than, opened, read_bytes
from ..plumbing.folders import suffix_of
from ..plumbing.plain_text import WEB_PAGE, ascii_in
from ..plumbing.streamed_text import pieces_of
from .document import Document
from .own_output import why_no_paper
from .read_options import ReadOptions
from .text import EMPTY, document_from_file

_ZIP = b"PK\x03\x04"
PART = MEGABYTE  # of a text that is read in parts


class Reader(NamedTuple):
    name: str
    suffixes: tuple[str, ...]  # Files in a folder that end so are papers.
    recognises: Callable[[bytes], bool]  # by the first `HEAD` bytes of a file
    module: str  # in this folder, with `read(content, options)`. It is imported on first use.
    # If set, it also gets unrecognised files that have one of its suffixes and begin with this.
    opening: bytes | None = None


def _is_word(head: bytes) -> bool:
    return head.startswith(_ZIP) and b"word/" in head and b".docx" not in head


def _is_open_document(head: bytes) -> bool:
    return head.startswith(_ZIP) and b"vnd.oasis.opendocument.text" in head[:200]


def _is_web_page(head: bytes) -> bool:
    return bool(WEB_PAGE.match(ascii_in(head)))


def _is_jats(head: bytes) -> bool:
    text = ascii_in(head).lstrip()
    return text.startswith("<") and bool(
        re.search(r"<article[\s>]", text) and re.search(r"<(?:front|ref-list)[\s>]", text)
    )


# The first that recognises a file reads it. Text takes what is left, and names what it refuses.
READERS = (
    Reader("Word", (".docx", ".docm"), _is_word, "word", _ZIP),
    Reader("OpenDocument", (".odt",), _is_open_document, "open_document", _ZIP),
    Reader("PDF", (".pdf",), is_pdf, "pdf"),
    Reader("HTML", (".html", ".htm", ".xhtml"), _is_web_page, "web_page", b""),
    Reader("JATS", (".nxml", ".jats"), _is_jats, "jats", b""),
    Reader("text", ("", ".txt", ".text", ".md"), lambda head: True, "text"),
)
# These are taken from a folder too, so that each gets its message.
_REFUSED = (".doc", ".rtf", ".mhtml")


def read_document(
    source: Path | bytes, options: ReadOptions, *, name: str = "", text_only: bool = False
) -> Document:
    """`name` is what the file is called, if `source` is bytes or a copy."""
    content = read_bytes(source, options.max_megabytes)
    suffix = suffix_of(source if isinstance(source, Path) and not name else Path(name))
    reader = _checked_reader(suffix, content[:HEAD], text_only)
    document: Document = import_module(f".{reader.module}", __package__).read(content, options)
    return document if reader.name == "PDF" else _checked_lines(document, options)


def read_text_in_parts(source: Path | bytes, options: ReadOptions) -> Iterator[Document]:
    """Of plain text that may not fit in memory. Each part has whole lines."""
    room, is_empty = options.max_megabytes * MEGABYTE, True
    with opened(source) as stream:
        if (len(source) if isinstance(source, bytes) else source.stat().st_size) > room:
            raise larger_than(options.max_megabytes)
        _checked_reader("", head_of(stream), text_only=True)
        for text in pieces_of(stream, PART):
            if (room := room - len(text)) < 0:  # It was packed.
                raise larger_than(options.max_megabytes)
            is_empty &= not text.strip()
            yield _checked_lines(document_from_file(text), options)
    if is_empty:
        raise ReadError("unreadable", EMPTY)


def _checked_reader(suffix: str, head: bytes, text_only: bool) -> Reader:
    reader = _reader_for(suffix, head)
    if reader.name != "PDF" and (message := why_no_paper(head)):
        raise ReadError("unreadable", message)
    if reader.name == "HTML" and suffix in (".pdf", ".docx", ".odt"):
        message = "This is a web page, perhaps of an error. Fetch the paper, or name this .html."
        raise ReadError("unreadable", message)
    if reader.name != "text" and text_only:
        message = f"`parse` reads only text, and no {reader.name} file. Use `extract`."
        raise ReadError("unreadable", message)
    return reader


def _checked_lines(document: Document, options: ReadOptions) -> Document:
    lengths = document.lines["end"] - document.lines["start"]
    if lengths.max(initial=0) > options.max_line_length:
        limit = f"{options.max_line_length:,} characters. Break it up, or raise --max-line-length"
        raise ReadError("too_large", f"A line is longer than {limit}.")
    return document


def may_be_paper(suffix: str, head: bytes) -> bool:
    """Whether a file in a folder is read: by its content if that tells, and else by its name."""
    if is_pdf(head):
        return True
    is_named_so = suffix in _REFUSED or any(suffix in reader.suffixes for reader in READERS)
    return (is_named_so or _reader_for(suffix, head).name != "text") and not why_no_paper(head)


def _reader_for(suffix: str, head: bytes) -> Reader:
    """The suffix counts only if the content is of no known format."""
    by_content = next(reader for reader in READERS if reader.recognises(head))
    if by_content.name == "text":
        for reader in READERS:
            may_fit = reader.opening is not None and head.startswith(reader.opening)
            if may_fit and suffix in reader.suffixes:
                return reader
    return by_content
