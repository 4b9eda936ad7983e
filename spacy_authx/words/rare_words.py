"""Find earlier texts that are much like a new one, without comparing it to all of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

Item = TypeVar("Item")

_LATEST = 50  # of the items that have one word
_CANDIDATES = 5


class RareWordIndex(Generic[Item]):
    def __init__(self, n_rarest: int) -> None:
        self._n_rarest = n_rarest
        self._items: list[Item] = []
        self._with_word: dict[str, list[int]] = defaultdict(list)

    def add(self, words: Iterable[str], item: Item) -> None:
        for word in words:
            self._with_word[word].append(len(self._items))
        self._items.append(item)

    def candidates(self, words: Iterable[str]) -> list[Item]:
        """The few items that have most of the rarest of these words."""
        known = [self._with_word[word] for word in sorted(words) if word in self._with_word]
        rarest = sorted(known, key=len)[: self._n_rarest]
        votes = Counter(number for numbers in rarest for number in numbers[-_LATEST:])
        return [self._items[number] for number, _ in votes.most_common(_CANDIDATES)]
