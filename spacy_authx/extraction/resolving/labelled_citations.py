"""Citations by the number or key that a list gives its entries: "[3-5]", "[Web22]"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from ..passage import Passage
from . import number_groups
from .locators import locator_in
from .number_groups import LOCATOR, Group
from .pointer import Pointer, nearest
from .works import Work, Works

_KEYS = re.compile(rf"\[(?P<keys>[^\W\d][^\[\]]{{1,200}}?){LOCATOR}\]")
_KEY = re.compile(r"[^\W\d]{1,6}\+?\d{2}[a-z]?")
BEYOND = 20  # A number that is further above the list's last is no citation.
# Numbers in parentheses count many things, and cite only if they name this share of the list.
LEAST_IN_PARENTHESES = 1 / 3


class Labelled:
    def __init__(self, works: Works) -> None:
        self._by_label: dict[str, list[Work]] = defaultdict(list)
        for work in works.all:
            if work.reference.label:
                self._by_label[work.reference.label.replace(" ", "")].append(work)
        self._numbers = {int(label) for label in self._by_label if label.isdecimal()}
        self._highest = max(self._numbers, default=0) + BEYOND

    def in_prose(
        self, prose: Passage, raised: list[tuple[int, int]], n_calls: int
    ) -> Iterator[Pointer]:
        """A paper cites in one way, so the way that names most of the list's numbers is taken.

        `n_calls` of the raised numbers call notes.
        """
        if self._numbers:
            bracketed = self._plausible(number_groups.in_brackets(prose.text))
            enclosed = self._plausible(number_groups.in_parentheses(prose.text))
            small = self._plausible(number_groups.raised(prose, raised))
            ways = [(self._n_named(bracketed), bracketed), (self._n_named(small) - n_calls, small)]
            if self._n_named(enclosed) >= LEAST_IN_PARENTHESES * len(self._numbers):
                ways.append((self._n_named(enclosed), enclosed))
            yield from self._pointers(max(ways, key=lambda way: way[0])[1], prose)
        yield from self._keyed(prose)

    def in_note(self, note: Passage) -> Iterator[Pointer]:
        if self._numbers:
            yield from self._pointers(self._plausible(number_groups.in_brackets(note.text)), note)
        yield from self._keyed(note)

    def _plausible(self, groups: Iterable[Group]) -> list[Group]:
        return [own for own in groups if own.numbers and max(own.numbers) <= self._highest]

    def _n_named(self, groups: list[Group]) -> int:
        return len(self._numbers.intersection(n for group in groups for n in group.numbers))

    def _pointers(self, groups: list[Group], passage: Passage) -> Iterator[Pointer]:
        for start, end, numbers, locator in groups:
            for number in numbers:
                works = self._under(str(number), passage, start)
                letters = re.findall(rf"\b{number}([a-z])\b", passage.text[start:end])
                meant = [
                    own
                    for letter, own in zip(ascii_lowercase, works, strict=False)
                    if letter in letters
                ]
                for work in meant or works:
                    yield Pointer(start, end, work, locator)

    def _keyed(self, passage: Passage) -> Iterator[Pointer]:
        has_keys = len(self._by_label) > len(self._numbers)
        if not has_keys:
            return
        for found in _KEYS.finditer(passage.text):
            for key in re.split("[,;]", found["keys"].replace(" ", "")):
                if key in self._by_label or _KEY.fullmatch(key):
                    for work in self._under(key, passage, found.start()):
                        yield Pointer(*found.span(), work, locator_in(found))

    def _under(self, label: str, passage: Passage, at: int) -> list[Work | None]:
        """Lettered works share a number, and follow one another."""
        works = self._by_label.get(label)
        if not works:
            return [None]
        first = works.index(nearest(works, passage, at))
        while first and works[first - 1].number == works[first].number - 1:
            first -= 1
        return [own for n, own in enumerate(works[first:]) if own.number == works[first].number + n]
