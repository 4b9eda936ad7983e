"""Read an .odt file."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby, islice

from lxml import etree

from ..errors import ReadError
from ..records.paper import Paper
from .document import Document
from .markup import Element, Meaning, counted, document_from_tree, parse_xml, text_of
from .metadata import Metadata, with_subtitle
from .packages import add_properties, xml_parts
from .read_options import ReadOptions

_WHAT = "OpenDocument file"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
FRONT_PARAGRAPHS = 40  # A title's style that comes later is that of a part or an appendix.
_BY_NAME = {
    name: meaning
    for meaning, names in {
        Meaning.HIDDEN: """tracked-changes annotation table-of-content alphabetical-index
            binary-data desc title bibliography-source forms""",
        Meaning.PARAGRAPH: "p h list-item",
        Meaning.SPACE: "s tab",
        Meaning.LINE_BREAK: "line-break",
        Meaning.LABEL: "note-citation",
    }.items()
    for name in names.split()
}


def read(content: bytes, options: ReadOptions) -> Document:
    parts = xml_parts(content, options, _WHAT)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise ReadError("encrypted", f"The {_WHAT} is encrypted. Save it without its password.")
    trees = [
        parse_xml(parts[name], _WHAT) for name in ("styles.xml", "content.xml") if name in parts
    ]
    body = trees[-1].find("{*}body/{*}text") if trees else None
    if body is None:
        raise ReadError("unreadable", f"The {_WHAT} is damaged: it has no body. Save it again.")
    styles = {
        own.get(f"{_STYLE}name"): own
        for tree in trees
        for own in tree.iter(f"{_STYLE}style", f"{_TEXT}list-style")
    }

    def meaning_of(element: Element) -> Meaning:
        name = etree.QName(element).localname
        if name == "note":
            return (
                Meaning.ENDNOTE
                if element.get(f"{_TEXT}note-class") == "endnote"
                else Meaning.FOOTNOTE
            )
        if name == "span":
            return _meaning_of_style(styles.get(element.get(f"{_TEXT}style-name")))
        return _BY_NAME.get(name, Meaning.INLINE)

    metadata = _styled_front(body, styles, meaning_of)
    add_properties(metadata, parts.get("meta.xml"))
    return replace(document_from_tree(body, meaning_of, _numbers(body, styles)), metadata=metadata)


def _styled_front(
    body: Element, styles: dict[str, Element], meaning_of: Callable[[Element], Meaning]
) -> Metadata:
    def style_of(paragraph: Element) -> str:
        """A paragraph with settings of its own has a style that is derived from the named one."""
        name = paragraph.get(f"{_TEXT}style-name", "")
        is_derived = name in styles and styles[name].getparent().tag.endswith("automatic-styles")
        return styles[name].get(f"{_STYLE}parent-style-name", name) if is_derived else name

    runs: dict[str, list[str]] = {"Title": [], "Subtitle": [], "Author": []}
    for style, run in groupby(islice(body.iter(f"{_TEXT}p"), FRONT_PARAGRAPHS), style_of):
        if runs.get(style) == []:
            runs[style] = [text for own in run if (text := text_of(own, meaning_of))]
    title = with_subtitle(" ".join(runs["Title"]), " ".join(runs["Subtitle"]))
    return Metadata(Paper(title or None), runs["Author"])


def _meaning_of_style(style: Element | None) -> Meaning:
    settings = [] if style is None else [own for child in style for own in child.items()]
    for key, value in settings:
        if key.endswith("text-position") and not value.startswith(("sub", "-", "0")):
            return Meaning.RAISED
    is_emphatic = any(value in ("italic", "small-caps") for _, value in settings)
    return Meaning.EMPHASISED if is_emphatic else Meaning.INLINE


def _numbers(body: Element, styles: dict[str, Element]) -> dict[Element, str]:
    numbers: dict[Element, str] = {}
    reached: dict[str, int] = {}
    for listing in body.iter(f"{_TEXT}list"):
        name = listing.get(f"{_TEXT}style-name")
        if name in styles and _is_numbered(styles[name]):
            first = reached.get(name, 0) + 1 if _runs_on(listing) else 1
            items = counted(listing.iterchildren(f"{_TEXT}list-item"), first)
            numbers |= items
            reached[name] = first + len(items) - 1
    return numbers


def _is_numbered(list_style: Element) -> bool:
    return len(list_style) > 0 and list_style[0].tag == f"{_TEXT}list-level-style-number"


def _runs_on(listing: Element) -> bool:
    continues_another = bool(listing.get(f"{_TEXT}continue-list"))
    return continues_another or listing.get(f"{_TEXT}continue-numbering") == "true"
