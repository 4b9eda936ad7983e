"""Bytes to text, and text that is safe to show."""

import re
from pathlib import Path

from ..errors import ReadError
from .files import is_pdf, naming, read_bytes

_WINDOWS = "sloppy-windows-1252"  # ftfy's Windows-1252, in which every byte is a character
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_LINE_OF_BYTES = re.compile(rb"[ -~\r\n]{40}")  # UTF-16 has no such run.
_SAVE_AS = "Save a paper as a PDF, a .docx or plain text, and a table as CSV."
_OTHER_FORMATS = {
    rb"PK\x03\x04.*(word/|\[Content_Types\])": f"This is a Word or Office file. {_SAVE_AS}",
    rb"PK\x03\x04.*opendocument": f"This is an OpenDocument file. {_SAVE_AS}",
    rb"\xd0\xcf\x11\xe0": f"This is an old or encrypted Word or Office file. {_SAVE_AS}",
    rb"\{\\rtf": f"This is a Word file in RTF. {_SAVE_AS}",
    rb"PK\x03\x04": "This is a zip archive. Unpack it first.",
    rb"%!PS": "This is PostScript. Convert it to a PDF.",
    rb"\x89PNG|\xff\xd8\xff|II\*\x00|MM\x00\*|GIF8": (
        "This is an image. Convert it to a PDF, and read that with --ocr."
    ),
}
WEB_PAGE = re.compile(
    r"\s*(<\?xml[^>]*>\s*|<!--(?:(?!-->).)*-->\s*){0,9}<(!doctype html|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)
_WEB_ARCHIVE = re.compile(
    r"From: <Saved by|MIME-Version: .*multipart/related", re.IGNORECASE | re.DOTALL
)


def read_text(path: Path) -> str:
    with naming(path):
        content = read_bytes(path)
        if is_pdf(content):
            raise ReadError("unreadable", "This is a PDF, where text was expected.")
        return decode(content)


def decode(content: bytes) -> str:
    """Like `decode_any`, but a web page is refused."""
    text = decode_any(content)
    if WEB_PAGE.match(text[:4096]) or _WEB_ARCHIVE.match(text[:4096]):
        message = (
            "This is a web page or an archive of one. Save a paper as HTML, and names as text."
        )
        raise ReadError("unreadable", message)
    return text


def decode_any(content: bytes) -> str:
    for signature, message in _OTHER_FORMATS.items():
        if re.match(signature, content[:4096], re.DOTALL):
            raise ReadError("unreadable", message)
    encoding = _encoding_of(content)
    if not encoding:
        raise ReadError("unreadable", f"This is neither a PDF nor text. {_SAVE_AS}")
    if encoding.lower().startswith("utf-16") and _LINE_OF_BYTES.search(content):
        message = (
            "Only a part of this is UTF-16, as after `>>` in PowerShell. Save the parts apart."
        )
        raise ReadError("unreadable", message)
    text = content.decode(encoding, "replace")
    has_stray_bytes = text.count("\ufffd") > content.count("\ufffd".encode())
    if has_stray_bytes or not (text.isascii() or encoding.lower().startswith("utf")):
        text = _mended_utf8(content) or text
    return text.removeprefix("\ufeff")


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


def ascii_in(head: bytes) -> str:
    """Only the ASCII characters, so that a pattern can be sought whatever the encoding."""
    return head.decode("ascii", "ignore").replace("\0", "")


def printable(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(" ", text)
