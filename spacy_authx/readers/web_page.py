"""Read HTML, with the notes and bibliographies that its common makers mark."""

import re
from dataclasses import replace

from lxml import etree

from ..errors import ReadError
from ..plumbing.plain_text import decode_any
from .document import Document
from .markup import Element, Meaning, counted, document_from_tree, refuse_past_limits
from .read_options import ReadOptions
from .web_metadata import metadata_of

_BY_TAG = {
    tag: meaning
    for meaning, tags in {
        Meaning.HIDDEN: """head script style template noscript nav svg button select textarea del
            annotation""",
        Meaning.PARAGRAPH: """p div li dd h1 h2 h3 h4 h5 h6 tr blockquote pre section article aside
            header footer figcaption caption address ol ul dl table hr""",
        Meaning.EMPHASISED: "i em cite",
        Meaning.RAISED: "sup",
        Meaning.LINE_BREAK: "br",
        Meaning.SPACE: "td th dt img",
    }.items()
    for tag in tags.split()
}
# Ids, classes and roles, as of pandoc, Word, LibreOffice, Markdown, EPUB and MediaWiki.
_NOTE = re.compile(
    r"(?:^| )(?:(?:doc-|sd)?(?:foot|end)note(?:[-_:]?\d+)?|(?:user-content-)?fn[-_:]?\d+|fn:\S+"
    r"|(?:ftn|edn)\d+|cite_note-\S+)(?: |$)"
)
_NOTES = re.compile(r"(?:^| )(?:doc-)?(?:foot|end)notes(?: |$)")
_ENTRY = re.compile(r"(?:^| )(?:csl-entry|(?:doc-)?biblioentry|ltx_bibitem)(?: |$)")
_SMALL_CAPITALS = re.compile(r"small-?caps|font-style: ?italic")
_CALL = re.compile(r"\W*(?:\d{1,4}|[ivxl]{1,6}|[a-z])?\W*")
_ITEM_ABOVE_SUBHEADING = (
    "preceding-sibling::*[1][string-length() < 80]/preceding-sibling::*[1][self::ol]/li[last()]"
)


def read(content: bytes, options: ReadOptions) -> Document:
    return document_from_html(decode_any(content))


def document_from_html(text: str, *, is_from_word: bool = False) -> Document:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    refuse_past_limits(parser)
    if root is None:
        raise ReadError("unreadable", "The file is empty. Fetch or save it again.")
    for preformatted in root.iter("pre"):
        first, *later = "".join(preformatted.itertext()).split("\n")
        preformatted.text, preformatted[:] = first, []
        for line in later:
            etree.SubElement(preformatted, "br").tail = line
    page = _Page(root)
    numbers = _numbers(root, is_from_word)
    if is_from_word:  # Footnotes and endnotes share one list there, and count apart in Word.
        numbers = {item: number for item, number in numbers.items() if item not in page.notes}
    document = document_from_tree(root, page.meaning_of, numbers)
    return replace(document, metadata=metadata_of(root, page.meaning_of, is_from_word))


class _Page:
    def __init__(self, root: Element) -> None:
        self.notes: set[Element] = set()
        for element in root.iter("li", "div", "p", "aside", "section", "ol", "span"):
            names = _names_of(element)
            if _NOTES.search(names):
                self.notes.update(element.xpath("li | ol/li | ul/li"))
            elif _NOTE.search(names) and not _CALL.fullmatch("".join(element.itertext())):
                self.notes.add(element)
        self._in_notes = {own for note in self.notes for own in note.iter(etree.Element)}
        self._targets = {
            f"#{own.get(key)}" for own in self._in_notes for key in ("id", "name") if own.get(key)
        }

    def meaning_of(self, element: Element) -> Meaning:
        if element in self.notes:
            return (
                Meaning.ENDNOTE
                if re.search("endnote|edn", element.get("id", ""))
                else Meaning.FOOTNOTE
            )
        if not element.attrib:
            return _BY_TAG.get(element.tag, Meaning.INLINE)
        link = element.get("href", "")
        if link.startswith("#") and _CALL.fullmatch("".join(element.itertext())):
            if link in self._targets:
                return Meaning.HIDDEN  # The call of a note is no citation.
            if element in self._in_notes and re.search("ref|anc|back", link):
                return Meaning.LABEL  # It leads back to the call.
        if _ENTRY.search(_names_of(element)):
            return Meaning.REFERENCE
        if element.tag == "span" and _SMALL_CAPITALS.search(
            f"{element.get('class')} {element.get('style')}"
        ):
            return Meaning.EMPHASISED
        return _BY_TAG.get(element.tag, Meaning.INLINE)


def _names_of(element: Element) -> str:
    return " ".join(element.get(key, "") for key in ("id", "class", "role", "epub:type"))


def _numbers(root: Element, lists_run_on: bool) -> dict[Element, str]:
    """If `lists_run_on`, as in Word, a subheading does not set the count back."""
    numbers: dict[Element, str] = {}
    for ordered in root.iter("ol"):
        start = ordered.get("start", "")
        first = int(start) if start.isdecimal() and len(start) < 7 else 1
        if lists_run_on:
            first += sum(int(numbers[item]) for item in ordered.xpath(_ITEM_ABOVE_SUBHEADING))
        numbers |= counted(ordered.iterchildren("li"), first)
    return numbers
