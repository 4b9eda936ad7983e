"""Read an article in JATS."""

from dataclasses import replace
from html import unescape

from .document import Document
from .jats_front import metadata_of
from .markup import Element, Meaning, document_from_tree, parse_xml
from .read_options import ReadOptions

_BY_TAG = {
    tag: meaning
    for meaning, tags in {
        Meaning.PARAGRAPH: "p title tr list-item disp-quote attrib abstract sec",
        Meaning.HIDDEN: "sub-article response tex-math alt-text object-id",
        Meaning.FOOTNOTE: "fn",
        Meaning.EMPHASISED: "italic sc",
        Meaning.RAISED: "sup",
        Meaning.LABEL: "label",
        Meaning.SPACE: "td th break",
    }.items()
    for tag in tags.split()
}
# The children of these are no text of the paper, except for citations and those that follow.
_MOSTLY_HIDDEN = ("ref", "citation-alternatives", "front", "article-meta")
_STILL_SHOWN = ("citation-alternatives", "article-meta", "abstract", "title-group")
_CITATIONS = ("mixed-citation", "element-citation", "nlm-citation", "citation")
# A citation without punctuation is printed so. Each part is left out if it has no value.
_PRINTED = {
    "year": "({}). ", "chapter-title": "{}. ", "article-title": "{}. ", "data-title": "{}. ",
    "editors": "In: {} (eds.), ", "source": "{}. ", "conf-name": "{}. ", "edition": "Edition {}. ",
    "volume": "Vol. {}, ", "issue": "No. {}, ", "pages": "pp. {}. ", "elocation-id": "{}. ",
    "publisher-loc": "{}: ", "publisher-name": "{}. ", "pub-id[@pub-id-type='doi']": "doi: {} ",
    "ext-link": "{} ", "uri": "{} ", "pub-id[@pub-id-type='pmid']": "PMID: {} ",
}  # fmt: skip


def read(content: bytes, options: ReadOptions) -> Document:
    root = parse_xml(content, "XML file")
    calls = {call.get("rid"): _text(call) for call in root.iter("xref") if _is_number(call)}
    numbers, entries = {}, set()
    for entry in root.iter("ref"):
        for citation in _citations(entry):
            entries.add(citation)
            label = _text(entry.find("label")).strip("[](). ") or calls.get(entry.get("id"), "")
            numbers[citation] = label if len(label) < 20 else ""
            _punctuate(citation)

    def meaning_of(element: Element) -> Meaning:
        parent = element.getparent()
        if element in entries:
            return Meaning.REFERENCE
        if parent is not None and parent.tag in _MOSTLY_HIDDEN:
            return Meaning.PARAGRAPH if element.tag in _STILL_SHOWN else Meaning.HIDDEN
        if element.tag == "xref" and element.get("ref-type") in ("fn", "table-fn"):
            return Meaning.HIDDEN
        return Meaning.RAISED if _is_number(element) else _BY_TAG.get(element.tag, Meaning.INLINE)

    return replace(document_from_tree(root, meaning_of, numbers), metadata=metadata_of(root))


def _is_number(element: Element) -> bool:
    """Whether it cites by a bare number. Many publishers leave the brackets to a style sheet."""
    return (
        element.tag == "xref"
        and element.get("ref-type") == "bibr"
        and _text(element).isdecimal()
        and len(_text(element)) < 4
    )


def _citations(entry: Element) -> list[Element]:
    """A reference may be there in several forms, of which the first is as it was printed."""
    found = (list(entry.iter(tag)) for tag in _CITATIONS)
    return next(filter(None, found), entry.findall("note"))


def _punctuate(citation: Element) -> None:
    is_bare = not (citation.text or "").strip() and not any(
        (child.tail or "").strip() for child in citation
    )
    if (is_bare and citation.find("source") is not None) or citation.tag == "element-citation":
        citation.text, citation[:] = _printed(citation), []
        return
    for part in citation.iter("surname", "given-names", "name", "string-name"):
        if part.getnext() is not None and not (part.tail or "").strip():
            part.tail = ", " if part.tag in ("name", "string-name") else " "


def _printed(citation: Element) -> str:
    edited = "person-group[@person-group-type='editor']"
    editors = _names(citation.findall(edited))
    groups = [
        group
        for group in citation.findall("person-group")
        if group.get("person-group-type", "author") == "author"
    ]
    authors = _names([citation, *groups])
    values = {
        "editors": editors if authors else "",
        "pages": "-".join(filter(None, (_text(citation.find(tag)) for tag in ("fpage", "lpage")))),
    }
    text = f"{authors} " if authors else f"{editors} (eds.) " * bool(editors)
    for path, form in _PRINTED.items():
        value = values[path] if path in values else _text(citation.find(f".//{path}"))
        text += form.format(value.rstrip(".")) if value else ""
    return text.rstrip(",: ") or _text(citation)


def _names(groups: list[Element]) -> str:
    names = []
    for group in groups:
        for name in group.iterchildren("name", "string-name", "collab", "etal"):
            parts = (_text(name.find(tag)) for tag in ("surname", "given-names", "suffix"))
            inverted = ", ".join(filter(None, parts))
            names.append("et al." if name.tag == "etal" else inverted or _text(name))
    return "; ".join(names)


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join(unescape("".join(element.itertext())).split())
