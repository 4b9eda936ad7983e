"""From a tree of elements to blocks. Each format says what its elements mean."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from ..errors import ReadError
from .blocks import Block, document_from_blocks
from .document import Document, Role, Style, Styled, moved

Element: TypeAlias = etree._Element
MAX_DEPTH = 255  # libxml2's own limit
_WHITE_SPACE = re.compile(r"[\s\x00-\x1f]+")
_NUMBERS = re.compile(r"\d+(?: ?[,–-] ?\d+)*")
_PRINTED_LABEL = re.compile(r"[\[(]?([\w+*†‡]+(?: \d+\w?)?)[\]).]{0,2}")


class Meaning(Enum):
    INLINE = auto()
    HIDDEN = auto()
    SPACE = auto()
    LINE_BREAK = auto()
    EMPHASISED = auto()
    RAISED = auto()
    LABEL = auto()  # the number of the note or reference that holds it
    PARAGRAPH = auto()
    REFERENCE = auto()
    FOOTNOTE = auto()
    ENDNOTE = auto()


_NOTES = (Meaning.FOOTNOTE, Meaning.ENDNOTE)
_STYLES = {Meaning.EMPHASISED: Style.EMPHASISED, Meaning.RAISED: Style.RAISED}


@dataclass
class _OpenBlock:
    """A block that is being read."""

    role: Role
    label: str = ""
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    styled: list[Styled] = field(default_factory=list)

    def add(self, text: str | None) -> None:
        text = _WHITE_SPACE.sub(" ", text or "")
        if not self.pieces or self.pieces[-1][-1] == " ":
            text = text.lstrip()
        if text:
            self.pieces.append(text)
            self.length += len(text)

    def set_in(self, style: Style, first_piece: int) -> None:
        text = "".join(self.pieces[first_piece:])
        start = self.length - len(text)
        if style == Style.RAISED:
            self.styled += [
                (start + number.start(), start + number.end(), style)
                for number in _NUMBERS.finditer(text)
            ]
        elif text.strip():
            self.styled.append(
                (self.length - len(text.lstrip()), start + len(text.rstrip()), style)
            )

    def closed(self) -> Block:
        """Its label goes before it, as on a page, unless the text has that already."""
        text, label = "".join(self.pieces).rstrip(), self.label
        if not text or not label or re.match(rf"[\[(]?{re.escape(label)}(?:[\]).]|\s+\D)", text):
            return Block(self.role, text, self.styled)
        if self.role == Role.PARAGRAPH:
            prefix = f"{label}. "
        else:
            prefix = f"[{label}] " if label[0].isalnum() else f"{label} "
        return Block(self.role, prefix + text, moved(self.styled, len(prefix)))


class _Walk:
    def __init__(
        self, meaning_of: Callable[[Element], Meaning], numbers: dict[Element, str]
    ) -> None:
        self._meaning_of, self._numbers = meaning_of, numbers
        self._open = _OpenBlock(Role.PARAGRAPH)
        self._counts: Counter[Meaning] = Counter()
        self.body: list[Block] = []
        self.notes: list[Block] = []

    def visit(self, element: Element) -> None:
        if element.tag is etree.Entity:  # No DTD is loaded, and JATS has the entities of HTML.
            self._open.add(html5.get(f"{element.name};", element.text))
        elif isinstance(element.tag, str):
            self._read(element, self._meaning_of(element))
        self._open.add(element.tail)

    def _read(self, element: Element, meaning: Meaning) -> None:
        is_in_item = self._open.role in (Role.NOTE, Role.REFERENCE)
        if meaning == Meaning.LABEL and is_in_item:
            printed = _PRINTED_LABEL.fullmatch("".join(element.itertext()).strip())
            # The rest of the program knows a note by a number or an asterisk.
            if printed and (self._open.role == Role.REFERENCE or not printed[1].isalpha()):
                self._open.label = printed[1]
        elif meaning in _NOTES and self._open.role != Role.NOTE:
            self._counts[meaning] += 1
            outer = self._open
            self._open = _OpenBlock(
                Role.NOTE, self._numbers.get(element, str(self._counts[meaning]))
            )
            self.inside(element)
            self.notes.append(self._open.closed())
            self._open = outer
        elif meaning in (Meaning.PARAGRAPH, Meaning.REFERENCE) and not is_in_item:
            role = Role.REFERENCE if meaning == Meaning.REFERENCE else Role.PARAGRAPH
            # An item's number waits for its first paragraph.
            self.begin(
                role, self._numbers.get(element, "" if self._open.pieces else self._open.label)
            )
            self.inside(element)
            self.begin(Role.PARAGRAPH)
        elif meaning == Meaning.LINE_BREAK and not is_in_item:
            self.begin(Role.LINE if self._open.pieces else Role.PARAGRAPH)
        elif meaning in _STYLES:
            block, first = self._open, len(self._open.pieces)
            self.inside(element)
            block.set_in(_STYLES[meaning], first)
        elif meaning != Meaning.HIDDEN:
            space = "" if meaning == Meaning.INLINE else " "
            self._open.add(space)
            self.inside(element)
            self._open.add(space)

    def inside(self, element: Element) -> None:
        self._open.add(element.text)
        for child in element:
            self.visit(child)

    def begin(self, role: Role, label: str = "") -> None:
        if self._open.pieces:
            self.body.append(self._open.closed())
        self._open = _OpenBlock(role, label)


def document_from_tree(
    root: Element, meaning_of: Callable[[Element], Meaning], numbers: dict[Element, str]
) -> Document:
    """`numbers` are those that the format shows before items. Notes go after the text."""
    walk = _Walk(meaning_of, numbers)
    walk.visit(root)
    walk.begin(Role.PARAGRAPH)
    return document_from_blocks(walk.body + walk.notes)


def text_of(element: Element, meaning_of: Callable[[Element], Meaning]) -> str:
    """As one line, without its notes."""
    walk = _Walk(meaning_of, {})
    walk.inside(element)
    walk.begin(Role.PARAGRAPH)
    return " ".join(block.text for block in walk.body)


def parse_xml(content: bytes, what: str) -> Element:
    """No entity is expanded, and nothing is fetched."""
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        refuse_past_limits(parser)
        raise ReadError(
            "unreadable", f"The {what} is damaged ({error.msg}). Fetch or save it again."
        ) from None


def refuse_past_limits(parser: etree.XMLParser | etree.HTMLParser) -> None:
    for error in parser.error_log:
        if "depth" in error.message:
            raise ReadError("too_large", f"Its elements are nested more than {MAX_DEPTH} deep.")
        if re.search("amplification|entity reference loop|XML_PARSE_HUGE|huge text", error.message):
            raise ReadError(
                "too_large", "It has entities that swell, or a text of over 10 MB in one element."
            )


def counted(items: Iterator[Element], first: int) -> dict[Element, str]:
    return {item: str(number) for number, item in enumerate(items, first)}
