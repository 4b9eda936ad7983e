"""Files and standard input as bytes, with errors that name the cause."""

import gzip
import hashlib
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import AuthxError, ReadError

STDIN = Path("-")
HEAD = 8192
MEGABYTE = 1 << 20
MAX_MEGABYTES = 1000
MAX_HASHED = 10_000 * MEGABYTE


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
    """Of the bytes as they are stored. None if they cannot be read, or exceed `MAX_HASHED`."""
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


def read_bytes(
    source: Path | bytes, max_megabytes: float = MAX_MEGABYTES, *, unpack: bool = True
) -> bytes:
    content = bytearray()
    with opened(source, unpack=unpack) as stream:
        while block := stream.read(16 * MEGABYTE):
            content += block
            if len(content) > max_megabytes * MEGABYTE:
                raise larger_than(max_megabytes)
    return bytes(content)


def larger_than(max_megabytes: float) -> ReadError:
    limit = f"{max_megabytes:g} MB. Split it, or raise --max-megabytes"
    return ReadError("too_large", f"The file is larger than {limit}.")


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]
