"""Read the EXCITE gold standard: one reference a line, in markup that is not well-formed XML."""

import re
from collections.abc import Iterator
from pathlib import Path

from ...records.labelled import LabelledText, Mark
from ...words.particles import PARTICLES

_LABELS = {
    "author": "AUTHOR", "surname": "FAMILY", "given-names": "GIVEN", "year": "YEAR",
    "title": "TITLE", "source": "CONTAINER", "publisher": "PUBLISHER", "volume": "VOLUME",
    "issue": "ISSUE", "fpage": "PAGES", "lpage": "PAGES", "url": "URL",
    # Bodies are filed under editors in either role, and places under "other".
    "editor": "EDITOR|CORPORATE", "other": "PLACE|OTHER", "identifier": "DOI|URL|OTHER",
}  # fmt: skip
# Every occurrence of these is marked. Any other field may be in "other", or have no mark.
BASIC_LABELS = frozenset(
    """AUTHOR EDITOR CORPORATE YEAR TITLE CONTAINER VOLUME ISSUE PAGES PUBLISHER PLACE DOI
    URL""".split()
)
_TAG = re.compile(rf"<(/?)({'|'.join(_LABELS)}|ref)\b[^<>]*>")
_SPLIT_PERSON = re.compile(
    r"(<author><surname>[^<]*</surname>)</author>([^<]{0,3})<author>(?=<given)"
)
_PAGE_RANGE = re.compile(r"</fpage>(\W{1,3})<[fl]page>")


def gold_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("**/5-References*/*.xml"))


def read_excite(folder: Path) -> Iterator[LabelledText]:
    """Every labelled reference below a folder in EXCITE's layout."""
    for path in gold_files(folder):
        yield from read_excite_file(path)


def read_excite_file(path: Path) -> list[LabelledText]:
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    return [text for text in map(parse_markup, lines) if text.text]


def parse_markup(markup: str) -> LabelledText:
    text, marks, is_balanced = _read_tags(markup)
    marks = _by_our_conventions(marks, len(text))
    if is_balanced and _persons_are_whole(text, marks):
        return LabelledText(text.strip(), tuple(marks), BASIC_LABELS)
    # Keep the fields, and leave the authors and all that is unmarked unknown.
    kept = (mark for mark in marks if mark.label not in ("AUTHOR", "FAMILY", "GIVEN"))
    return LabelledText(text.strip(), tuple(kept))


def _read_tags(markup: str) -> tuple[str, list[Mark], bool]:
    """The text, its marks, and whether each tag is opened and closed in turn."""
    markup = _PAGE_RANGE.sub(r"\1", _SPLIT_PERSON.sub(r"\1\2", markup))
    pieces = [*_TAG.split(markup.replace("&amp;", "&")), "", ""]
    text, marks, is_balanced = "", [], True
    opened: dict[str, int] = {}
    for piece, closing, tag in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        text = re.sub(r"\s+", " ", text + piece).lstrip()
        if not (label := _LABELS.get(tag)):
            continue
        is_balanced &= (label in opened) == bool(closing)
        if not closing:
            opened[label] = len(text)
        elif label in opened:
            marks.append(Mark(opened.pop(label), len(text.rstrip()), label))
    return text, marks, is_balanced and not opened


def _by_our_conventions(marks: list[Mark], length: int) -> list[Mark]:
    # After the title, a body is the one that issued the work, and no author.
    title = min((mark.start for mark in marks if mark.label == "TITLE"), default=length)
    late = [mark for mark in marks if mark.label == _LABELS["editor"] and mark.start > title]
    marks = [m._replace(label="EDITOR|CORPORATE_EDITOR") if m in late else m for m in marks]
    if not any(mark.label == "AUTHOR" and mark.start < title for mark in marks):
        return marks
    # And a second group of authors there belongs to another work, such as the book that it is in.
    late = [mark for mark in marks if mark.label == "AUTHOR" and mark.start > title]
    outside = [m for m in marks if not any(a.start <= m.start < a.end for a in late)]
    return outside + [author._replace(label="EDITOR|OTHER") for author in late]


def _persons_are_whole(text: str, marks: list[Mark]) -> bool:
    """Each part lies in a person, and each has one family name, whose particle may stand apart."""
    persons = [mark for mark in marks if mark.label == "AUTHOR"]
    parts = [mark for mark in marks if mark.label in ("FAMILY", "GIVEN")]
    families = [
        part
        for part in parts
        if part.label == "FAMILY" and not PARTICLES.issuperset(text[part.start : part.end].split())
    ]
    return all(any(a.start <= p.start <= a.end for a in persons) for p in parts) and all(
        sum(a.start <= p.start < a.end for p in families) == 1 for a in persons
    )
