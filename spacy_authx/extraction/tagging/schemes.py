"""A scheme of labels. A label is a set of facts, and all else follows from those."""

import json
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import numpy as np

from ...plumbing.packaged import WEIGHTS_OF_FORMAT_1
from ...records.labels import ALL_LABELS, NAME_LABELS
from . import facts as f


@dataclass(frozen=True)
class Label:
    name: str
    facts: int
    # Patterns for the only labels that may come before it, with ^ for the start. They let a label
    # remember something, such as the field that an O follows.
    after: str = "*"


@dataclass(frozen=True)
class Scheme:
    labels: tuple[Label, ...]
    # The scheme that GE constraints are stated in, if this one says more than a match does.
    coarser: "Scheme | None" = None

    def to_stored(self) -> dict[str, Any]:
        """What each label means. Which may follow which is stored with the weights."""
        labels = [[label.name, f.names_of(label.facts)] for label in self.labels]
        return {"labels": labels, "coarser": self.coarser.to_stored() if self.coarser else None}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Scheme":
        labels = tuple(Label(name, f.from_names(facts)) for name, facts in stored["labels"])
        return cls(labels, cls.from_stored(stored["coarser"]) if stored["coarser"] else None)

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def facts(self) -> np.ndarray:
        return np.array([f.completed(label.facts) for label in self.labels])

    @cached_property
    def knows_roles(self) -> bool:
        both = f.from_names(["AUTHOR", "EDITOR"])
        return not (self.facts & both == both).any()

    @cached_property
    def categories(self) -> int:
        return int(np.bitwise_or.reduce(self.facts)) & f.ANY_CATEGORY

    @cached_property
    def first_categories(self) -> np.ndarray:
        """One for each label. So a person of unknown role is an author, and an O is OTHER."""
        firsts = (f.names_of(facts & f.ANY_CATEGORY)[0] for facts in self.facts.tolist())
        return np.array([f.CATEGORY[name] for name in firsts])

    @cached_property
    def span_labels(self) -> frozenset[str]:
        """The labels of the spans that a model with this scheme finds."""
        if not self.knows_roles:
            return frozenset(["AUTHOR"])
        return ALL_LABELS.intersection([*NAME_LABELS, *f.names_of(self.categories)])

    @cached_property
    def joins(self) -> np.ndarray:
        """bool [labels, labels]: whether the second carries on the name or field of the first."""
        first, second = self.facts[:, None], self.facts
        return (
            (first & second & f.ANY_CATEGORY > 0)
            & (first & f.GOES_ON > 0)
            & (second & f.CONTINUES > 0)
        )

    @cached_property
    def legal(self) -> np.ndarray:
        """bool [labels + 1, labels + 1]. The last row is the start, the last column the end."""
        facts = np.append(self.facts, f.completed(0) & ~f.ANY_CATEGORY)
        first, second = facts[:, None], facts
        opening = np.where(first & second & f.ANY_CATEGORY, f.ADJOINING, f.APART)
        legal = (first & f.ENDS > 0) & (second & opening > 0)
        legal[:-1, :-1] |= self.joins
        names = [label.name for label in self.labels] + ["^"]
        for column, label in enumerate(self.labels):
            patterns = label.after.split()
            legal[:, column] &= [any(fnmatchcase(name, p) for p in patterns) for name in names]
        return legal

    @property
    def constrained(self) -> "Scheme":
        """The scheme that GE constraints are stated in."""
        return self.coarser or self

    def only(self, categories: int) -> "Scheme":
        """Without the labels of other categories."""
        return replace(self, labels=tuple(own for own in self.labels if own.facts & categories))

    def allowed(self, facts: np.ndarray) -> np.ndarray:
        """bool [facts, labels]: the labels that agree with each set of facts."""
        # To a model that is older than a field, that field's words are other words.
        facts = np.where(facts & f.ANY_CATEGORY & ~self.categories, facts | f.OTHER, facts)
        if not self.knows_roles:
            # A corpus that marks only authors has to teach this scheme what is no person.
            unmarked = facts & (f.OTHER | f.CATEGORY["AUTHOR"]) == f.OTHER
            facts = np.where(unmarked, facts & ~f.PERSON, facts)
        return f.agree(facts, self.facts)

    def classify(self, facts: np.ndarray) -> np.ndarray:
        """The first label that agrees with each set of facts."""
        return self.allowed(facts).argmax(axis=1)


def scheme_of_format_1(name: str) -> Scheme:
    """Those models stored only their scheme's name. The file says what each name meant."""
    stored = json.loads((WEIGHTS_OF_FORMAT_1 / "schemes.json").read_bytes())
    return Scheme.from_stored(stored[name])
