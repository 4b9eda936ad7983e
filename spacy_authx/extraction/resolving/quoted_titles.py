"""A note may name a known work by nothing but its title, in quotation marks."""

import re
from collections.abc import Iterator

from ...words.folding import telling_words
from .pointer import Pointer
from .works import TELLING_TITLE, Work, Works

_QUOTED = re.compile(r"[“„«»]([^“„«»”]{10,300})[”“«»]")


class QuotedTitles:
    def __init__(self, works: Works) -> None:
        self._by_title: dict[tuple[str, ...], Work] = {
            tuple(work.title): work for work in works.all if len(work.title) >= TELLING_TITLE
        }

    def pointers(self, text: str) -> Iterator[Pointer]:
        for quoted in _QUOTED.finditer(text):
            if work := self._by_title.get(tuple(telling_words(quoted[1]))):
                yield Pointer(*quoted.span(), work, None)
