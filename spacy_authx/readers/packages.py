"""The XML inside an office document, which is a zip archive."""

import io
import zipfile
import zlib

from ..errors import ReadError
from ..plumbing.files import MEGABYTE
from .markup import parse_xml
from .metadata import Metadata
from .read_options import ReadOptions

MAX_XML_MEGABYTES, MAX_PARTS = 50, 20_000
# Office programs use no others, and those would be unpacked without a limit.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def xml_parts(content: bytes, options: ReadOptions, what: str) -> dict[str, bytes]:
    """Pictures stay packed."""
    limit = min(MAX_XML_MEGABYTES, options.max_megabytes)
    try:
        parts = _unpacked(content, limit * MEGABYTE)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        message = f"The {what} is damaged or cut short ({error}). Fetch it again."
        raise ReadError("unreadable", message) from None
    if parts is None:
        size = f"{limit:g} MB or {MAX_PARTS:,} parts"
        raise ReadError("too_large", f"Unpacked, its XML has over {size}. Save it as a PDF.")
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise ReadError(
            "too_large", f"The {what} declares entities, which could swell. Save it again."
        )
    return parts


def add_properties(metadata: Metadata, part: bytes | None) -> None:
    """A paper can be read without them, so a part that is missing or damaged is passed over."""
    try:
        root = parse_xml(part or b"", "list of properties")
    except ReadError:
        return
    metadata.possible_titles += [own.text or "" for own in root.iter("{*}title")]
    creators = root.iter("{*}creator", "{*}initial-creator")
    metadata.possible_authors += [own.text or "" for own in creators]


def _unpacked(content: bytes, limit: float) -> dict[str, bytes] | None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [own for own in archive.infolist() if own.filename.endswith((".xml", ".rels"))]
        if len(members) > MAX_PARTS or sum(own.file_size for own in members) > limit:
            return None
        if any(own.compress_type not in _METHODS for own in members):
            raise zipfile.BadZipFile("it is packed in an unusual way")
        # A bare read() would inflate a part whole before it found the declared size untrue.
        return {own.filename: archive.open(own).read(own.file_size + 1) for own in members}
