"""The metadata of a web page: its meta tags, and what is marked as its title and authors."""

from collections import defaultdict
from collections.abc import Callable

from ..records.paper import Paper
from ..records.reference import WorkType
from .markup import Element, Meaning, text_of
from .metadata import Metadata, with_subtitle

_SCHEMES = ("citation_", "bepress_citation_", "eprints.", "prism.", "dc.", "dcterms.")
_CONTAINERS: dict[str, WorkType] = {
    "journal_title": "article",
    "conference_title": "conference-paper",
    "inbook_title": "chapter",
}


def metadata_of(
    root: Element, meaning_of: Callable[[Element], Meaning], is_from_word: bool
) -> Metadata:
    tags: dict[str, list[str]] = defaultdict(list)
    for tag in root.iter("meta"):
        if content := " ".join(tag.get("content", "").split()):
            tags[(tag.get("name") or tag.get("property") or "").lower()].append(content)

    def values(*keys: str) -> list[str]:
        """A page may say the same in several schemes."""
        found = (tags.get(scheme + key) for scheme in _SCHEMES for key in keys)
        return next(filter(None, found), [])

    def value(*keys: str) -> str | None:
        return next(iter(values(*keys)), None)

    def texts(elements: list[Element]) -> list[str]:
        return [text_of(own, meaning_of) for own in elements]

    kind = next(filter(value, _CONTAINERS), "")
    dois = (own for own in values("identifier.doi", "identifier") if "10." in own)
    stated = Paper(
        title=value("title"),
        year=value("publication_date", "date.issued", "issued", "year", "date"),
        doi=value("doi") or next(dois, None),
        type=_CONTAINERS.get(kind),
        container=value(kind),
        volume=value("volume"),
        issue=value("issue"),
        pages="-".join(dict.fromkeys(filter(None, map(value, ("firstpage", "lastpage"))))) or None,
    )
    bylines = values("author", "authors", "creators_name", "creator", "creator.personalname")
    # Any site has classes of these names, so they count only in a title block like pandoc's.
    blocks = [root] if is_from_word else root.xpath("//header[@id='title-block-header']")
    for block in blocks[:1]:
        title, subtitle = (" ".join(texts(_marked(block, own))) for own in ("title", "subtitle"))
        stated.title = stated.title or with_subtitle(title, subtitle) or None
        bylines = bylines or texts(_marked(block, "author"))
    titles = [] if is_from_word else root.xpath("(//h1)[1] | head/title")
    return Metadata(stated, bylines, texts(titles), tags["author"])


def _marked(block: Element, name: str) -> list[Element]:
    """Only the first run of such paragraphs: the style may be used again, as for an appendix."""
    found = block.xpath("(.//*[@class=$name])[1]", name=name)
    while found and (following := found[-1].getnext()) is not None:
        if following.get("class") != name:
            break
        found.append(following)
    return found
