"""Citations by the number or key that a list gives its entries: "[3-5]", "[Web22]", "wisdom¹²"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import NamedTuple

from ..passage import Passage
from .locators import CUE, PLACES, locator_in
from .pointer import Pointer, nearest
from .works import Work, Works

_NUMBERS = r"\d{1,4}[a-z]?(?: ?[,;–—−-]+ ?\d{1,4}[a-z]?)*"
_LOCATOR = rf"(?:(?:[,;]? {CUE}|: ?)(?P<locator>{PLACES}))?"
_IN_BRACKETS = re.compile(rf"\[(?P<numbers>{_NUMBERS}(?:\] ?[–—-] ?\[\d{{1,4}})?){_LOCATOR}\]")
_IN_PARENTHESES = re.compile(rf"\((?P<numbers>{_NUMBERS}){_LOCATOR}\)")
_KEYS = re.compile(rf"\[(?P<keys>[^\W\d][^\[\]]{{1,200}}?){_LOCATOR}\]")
_KEY = re.compile(r"[^\W\d]{1,6}\+?\d{2}[a-z]?")
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹]+(?:[,˒⁻–-] ?[⁰¹²³⁴-⁹]+)*")
_AS_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻", "0123456789,-")
_RANGE = re.compile(r"(\d+)(?:[a-z]?\]? ?[–—−-]+ ?\[?(\d+))?")
# A raised number after these is a power or an index.
_MEASURE = re.compile(r"(?:(?<![^\W\d_])(?:[^\W\d_]|[kcmµd]m|Chi|chi)|\b10|[–−-]|^)$")
_FORMULA = re.compile(r"(?i:\b(?:eqs?|equations?|gl|gleichung|formula|figs?|step|example))\.? ?$")
_NAME = re.compile(r"[A-ZÀ-Þ][\w.-]* (?:[a-z]{1,3} )?[A-ZÀ-Þ][\w'’-]+[*,]? ?$|\W\W $")
LONGEST_RANGE = 100
BEYOND = 20  # A number that is further above the list's last is no citation.


class _Group(NamedTuple):
    start: int
    end: int
    numbers: list[int]
    locator: str | None


class Labelled:
    def __init__(self, works: Works) -> None:
        self._by_label: dict[str, list[Work]] = defaultdict(list)
        for work in works.all:
            if work.reference.label:
                self._by_label[work.reference.label.replace(" ", "")].append(work)
        self._numbers = {int(label) for label in self._by_label if label.isdecimal()}
        self._highest = max(self._numbers, default=0)

    def in_prose(
        self, prose: Passage, raised: list[tuple[int, int]], n_calls: int
    ) -> Iterator[Pointer]:
        """A paper cites in one way, so the way that names most of the list's numbers is taken."""
        if self._numbers:
            ways = [
                list(self._enclosed(prose.text, own)) for own in (_IN_BRACKETS, _IN_PARENTHESES)
            ]
            ways.append(list(self._raised(prose, raised)))
            counts = [
                len({n for group in way for n in group.numbers} & self._numbers) for way in ways
            ]
            # Raised numbers call notes too, and numbers in parentheses count many things.
            counts[2] -= n_calls
            counts[1] *= 3 * counts[1] >= len(self._numbers)
            if max(counts) > 0 or ways[0]:
                yield from self._pointers(ways[counts.index(max(counts))], prose)
        yield from self._keyed(prose)

    def in_note(self, note: Passage) -> Iterator[Pointer]:
        if self._numbers:
            yield from self._pointers(self._enclosed(note.text, _IN_BRACKETS), note)
        yield from self._keyed(note)

    def _enclosed(self, text: str, pattern: re.Pattern[str]) -> Iterator[_Group]:
        for found in pattern.finditer(text):
            is_formula = pattern is _IN_PARENTHESES and _FORMULA.search(
                text, max(found.start() - 12, 0), found.start()
            )
            if not is_formula and (numbers := self._listed(found["numbers"])):
                yield _Group(*found.span(), numbers, locator_in(found))

    def _raised(self, prose: Passage, raised: list[tuple[int, int]]) -> Iterator[_Group]:
        """The first ones, after whole names, tie the paper's authors to their addresses."""
        text, places = prose.text, list[tuple[int, int]]()
        found = [prose.place(*own) for own in raised] + [
            own.span() for own in _SUPERSCRIPTS.finditer(text)
        ]
        for start, end in sorted(own for own in found if own[0] < own[1]):
            is_joined = (
                places
                and start - places[-1][1] <= 3
                and text[places[-1][1] : start].strip() in (",", "-", "–")
            )
            places.append((places.pop()[0] if is_joined else start, end))
        after_names = dropwhile(lambda own: _NAME.search(text, max(own[0] - 60, 0), own[0]), places)
        for start, end in after_names:
            is_measure = _MEASURE.search(text, max(start - 4, 0), start)
            if not is_measure and (numbers := self._listed(text[start:end].translate(_AS_PLAIN))):
                yield _Group(start, end, numbers, None)

    def _listed(self, printed: str) -> list[int]:
        """None if they are rather an interval or a measurement."""
        numbers: list[int] = []
        for first, last in _RANGE.findall(printed):
            low, high = int(first[:5]), int((last or first)[:5])
            if first[0] == "0" or not low <= high <= min(
                low + LONGEST_RANGE, self._highest + BEYOND
            ):
                return []
            numbers += range(low, high + 1)
        return numbers

    def _pointers(self, groups: Iterable[_Group], passage: Passage) -> Iterator[Pointer]:
        for start, end, numbers, locator in groups:
            for number in numbers:
                for work in self._under(str(number), passage, start):
                    yield Pointer(start, end, work, locator)

    def _keyed(self, passage: Passage) -> Iterator[Pointer]:
        if len(self._by_label) == len(self._numbers):
            return
        for found in _KEYS.finditer(passage.text):
            for key in re.split("[,;]", found["keys"].replace(" ", "")):
                if key in self._by_label or _KEY.fullmatch(key):
                    for work in self._under(key, passage, found.start()):
                        yield Pointer(
                            *found.span(),
                            work,
                            locator_in(found),
                        )

    def _under(self, label: str, passage: Passage, at: int) -> list[Work | None]:
        """Lettered works share a number, and follow one another."""
        works = self._by_label.get(label)
        if not works:
            return [None]
        first = works.index(nearest(works, passage, at))
        while first and works[first - 1].number == works[first].number - 1:
            first -= 1
        return [own for n, own in enumerate(works[first:]) if own.number == works[first].number + n]
