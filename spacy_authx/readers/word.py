"""Read a .docx file, through the HTML that Mammoth makes of it."""

import io
import zipfile

import mammoth

from ..errors import ReadError
from .document import Document
from .packages import xml_parts
from .read_options import ReadOptions
from .web_page import document_from_html

_STYLE_MAP = """
small-caps => em
r[style-name='Emphasis'] => em
r[style-name='footnote reference'] =>
p[style-name='Bibliography'] => p.csl-entry:fresh
"""


def read(content: bytes, options: ReadOptions) -> Document:
    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, part in xml_parts(content, options, "Word file").items():
            archive.writestr(name, part)
    try:
        converted = mammoth.convert_to_html(
            checked,
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            external_file_access=False,
            convert_image=lambda image: [],
        )
    except MemoryError:
        raise
    except RecursionError:
        raise ReadError("too_large", "The Word file's elements are nested too deeply.") from None
    except Exception as error:  # On damaged files it raises errors of every kind.
        raise ReadError(
            "unreadable", f"The Word file is damaged ({error!r}). Save it again."
        ) from None
    return document_from_html(converted.value, is_from_word=True)
