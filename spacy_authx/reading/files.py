"""Find input files, and read each as what its content says that it is."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import AuthxError, ReadError
from .options import MEGABYTE, ReadOptions

STDIN = Path("-")
HEAD = 8192

_SAVE_AS = "Save a paper as a PDF or as plain text, and a table as CSV."
_OTHER_FORMATS = {
    rb"PK\x03\x04.*(word/|\[Content_Types\])": f"This is a Word or Office file. {_SAVE_AS}",
    rb"PK\x03\x04.*opendocument": f"This is an OpenDocument file. {_SAVE_AS}",
    rb"\xd0\xcf\x11\xe0": f"This is an old Word or Office file. {_SAVE_AS}",
    rb"\{\\rtf": f"This is a Word file in RTF. {_SAVE_AS}",
    rb"PK\x03\x04": "This is a zip archive. Unpack it first.",
    rb"%!PS": "This is PostScript. Convert it to a PDF.",
    rb"\x89PNG|\xff\xd8\xff|II\*\x00|MM\x00\*|GIF8": (
        "This is an image. Convert it to a PDF, and read that with --ocr."
    ),
}
_WEB_PAGE = re.compile(
    r"\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*){0,9}<(!doctype html|html|head|body)\b"
    r"|From: <Saved by|MIME-Version: .*multipart/related",
    re.IGNORECASE | re.DOTALL,
)


def files_in(path: Path, suffixes: Collection[str] | None = None) -> list[Path]:
    """The path itself or, below a folder, the visible files that end in one of the suffixes."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if not any(part.startswith(".") for part in file.relative_to(path).parts)
        and (suffixes is None or suffix_of(file) in suffixes)
        and not file.is_dir()
    )


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def opened(source: Path | bytes) -> Iterator[BinaryIO]:
    """The content of a file or of standard input, unpacked if it is gzipped."""
    try:
        raw: Any = (
            io.BytesIO(source)
            if isinstance(source, bytes)
            else sys.stdin.buffer
            if source == STDIN
            else source.open("rb")
        )
    except FileNotFoundError:
        raise ReadError("unreadable", "There is no such file or folder. Check the path.") from None
    except OSError as error:
        raise ReadError("unreadable", f"It cannot be opened: {error.strerror}.") from None
    with io.BufferedReader(raw, 8 * HEAD) as raw:
        try:
            is_packed = head_of(raw).startswith(b"\x1f\x8b")
            unpacked: Any = gzip.GzipFile(fileobj=raw) if is_packed else raw
            yield io.BufferedReader(unpacked, MEGABYTE) if is_packed else raw
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            message = f"The gzip file is damaged or cut short ({error}). Fetch it again."
            raise ReadError("unreadable", message) from None


def head_of(stream: Any) -> bytes:
    """How an opened stream begins. Nothing is consumed."""
    return stream.peek(HEAD)[:HEAD]


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of the message of an error in reading it."""
    try:
        yield
    except ReadError as error:
        raise AuthxError(f"{path}: {error}") from None


def read_bytes(source: Path | bytes, options: ReadOptions) -> bytes:
    content = bytearray()
    with opened(source) as stream:
        while block := stream.read(16 * MEGABYTE):
            content += block
            if len(content) > options.max_megabytes * MEGABYTE:
                limit = f"{options.max_megabytes:g} MB. Split it, or raise --max-megabytes"
                raise ReadError("too_large", f"The file is larger than {limit}.")
    return bytes(content)


def read_text(path: Path) -> str:
    with naming(path):
        content = read_bytes(path, ReadOptions())
        if is_pdf(content):
            raise ReadError("unreadable", "This is a PDF, where text was expected.")
        return decode(content)


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


def decode(content: bytes) -> str:
    for signature, message in _OTHER_FORMATS.items():
        if re.match(signature, content[:4096], re.DOTALL):
            raise ReadError("unreadable", message)
    import chardet  # Slow to import, and PDFs do without it.

    encoding = chardet.detect(content, max_bytes=max(len(content), 1), prefer_superset=True)
    if not encoding["encoding"]:
        raise ReadError("unreadable", f"This is neither a PDF nor text. {_SAVE_AS}")
    text = content.decode(encoding["encoding"], "replace").removeprefix("\ufeff")
    if _WEB_PAGE.match(text[:4096]):
        message = "This is a web page. Download the paper's PDF, or save the page as plain text."
        raise ReadError("unreadable", message)
    return text
