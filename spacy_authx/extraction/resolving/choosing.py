"""Choose the work that a short citation in a note means."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from .short_citations import ShortCitation
from .works import LATEST, TELLING_TITLE, Work, Works

STEM = 5  # letters that an inflected or misread word keeps
# The share of a citation's other words that the work must have, with its name and without.
WITH_NAME, WITHOUT_NAME = 0.6, 0.8


@dataclass
class Fit:
    """How a short citation agrees with one work."""

    short: ShortCitation
    work: Work
    is_in_note: bool  # in the one that the citation points to
    has_its_author: bool  # through "ders."

    @cached_property
    def names(self) -> list[str]:
        """The citation's words that are names of the work. The others are the `rest`."""
        names = self.work.names | self.work.first if self.work.leading else set()
        return [
            word for word in self.short.words if word in names or word.removesuffix("s") in names
        ]

    @cached_property
    def rest(self) -> list[str]:
        return [word for word in self.short.words if word not in self.names]

    @cached_property
    def in_title(self) -> int:
        return _count_among(self.rest, set(self.work.title))

    @cached_property
    def in_text(self) -> int:
        return _count_among(self.rest, self.work.words)

    @property
    def has_its_first_name(self) -> bool:
        return self.has_its_author or not self.work.first.isdisjoint(self.names[:1])

    @property
    def has_its_year(self) -> bool:
        return any(
            year in self.work.years
            and (year != self.work.year or letter in ("", self.work.letter or letter))
            for year, letter in self.short.years
        )

    @property
    def _has_other_number(self) -> bool:
        """As "Act 242" has beside "Act 279"."""
        numbers = self.short.numbers - {year for year, _ in self.short.years}
        is_numbered = any(word.isdecimal() for word in self.work.title[:5]) or not self.names
        return is_numbered and bool(numbers) and numbers.isdisjoint(self.work.words)

    @property
    def holds(self) -> bool:
        """Whether the citation can mean the work at all."""
        rest, is_named = self.rest, bool(self.names) or self.has_its_author
        if self.short.years and not self.has_its_year and (self.work.years and self.in_title < 2):
            return False
        quoted = self.short.quoted
        if len(quoted) >= TELLING_TITLE and self.work.words.issuperset(quoted):
            return True
        if self.in_title and self._has_other_number:
            return False
        n_known = self.in_text
        if self.is_in_note:
            return is_named or 2 * n_known >= len(rest)
        if is_named:
            is_lead = (
                self.has_its_author or not self.work.first.isdisjoint(self.names) or self.in_title
            )
            return n_known >= WITH_NAME * len(rest) and bool(is_lead or not rest)
        begins_alike = bool(rest) and rest[0] in (*self.work.title[:1], *self.work.first)
        is_telling = self.in_title >= 2 or begins_alike or (self.short.years and n_known)
        return bool(is_telling) and n_known >= WITHOUT_NAME * len(rest)

    @property
    def score(self) -> float:
        """Ranks the works for which the fit `holds`."""
        short, work, rest = self.short, self.work, self.rest
        names_fit = (
            work.has_many_names if short.has_others else len(work.leading) == len(self.names)
        )
        initial = (work.leading[0].given or "")[:1] if work.leading else ""
        titled = [word for word in rest if word in work.title]
        return (
            3 * self.is_in_note
            + 2 * self.has_its_first_name
            + 0.5 * len(self.names)
            + 0.5 * names_fit
            + (3 * self.in_title + self.in_text) / max(len(rest), 1)
            + bool(titled and titled == work.title[: len(titled)])
            + 0.5 * (bool(titled) and titled == work.title)
            + (len(work.title) > 1 and " ".join(work.title[:TELLING_TITLE]) in " ".join(rest))
            + 2 * any(year == work.year for year, _ in short.years)
            + 0.5 * len(short.numbers & work.words)
            + 2 * bool(short.volume and short.volume == work.reference.volume)
            + bool(short.initial and short.initial == initial)
            + (short.has_section and "§" in work.reference.text)
        )


# How well a work fits, or None if the citation does not mean it.
Judge = Callable[[Fit], float | None]


def _by_rules(fit: Fit) -> float | None:
    return fit.score if fit.holds else None


def _count_among(words: list[str], known: set[str]) -> int:
    """A word may be abbreviated, or have another ending."""
    return sum(
        word in known or (len(word) > 3 and any(own.startswith(word[:STEM]) for own in known))
        for word in words
    )


def candidates_for(short: ShortCitation, works: Works, authors: set[str]) -> list[Work]:
    """`authors` are the names that its "ders." stands for."""
    words = {*short.words, *(word.removesuffix("s") for word in short.words), *authors}
    candidates = list(works.with_words(short.words))
    for word in sorted(words):
        candidates += works.by_name.get(word, [])[-LATEST:]
        for year, _ in short.years:
            candidates += works.by_first_and_year.get((word, year), [])[-LATEST:]
    return candidates


def meant_by(
    short: ShortCitation,
    works: Works,
    previous: Work | None,
    in_note: list[Work],
    last_cited: Mapping[int, int],
    judge: Judge | None,
) -> Work | None:
    """Of works that fit equally, it is the one that was cited last."""
    if short.is_same_place:
        return previous
    authors = previous.first if previous and short.has_same_author else set()
    in_note = in_note[:LATEST]
    fits = (
        Fit(short, work, work in in_note, bool(authors & work.first))
        for work in dict.fromkeys([*in_note, *candidates_for(short, works, authors)])
    )
    scores = {fit.work: score for fit in fits if (score := (judge or _by_rules)(fit)) is not None}
    return max(
        scores,
        key=lambda work: (scores[work], last_cited.get(work.number, -1), -work.number),
        default=None,
    )
