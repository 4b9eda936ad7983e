"""Read the EXCITE gold standard: one reference a line, in markup that is not well-formed XML."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..labelled import ALL_LABELS, LabelledText, Mark

_LABELS = {
    "author": "AUTHOR", "surname": "FAMILY", "given-names": "GIVEN", "year": "YEAR",
    "title": "TITLE", "source": "CONTAINER", "publisher": "PUBLISHER", "volume": "VOLUME",
    "issue": "ISSUE", "fpage": "PAGES", "lpage": "PAGES", "url": "URL",
    # Bodies are filed under editors in either role, and places under "other".
    "editor": "EDITOR|CORPORATE", "other": "PLACE|OTHER", "identifier": "DOI|URL|OTHER",
}  # fmt: skip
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
    markup = _PAGE_RANGE.sub(r"\1", _SPLIT_PERSON.sub(r"\1\2", markup))
    pieces = _TAG.split(markup.replace("&amp;", "&"))
    text, marks = "", []
    opened: dict[str, int] = {}
    broken = False
    for piece, closing, tag in zip(
        pieces[::3], [*pieces[1::3], ""], [*pieces[2::3], ""], strict=True
    ):
        text = re.sub(r"\s+", " ", text + piece).lstrip()
        if not (label := _LABELS.get(tag)):
            continue
        broken |= (label in opened) != bool(closing)
        if not closing:
            opened[label] = len(text)
        elif label in opened:
            marks.append(Mark(opened.pop(label), len(text.rstrip()), label))
    # After the title, a body is the one that issued the work, and no author.
    title = min((mark.start for mark in marks if mark.label == "TITLE"), default=len(text))
    late = [mark for mark in marks if mark.label == _LABELS["editor"] and mark.start > title]
    marks = [
        mark._replace(label="EDITOR|CORPORATE_EDITOR") if mark in late else mark for mark in marks
    ]
    # And a second group of authors there belongs to another work, such as the book that it is in.
    if any(mark.label == "AUTHOR" and mark.start < title for mark in marks):
        late = [mark for mark in marks if mark.label == "AUTHOR" and mark.start > title]
        inner = [m for m in marks if any(a.start <= m.start < a.end for a in late)]
        marks = [m for m in marks if m not in inner] + [
            a._replace(label="EDITOR|OTHER") for a in late
        ]
    persons = [mark for mark in marks if mark.label == "AUTHOR"]
    parts = [mark for mark in marks if mark.label in ("FAMILY", "GIVEN")]
    stray = [p for p in parts if not any(a.start <= p.start <= a.end for a in persons)]
    families = [
        sum(a.start <= p.start < a.end for p in parts if p.label == "FAMILY") for a in persons
    ]
    if broken or opened or stray or any(count != 1 for count in families):
        # Keep the fields, and leave the authors and all that is unmarked unknown.
        kept = (mark for mark in marks if mark not in persons and mark not in parts)
        return LabelledText(text.strip(), tuple(kept))
    return LabelledText(text.strip(), tuple(marks), ALL_LABELS)
