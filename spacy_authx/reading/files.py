"""Read a file as what its content says that it is."""

import gzip
import hashlib
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import AuthxError, ReadError
from .options import MEGABYTE, ReadOptions

STDIN = Path("-")
HEAD = 8192
MAX_HASHED = 10_000 * MEGABYTE
_WINDOWS = "sloppy-windows-1252"  # ftfy's Windows-1252, in which every byte is a character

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


@contextmanager
def opened(source: Path | bytes, *, unpack: bool = True) -> Iterator[BinaryIO]:
    """The content of a file or of standard input, unpacked if it is gzipped."""
    with io.BufferedReader(_raw_stream(source), 8 * HEAD) as raw:
        try:
            if unpack and head_of(raw).startswith(b"\x1f\x8b"):
                unpacked: Any = gzip.GzipFile(fileobj=raw)
                yield io.BufferedReader(unpacked, MEGABYTE)
            else:
                yield raw
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            message = f"The gzip file is damaged or cut short ({error}). Fetch it again."
            raise ReadError("unreadable", message) from None


def _raw_stream(source: Path | bytes) -> Any:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    try:
        return sys.stdin.buffer if source == STDIN else source.open("rb")
    except FileNotFoundError:
        raise ReadError("unreadable", "There is no such file or folder. Check the path.") from None
    except OSError as error:
        raise ReadError("unreadable", f"It cannot be opened: {error.strerror}.") from None


def sha256_of(source: Path | bytes) -> str | None:
    """Of the bytes as they are stored. None if they cannot be read, or are past all reason."""
    digest = hashlib.sha256()
    with suppress(ReadError, OSError):
        if isinstance(source, Path) and source.stat().st_size > MAX_HASHED:
            return None
        with opened(source, unpack=False) as stream:
            while block := stream.read(MEGABYTE):
                digest.update(block)
        return digest.hexdigest()
    return None


def head_of(stream: Any) -> bytes:
    """How an opened stream begins. Nothing is consumed."""
    return stream.peek(HEAD)[:HEAD]


def peek(file: Path) -> bytes:
    """How a file begins. Empty if it cannot be read, or is a pipe that a look would use up."""
    with suppress(OSError):
        if file.is_file():
            with io.FileIO(file) as stream:
                return stream.read(HEAD)
    return b""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of the message of an error in reading it."""
    try:
        yield
    except ReadError as error:
        raise AuthxError(f"{path}: {error}") from None


def read_bytes(source: Path | bytes, options: ReadOptions, *, unpack: bool = True) -> bytes:
    content = bytearray()
    with opened(source, unpack=unpack) as stream:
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
    encoding = _encoding_of(content)
    if not encoding:
        raise ReadError("unreadable", f"This is neither a PDF nor text. {_SAVE_AS}")
    text = content.decode(encoding, "replace")
    if not text.isascii() and ("\ufffd" in text or not encoding.lower().startswith("utf")):
        text = _mended_utf8(content) or text
    text = text.removeprefix("\ufeff")
    if _WEB_PAGE.match(text[:4096]):
        message = "This is a web page. Download the paper's PDF, or save the page as plain text."
        raise ReadError("unreadable", message)
    return text


def _encoding_of(content: bytes) -> str | None:
    import chardet  # Slow to import, and PDFs do without it.

    return chardet.detect(content, max_bytes=max(len(content), 1), prefer_superset=True)["encoding"]


def _mended_utf8(content: bytes) -> str | None:
    """UTF-8 with stray Windows-1252. Until ftfy has mended it, chardet takes it for MacRoman."""
    import ftfy

    mended = "\n".join(map(ftfy.fix_encoding, content.decode(_WINDOWS).split("\n")))
    sample = mended.encode(_WINDOWS, "ignore")
    reading = sample.decode(_encoding_of(sample) or "ascii", "replace")
    return mended if reading == sample.decode(_WINDOWS) else None
