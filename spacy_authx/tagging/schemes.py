"""Label schemes, as data. A label is a set of facts, and all else follows from those."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property

import numpy as np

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
    # Another scheme that GE constraints are stated in, if this one says more than a match does.
    coarser: str | None = None

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def facts(self) -> np.ndarray:
        return np.array([f.completed(label.facts) for label in self.labels])

    @cached_property
    def knows_roles(self) -> bool:
        return not (self.facts & f.PERSON == f.PERSON).any()

    @cached_property
    def joins(self) -> np.ndarray:
        """bool [labels, labels]: whether the second carries on the name or field of the first."""
        first, second = self.facts[:, None], self.facts
        return (
            (first & second & f.ANY_KIND > 0) & (first & f.GOES_ON > 0) & (second & f.CONTINUES > 0)
        )

    @cached_property
    def legal(self) -> np.ndarray:
        """bool [labels + 1, labels + 1]. The last row is the start, the last column the end."""
        facts = np.append(self.facts, f.completed(0) & ~f.ANY_KIND)
        first, second = facts[:, None], facts
        opening = np.where(first & second & f.ANY_KIND, f.ADJOINING, f.APART)
        legal = (first & f.ENDS > 0) & (second & opening > 0)
        legal[:-1, :-1] |= self.joins
        names = [label.name for label in self.labels] + ["^"]
        for column, label in enumerate(self.labels):
            patterns = label.after.split()
            legal[:, column] &= [any(fnmatchcase(name, p) for p in patterns) for name in names]
        return legal

    @property
    def constrained(self) -> "Scheme":
        return SCHEMES[self.coarser] if self.coarser else self

    def allowed(self, facts: np.ndarray) -> np.ndarray:
        """bool [facts, labels]: the labels that agree with each set of facts."""
        if not self.knows_roles:
            # A corpus that marks only authors has to teach this scheme what is no person.
            unmarked = facts & (f.OTHER | f.KIND["AUTHOR"]) == f.OTHER
            facts = np.where(unmarked, facts & ~f.PERSON, facts)
        return f.agree(facts, self.facts)

    def classify(self, facts: np.ndarray) -> np.ndarray:
        """The first label that agrees with each set of facts."""
        return self.allowed(facts).argmax(axis=1)


_NO_PERSON = Label("O", f.ANY_KIND & ~f.PERSON)


def _names_only(**prefixes: int) -> Scheme:
    """A prefix places a token in a whole person: "Mia Wagner" is B-FN I-LN."""
    parts = {"FN": f.GIVEN, "LN": f.FAMILY | f.SUFFIX}
    labels = (
        Label(f"{prefix}-{name}", f.PERSON | place | part)
        for prefix, place in prefixes.items()
        for name, part in parts.items()
    )
    return Scheme((*labels, _NO_PERSON))


def _person(role: str, kind: int) -> list[Label]:
    """A person's labels run "Family, Given particle" or "Given Family", with a suffix anywhere."""
    later = [
        ("family", f.FAMILY, "B-family family"),
        ("then-given", f.GIVEN, "B-family family suffix"),
        ("more-given", f.GIVEN, "then-given more-given"),
        ("particle", f.FAMILY, "then-given more-given particle"),
        ("given", f.GIVEN, "B-given given"),
        ("then-family", f.FAMILY, "B-given given"),
        ("more-family", f.FAMILY, "then-family more-family"),
        ("suffix", f.SUFFIX, "*family *-given particle"),
    ]
    return [
        Label(f"{role}/B-family", kind | f.BEGINS | f.FAMILY),
        Label(f"{role}/B-given", kind | f.BEGINS | f.GIVEN),
        *(
            Label(
                f"{role}/{name}",
                kind | f.CONTINUES | part,
                f"{role}/" + after.replace(" ", f" {role}/"),
            )
            for name, part, after in later
        ),
    ]


def _persons() -> Scheme:
    """Nothing but labels can teach a suffix, a body, or a name of one part."""
    unfinished = ("/B-family", "/family", "/B-given", "/given")
    labels = (
        replace(label, facts=label.facts | f.GOES_ON * label.name.endswith(unfinished))
        for label in _person("PERSON", f.PERSON)
        if not label.facts & f.SUFFIX
    )
    return Scheme((*labels, _NO_PERSON), coarser="BIO")


def _role(role: str) -> list[Label]:
    body = f.KIND[f"CORPORATE_{role}"]
    return [
        *_person(role, f.KIND[role]),
        Label(f"{role}/B-body", body | f.BEGINS),
        Label(f"{role}/body", body | f.CONTINUES),
        Label(f"{role}/repeated", f.KIND[f"REPEATED_{role}"]),
    ]


def _full() -> Scheme:
    long_fields = ("TITLE", "CONTAINER", "PUBLISHER", "PLACE")
    short_fields = ("VOLUME", "ISSUE", "PAGES", "DOI", "URL")
    imprint = "*PUBLISHER *PLACE YEAR " + " ".join(short_fields)
    memories = {
        "start": "^", "author": "AUTHOR/*", "editor": "EDITOR/*", "year": "EARLY-YEAR",
        "title": "*TITLE", "container": "*CONTAINER", "rest": imprint,
    }  # fmt: skip
    year = f.KIND["YEAR"]
    return Scheme(
        (
            *_role("AUTHOR"),
            *_role("EDITOR"),
            Label(
                "EARLY-YEAR",
                year,
                "^ AUTHOR/* EDITOR/* EARLY-YEAR O/start O/author O/editor O/year",
            ),
            Label("YEAR", year, f"*TITLE *CONTAINER {imprint} O/title O/container O/rest"),
            *(Label(f"B-{name}", f.KIND[name] | f.BEGINS) for name in long_fields),
            *(Label(name, f.KIND[name] | f.CONTINUES) for name in long_fields),
            *(Label(name, f.KIND[name]) for name in short_fields),
            *(Label(f"O/{name}", f.OTHER, f"O/{name} {after}") for name, after in memories.items()),
        ),
        coarser="BIO",
    )


_BIO = _names_only(B=f.BEGINS, I=f.CONTINUES)
_INNER, _LAST = f.CONTINUES | f.GOES_ON, f.CONTINUES | f.ENDS

# Stored models number their labels in this order.
SCHEMES = {
    "full": _full(),
    "persons": _persons(),
    "any-persons": Scheme((*_person("PERSON", f.PERSON), _NO_PERSON), coarser="BIO"),
    "BIO": _BIO,
    "IOB2": _BIO,
    "IOB1": _names_only(B=f.ADJOINING, I=f.APART | f.CONTINUES),
    "BIEO": _names_only(B=f.BEGINS, I=_INNER, E=_LAST),
    "BIE": _names_only(B=f.BEGINS | f.GOES_ON, I=_INNER, E=_LAST, BE=f.BEGINS | f.ENDS),
    "A-O": Scheme((Label("A", f.PERSON), _NO_PERSON)),
}
