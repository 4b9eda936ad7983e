"""What a file says of itself, beside its text."""

from dataclasses import dataclass, field

from ..records.paper import Paper


@dataclass
class Metadata:
    """Values are as the file has them, so a year may be a date, and a DOI a link."""

    # What is marked up as the paper's own, as in JATS or by the style of a title.
    stated: Paper = field(default_factory=Paper)
    bylines: list[str] = field(default_factory=list)  # stated too, but not divided into names
    # Properties may be left over from a template, or name the typesetter. The page must agree.
    possible_titles: list[str] = field(default_factory=list)
    possible_authors: list[str] = field(default_factory=list)


def with_subtitle(title: str, subtitle: str) -> str:
    if not title or not subtitle:
        return title
    is_divided = title.rstrip("\"'“”«»’").endswith(tuple(".:?!–—-,;")) or subtitle[0] in "–—-("
    return f"{title} {subtitle}" if is_divided else f"{title}: {subtitle}"
