"""The table of readers. A file's content decides which one it gets."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..errors import ReadError
from ..plumbing.files import HEAD, is_pdf, read_bytes
from .document import Document
from .own_output import why_no_paper
from .read_options import ReadOptions


class Reader(NamedTuple):
    name: str
    suffixes: tuple[str, ...]  # Files in a folder that end so are papers.
    recognises: Callable[[bytes], bool]  # by the first `HEAD` bytes of a file
    module: str  # in this folder, with `read(content, options)`. It is imported on first use.


# The first that recognises a file reads it. Text takes what is left, and names what it refuses.
READERS = (
    Reader("PDF", (".pdf",), is_pdf, "pdf"),
    Reader("text", ("", ".txt", ".text", ".md"), lambda head: True, "text"),
)
# These are taken from a folder too, so that each gets its message.
_REFUSED = (".doc", ".docx", ".odt", ".rtf", ".htm", ".html", ".mhtml")


def read_document(
    source: Path | bytes, options: ReadOptions, *, text_only: bool = False
) -> Document:
    content = read_bytes(source, options.max_megabytes)
    reader = _reader_for(content[:HEAD])
    if reader.name == "text" and (message := why_no_paper(content[:HEAD])):
        raise ReadError("unreadable", message)
    if reader.name != "text" and text_only:
        message = f"This is a {reader.name} file, which `parse` does not read. Use `extract`."
        raise ReadError("unreadable", message)
    document: Document = import_module(f".{reader.module}", __package__).read(content, options)
    lengths = document.lines["end"] - document.lines["start"]
    if reader.name != "PDF" and lengths.max(initial=0) > options.max_line_length:
        limit = f"{options.max_line_length:,} characters. Break it up, or raise --max-line-length"
        raise ReadError("too_large", f"A line is longer than {limit}.")
    return document


def may_be_paper(suffix: str, head: bytes) -> bool:
    """Whether a file in a folder is read: by its content if that tells, and else by its name."""
    if _reader_for(head).name != "text":
        return True
    is_named_so = suffix in _REFUSED or any(suffix in reader.suffixes for reader in READERS)
    return is_named_so and not why_no_paper(head)


def _reader_for(head: bytes) -> Reader:
    return next(reader for reader in READERS if reader.recognises(head))
