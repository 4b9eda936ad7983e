"""The metadata of an article in JATS."""

from ..records.paper import Paper
from ..records.reference import Name
from .markup import Element, Meaning, text_of
from .metadata import Metadata, with_subtitle

_MEANINGS = {"break": Meaning.SPACE} | dict.fromkeys(
    ("xref", "fn", "contrib-group", "tex-math"), Meaning.HIDDEN
)
_AUTHORS = "contrib-group[not(@content-type='editor')]/contrib[not(@contrib-type!='author')]"
# The year of the issue is the one that is cited. Deposits and releases have dates too.
_YEARS = (
    "pub-date[@pub-type='ppub' or @pub-type='collection' or @date-type='collection']/year",
    "pub-date[not(contains(@pub-type, 'release') or contains(@pub-type, 'submitted'))]/year",
)


def metadata_of(root: Element) -> Metadata:
    meta = root.find(".//front/article-meta")
    if meta is None:
        return Metadata()

    def value(path: str) -> str:
        return next((_text(own) for own in meta.xpath(path)), "")

    title = with_subtitle(value("title-group/article-title"), value("title-group/subtitle"))
    journal = value("../journal-meta//journal-title")
    pages = dict.fromkeys(filter(None, (value("fpage"), value("lpage"))))
    authors = meta.xpath(_AUTHORS)
    stated = Paper(
        title=title or None,
        authors=[name for author in authors if (name := _name(author))],
        year=next(filter(None, map(value, _YEARS)), None),
        doi=value("article-id[@pub-id-type='doi']") or None,
        type="article" if journal else None,
        container=journal or None,
        volume=value("volume") or None,
        issue=value("issue") or None,
        pages="-".join(pages) or None,
    )
    return Metadata(stated, [_text(own.find("string-name")) for own in authors])


def _name(author: Element) -> Name | None:
    if body := _text(author.find("collab")):
        return Name(literal=body)
    family, given, suffix = (
        _text(author.find(f".//{tag}")) or None for tag in ("surname", "given-names", "suffix")
    )
    return Name(family, given, suffix) if family else None


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    return text_of(element, lambda own: _MEANINGS.get(own.tag, Meaning.INLINE))
