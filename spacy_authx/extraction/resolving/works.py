"""The works of one paper, by the words through which a citation can name them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from ...records.reference import Name, Reference
from ...words.folding import YEAR, telling_words, words_of
from ...words.rare_words import RareWordIndex
from ..passage import Passage

# In a case, a law or a file, a bare number may be what tells it from the next.
PINPOINT = re.compile(
    r"[,;]? (?:\(\d{1,4}(?: ?ff?\.)?\)"
    r"|(?:Rn|Rz|Rdnr|Tz|paras?|par|at|Art|Bl|fol)\b\.? ?\d).{0,20}$",
    re.IGNORECASE,
)
LATEST = 50  # works of one name, or of one name and year, that a citation is compared with
TELLING_TITLE = 3  # words, of a title that names a work by itself


class Work:
    def __init__(self, reference: Reference, number: int, passage: Passage) -> None:
        """`number` is its place among the references."""
        self.reference, self.number, self.passage = reference, number, passage
        self.leading = reference.authors or reference.editors
        self.has_many_names = len(self.leading) > 2 or reference.is_cut_short(self.leading)
        self.title = telling_words(reference.title)
        self.words = {*words_of(reference.text), *words_of(reference.label)}
        self.names = {word for name in reference.all_names() for word in _name_words(name)}
        # What a citation begins with: the first name or, in its absence, the text's first word.
        first = _name_words(self.leading[0]) if self.leading else []
        self.first = set(first or telling_words(reference.text[:40])[:1])
        self.first.update(word for word in words_of(reference.label) if word.isalpha())
        self.words |= self.names
        dated = YEAR.findall(reference.text)
        self.years = {year for year, _ in dated}
        self.year = reference.year or next((year for year, _ in dated), None)
        self.letter = next((letter for year, letter in dated if year == self.year and letter), None)
        # A body's report may be cited by the year in its title, and a reprint by its first.
        has_person = any(name.family for name in self.leading)
        printed = set() if has_person else self.years - {(reference.accessed or "")[:4]}
        self.cited_years = {self.year, *printed, *words_of(reference.original_year)[:1]}

    @cached_property
    def without_pinpoint(self) -> list[str]:
        """Its words in order, without the place that is cited in it."""
        own = self.reference
        text = own.title if own.type == "case" and own.title else own.text
        return words_of(PINPOINT.sub("", text))


def _name_words(name: Name) -> list[str]:
    """A body is also known by its initials."""
    words = telling_words(name.family or name.literal) or words_of(name.family)
    initials = "".join(word[0] for word in words) if name.literal and len(words) > 1 else ""
    return [*words, initials] if len(initials) > 1 else words


class Works:
    def __init__(self) -> None:
        self.all: list[Work] = []
        self.by_name: dict[str, list[Work]] = defaultdict(list)
        self.by_first_and_year: dict[tuple[str, str | None], list[Work]] = defaultdict(list)
        self._by_words = RareWordIndex[Work](n_rarest=4)

    @classmethod
    def of(cls, references: Iterable[Reference]) -> "Works":
        """Of records without their document."""
        works = cls()
        for number, reference in enumerate(references):
            works.add(Work(reference, number, Passage.alone(reference.text)))
        return works

    def add(self, work: Work) -> None:
        self.all.append(work)
        self._by_words.add(work.words, work)
        for word in work.names | work.first:
            self.by_name[word].append(work)
        for word in work.first:
            for year in work.cited_years:
                self.by_first_and_year[word, year].append(work)

    def with_words(self, words: Iterable[str]) -> list[Work]:
        return self._by_words.candidates(words)
