"""Answers in TEI, in GROBID's envelopes."""

from collections.abc import Iterable
from datetime import date
from typing import Any
from xml.sax.saxutils import escape

from lxml import etree

from ...batch.job import release
from ...export.tei import TEI, name_of, structure_of
from ...plumbing.plain_text import printable
from ...records.reference import Name, Reference

# This is more than GROBID writes. grobid-tei-xml needs the application. The Python client's
# Markdown needs the division's type, and would give the paper the title and date of a reference.
_HEAD = """\
<TEI xmlns="{namespace}" xmlns:xlink="http://www.w3.org/1999/xlink" \
xmlns:mml="http://www.w3.org/1998/Math/MathML">
<teiHeader>
  <fileDesc>
    <titleStmt><title level="a" type="main"/></titleStmt>
    <publicationStmt><publisher/><date type="published"/></publicationStmt>{notes}
    <sourceDesc><p>Extracted by spacy-authx</p></sourceDesc>
  </fileDesc>
  <encodingDesc><appInfo>
    <application ident="spacy-authx" version="{release}" when="{today}"><label/></application>
  </appInfo></encodingDesc>
</teiHeader>
<text><front/><body/><back><div type="references"><listBibl>
"""
_TAIL = "</listBibl></div></back></text>\n</TEI>\n"


def citation(reference: Reference) -> str:
    return _text(structure_of(reference, None, as_grobid=True))


def citations(references: Iterable[Reference], warning: str | None = None) -> str:
    notes = f"<notesStmt><note>{escape(printable(warning))}</note></notesStmt>" if warning else ""
    head = _HEAD.format(namespace=TEI, notes=notes, release=release(), today=date.today())
    structures = (structure_of(own, n, as_grobid=True) for n, own in enumerate(references))
    return head + "".join(map(_text, structures)) + _TAIL


def names(found: Iterable[Name]) -> str:
    return "".join(_text(name_of(name, as_grobid=True)) for name in found)


def _text(element: Any) -> str:
    return etree.tostring(element, encoding="unicode", pretty_print=True)
