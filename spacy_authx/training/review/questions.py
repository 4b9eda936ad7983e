"""Which text `review` asks about next, and which stand beside it once some are split or joined."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..corpora.tasks import Task
from .doubts import Doubt

# How far back a run of "ders." is followed.
_N_EARLIER = 30


class Question(NamedTuple):
    text: str
    margin: float | None  # None for what a split or a join has made
    earlier: list[str]  # the last texts before it in its list
    following: str | None


class Questions:
    """All follows from the answers, so an undo or a second run needs nothing else."""

    def __init__(self, lists: Iterable[Sequence[str]], doubts: Iterator[Doubt]) -> None:
        self._doubts, self._margins = doubts, dict[str, float]()
        self._before, self._after = dict[str, str](), dict[str, str]()
        for texts in lists:
            for first, second in pairwise(["", *texts, ""]):
                self._before.setdefault(second, first)
                self._after.setdefault(first, second)

    def after(self, answers: Iterable[Task]) -> Question | None:
        """First the texts that splits and joins have made, and then the most doubtful."""
        before, after = ChainMap({}, self._before), ChainMap({}, self._after)
        answered, made = set(), list[str]()
        for task in answers:
            text = task.labelled.text
            answered.add(text)
            made = [*task.instead, *(own for own in made if own not in (text, *task.instead))]
            if task.instead:
                # Both texts of a join name its result, which must not follow itself.
                middle = [own for own in task.instead if own != before.get(text)]
                for first, second in pairwise([before.get(text, ""), *middle, after.get(text, "")]):
                    before[second], after[first] = first, second
        if not (text := next(iter(made), None) or self._doubtful(answered)):
            return None
        earlier = [text]
        while len(earlier) <= _N_EARLIER and before.get(earlier[0]):
            earlier.insert(0, before[earlier[0]])
        return Question(text, self._margins.get(text), earlier[:-1], after.get(text) or None)

    def _doubtful(self, answered: set[str]) -> str:
        if text := next((own for own in self._margins if own not in answered), None):
            return text
        for doubt in self._doubts:
            self._margins[doubt.text] = doubt.margin
            if doubt.text not in answered:
                return doubt.text
        return ""
