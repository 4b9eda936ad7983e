"""Read a .docx file, through the HTML that Mammoth makes of it."""

import io
import zipfile

import mammoth

from ..errors import ReadError
from .document import Document
from .packages import add_properties, xml_parts
from .read_options import ReadOptions
from .web_page import document_from_html

_STYLE_MAP = """
small-caps => em
r[style-name='Emphasis'] => em
r[style-name='footnote reference'] =>
p[style-name='Bibliography'] => p.csl-entry:fresh
p[style-name='Title'] => p.title:fresh
p[style-name='Subtitle'] => p.subtitle:fresh
p[style-name='Author'] => p.author:fresh
"""


def read(content: bytes, options: ReadOptions) -> Document:
    parts, checked = xml_parts(content, options, "Word file"), io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, part in parts.items():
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
    document = document_from_html(converted.value, is_from_word=True)
    add_properties(document.metadata, parts.get("docProps/core.xml"))
    return document
