"""The ways that lists of names are printed."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scripts.invent.works import Person
from scripts.marked import joined, marked
from spacy_authx.records.labelled import LabelledText

_DEGREES = (
    "Dr. ",
    "Prof. ",
    "Prof. Dr. ",
    "Dr. phil. ",
    "Dipl.-Ing. ",
    "Dipl.-Psych. ",
    "Sir ",
    "Ms. ",
)
_DIGRAPH = re.compile(r"Chr|Ch|Th|Ph|St|.")


@dataclass(frozen=True)
class NameStyle:
    """A form is written as the name Anna Berta Wolf would be."""

    first: str
    later: str
    between: str
    before_last: str
    capitals: bool = False

    @classmethod
    def choose(cls, forms: str, separators: str, chance: random.Random) -> "NameStyle":
        """Choices are divided by bars. A ">" leads on to the later names, or the last separator."""
        first, _, later = chance.choice(forms.split("|")).partition(">")
        between, _, last = chance.choice(separators.split("|")).partition(">")
        if first == "Wolf":  # With commas, these would look like any title of one word.
            between, last = between.replace(",", ";"), last.replace(",", ";")
        capitals = "WOLF" in first or chance.random() < 0.08
        if capitals and "." in first and chance.random() < 0.5:
            last = last.upper()  # Small capitals are read as capitals.
        return cls(first, later or first, between, last or between, capitals)

    def direct(self) -> "NameStyle":
        """As many styles print editors: with the given names first."""
        form = self.first
        if "Anna" in form:
            form = "Anna Wolf"
        elif "." in form:
            form = "A. B. Wolf"
        return replace(self, first=form, later=form)

    def print(
        self, names: Sequence[Person | str], role: str, language: str, chance: random.Random
    ) -> LabelledText:
        pieces: list[str | LabelledText] = []
        shown = (
            names[: chance.choice([1, 1, 2, 3])] if chance.random() < 0.2 and names[2:] else names
        )
        for number, name in enumerate(shown):
            if number:
                last = ", . . . " if number > 5 and "&" in self.before_last else self.before_last
                pieces.append(last if number == len(names) - 1 else self.between)
            if isinstance(name, str):
                pieces.append(marked(name, f"CORPORATE_{role}"))
                continue
            form = self.later if number else self.first
            titled = form.endswith(" Wolf") and chance.random() < 0.025
            degree = chance.choice(_DEGREES)
            if titled:
                pieces.append(degree)
            pieces.append(marked(self.person(name, form, chance), role))
            if form.endswith(" Wolf") and chance.random() < 0.006:
                pieces.append(", PhD")
        if len(shown) < len(names):
            others = [" et al.", ", et al.", " et al"]
            if language == "de":
                others += [" u.a.", " u. a."] * 2
            pieces.append(chance.choice(others))
        return joined(pieces)

    def person(self, person: Person, form: str, chance: random.Random) -> LabelledText:
        given = marked(_given_names(person.given, form, chance), "GIVEN")
        family = person.family.upper() if self.capitals else person.family
        whole = marked(f"{person.particle} {family}".strip(), "FAMILY")
        if form == "Wolf":
            return whole
        bare = form in ("Wolf AB", "Wolf, AB")
        comma = chance.choice([", ", ", ", " "]) if not bare else " "
        suffix: list[str | LabelledText] = []
        if person.suffix:
            suffix = [comma, marked(person.suffix.rstrip(".") if bare else person.suffix, "SUFFIX")]
        if form.endswith("Wolf"):
            return joined([given, " ", whole, *suffix])
        gap = ", " if "," in form else " "
        if person.particle.islower() and not bare and chance.random() < 0.5:
            particle = marked(person.particle, "FAMILY")
            return joined([marked(family, "FAMILY"), gap, given, " ", particle, *suffix])
        if suffix and chance.random() < 0.3:
            return joined([whole, " ", suffix[1], gap, given])
        return joined([whole, gap, given, *suffix])


def _given_names(given: str, form: str, chance: random.Random) -> str:
    if "Anna" in form:
        return given.rstrip(".") if chance.random() < 0.25 and given[-3:-2] == " " else given
    words = [re.findall(r"[^\W\d_]+", word) for word in given.split() if not word.islower()]
    if "." not in form:
        return "".join(part[0] for word in words for part in word).upper() or given[0]
    pattern = _DIGRAPH if chance.random() < 0.3 else re.compile(".")
    initials = ["-".join(pattern.findall(part)[0] + "." for part in word) for word in words if word]
    return (" " if "A. B." in form else "").join(initials) or given
