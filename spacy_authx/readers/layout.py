"""From the fragments of text that any PDF reader finds, to whole lines in reading order."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .document import LINE, Document, Style, Styled, moved

# What a font without a usable encoding yields: control, private and replacement characters.
_GARBLED = re.compile(r"[\x01-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]|\(cid:\d+\)")
MAX_GARBLED = 0.1
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x85\u2028\u2029\ufffe\uffff]")
_NUMBERS = re.compile(r"\d[\d,–-]*")
# A raised number stands between these many ems above the baseline.
LEAST_RISE, MOST_RISE = 0.2, 0.7
_EMPHATIC_FONT = re.compile(r"(?i:ital|obliq|kursiv|caps)|[-,.]\w*It\b|SC\b|(?:CM|SF)(?:TI|CS?C)")


class Fragment(NamedTuple):
    """Text on one baseline. Lengths are as in `LINE`."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    styled: Sequence[Styled] = ()  # in `text`


@dataclass(slots=True)
class Page:
    width: float
    height: float
    fragments: list[Fragment] = field(default_factory=list)
    is_unread: bool = False  # It shows text that the reader could not get.


def is_garbled(text: str) -> bool:
    return sum(map(len, _GARBLED.findall(text))) > MAX_GARBLED * len(text) + 20


def is_visible(fragment: Fragment, width: float, height: float) -> bool:
    """Whether any of it lies on the page."""
    left, right = sorted((fragment.left, fragment.right))
    return right > 0 and left < width and 0 < fragment.baseline < height + fragment.size


def is_raised(baseline: float, beside: float, size: float) -> bool:
    return LEAST_RISE * size < beside - baseline < MOST_RISE * size


def is_emphatic(font_name: str) -> bool:
    return bool(_EMPHATIC_FONT.search(font_name))


def assemble(pages: list[Page]) -> Document:
    pieces, rows, styled, at = [], [], [], 0
    for number, page in enumerate(pages, 1):
        for line in _mended(page.fragments):
            text = line.text if line.text.isprintable() else _UNPRINTABLE.sub(" ", line.text)
            indent = len(text) - len(text.lstrip())
            if text := text.strip():
                rows.append((at, at + len(text), number, *line[1:5], page.width, page.height))
                styled += moved(line.styled, at - indent)
                pieces.append(text + "\n")
                at += len(text) + 1
        pieces.append("\f")
        at += 1
    unread = [number for number, page in enumerate(pages, 1) if page.is_unread]
    return Document("".join(pieces), np.array(rows, LINE), unread, styled=sorted(styled))


def in_columns(fragments: list[Fragment], gutters: list[float]) -> list[Fragment]:
    """Order fragments that came row by row. One that crosses a gutter is a band of its own."""
    places, band = [], 0
    for fragment in fragments:
        column = bisect_right(gutters, fragment.left)
        if column == bisect_right(gutters, fragment.right):
            places.append((band, column))
        else:
            places.append((band + 1, column))
            band += 2
    return [fragments[n] for n in sorted(range(len(places)), key=places.__getitem__)]


def _mended(fragments: list[Fragment]) -> Iterator[Fragment]:
    """Join fragments that carry on along one baseline, superscripts included."""
    line = None
    for fragment in fragments:
        if line is None:
            line = fragment
            continue
        size, gap = max(line.size, fragment.size), fragment.left - line.right
        if abs(fragment.baseline - line.baseline) < 0.6 * size and gap > -size:
            main = fragment if len(fragment.text) > len(line.text) else line
            space = " " if gap > 0.15 * size else ""
            text = line.text + space + fragment.text
            styled = [*line.styled, *moved(fragment.styled, len(text) - len(fragment.text))]
            if _NUMBERS.fullmatch(fragment.text) and is_raised(
                fragment.baseline, line.baseline, size
            ):
                styled.append((len(text) - len(fragment.text), len(text), Style.RAISED))
            line = Fragment(text, line.left, fragment.right, main.baseline, main.size, styled)
        else:
            yield line
            line = fragment
    if line:
        yield line
