"""Compare tagged references with gold ones, label by label."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..extraction.parsing import parse
from ..extraction.segmenting.gathering import one_for_each_text
from ..extraction.tagging.tagger import Tagger
from ..records.labelled import LabelledText, Mark
from ..records.labels import ALL_LABELS, NAME_LABELS


class Mistake(NamedTuple):
    text: str
    missed: list[Mark]
    spurious: list[Mark]


@dataclass
class Counts:
    right: int = 0
    found: int = 0
    gold: int = 0

    def figures(self) -> dict[str, float]:
        return {
            "p": self.right / max(self.found, 1),
            "r": self.right / max(self.gold, 1),
            "f": 2 * self.right / max(self.found + self.gold, 1),
        }


@dataclass
class Scores:
    """A span is right if it has a gold span's label and words, whatever its punctuation."""

    by_label: dict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    mistakes: list[Mistake] = field(default_factory=list)

    def add(self, gold: LabelledText, spans: Iterable[tuple[int, int, str]]) -> None:
        judged = ((mark, [_public(label) for label in mark.labels]) for mark in gold.marks)
        wanted = {_trimmed(gold.text, m): labels for m, labels in judged if labels[0] in ALL_LABELS}
        unsure = [mark for mark in gold.marks if {"UNKNOWN", "OTHER"} & set(mark.labels[-1:])]
        missed, spurious = [], []
        for found in map(Mark._make, spans):
            labels = wanted.get(_trimmed(gold.text, found), [])
            if found.label in labels:
                del wanted[_trimmed(gold.text, found)]
                counts = self.by_label[found.label]
                counts.right, counts.gold = counts.right + 1, counts.gold + 1
            elif found.label in gold.complete and not any(_may_hold(m, found) for m in unsure):
                spurious.append(found)
            else:
                continue
            self.by_label[found.label].found += 1
        for (start, end), labels in wanted.items():
            if "OTHER" not in labels:
                self.by_label[labels[0]].gold += 1
                missed.append(Mark(start, end, labels[0]))
        if missed or spurious:
            self.mistakes.append(Mistake(gold.text, missed, spurious))

    def names(self) -> Counts:
        """The sum over the labels of names."""
        rows = [counts for label, counts in self.by_label.items() if label in NAME_LABELS]
        return Counts(*(sum(getattr(r, n) for r in rows) for n in ("right", "found", "gold")))


def score_tagger(tagger: Tagger, texts: Sequence[LabelledText]) -> Scores:
    """Each text is read as `parse` reads it: repaired, and without a list's number or bullet."""
    scores, at = Scores(), 0
    passages = one_for_each_text([text.text for text in texts])
    references = parse(tagger, [passage.text for passage in passages])
    for gold, passage, reference in zip(texts, passages, references, strict=True):
        placed = [(*passage.locate(start, end), label) for start, end, label in reference.spans]
        found = [(start - at, end - at, label) for start, end, label in placed]
        if passage.label:
            start = gold.text.index(passage.label)
            found.append((start, start + len(passage.label), "LABEL"))
        scores.add(gold if tagger.scheme.knows_roles else persons_only(gold), found)
        at += len(gold.text) + 1
    return scores


def persons_only(gold: LabelledText) -> LabelledText:
    """A model that knows no roles is not judged on editors, or on fields."""
    marks = [
        m if m.labels[0] == "AUTHOR" else m._replace(label="UNKNOWN")
        for m in gold.marks
        if m.labels[0] in ("AUTHOR", "EDITOR", "UNKNOWN")
    ]
    return replace(gold, marks=tuple(marks))


def _public(label: str) -> str:
    return "CORPORATE" if label.startswith("CORPORATE") else label


def _may_hold(mark: Mark, found: Mark) -> bool:
    """Whether a vague gold mark leaves the found span unjudged."""
    fits = mark.label == "UNKNOWN" or found.label in mark.labels
    return fits and mark.start < found.end and found.start < mark.end


def _trimmed(text: str, mark: Mark) -> tuple[int, int]:
    start, end = mark.start, mark.end
    while start < end and not text[start].isalnum():
        start += 1
    while start < end and not text[end - 1].isalnum():
        end -= 1
    return start, end
