"""Citations by name and year in the running text: "Weber (1922a: 14)", "(Ost 1990; 1992)"."""

import re
from collections.abc import Iterator

from ...words.folding import words_of
from ..passage import Passage
from .cited_names import Prose, Word, has_others, with_particles
from .locators import CUE, PLACES, locator_in
from .pointer import Pointer, nearest
from .short_citations import SAME_PLACE
from .works import LATEST, Work, Works

_YEAR = r"(?:1[5-9]|20)\d\d"
_LOCATOR = rf"(?:(?:(?P<cue>: ?(?:{CUE})?|,? {CUE})|, (?!{_YEAR}))(?P<locator>{PLACES}))?"
_DATE = re.compile(
    rf"(?P<year>{_YEAR}|n\. ?d\.|o\. ?J\.|in press|forthcoming|im (?:Druck|Erscheinen))"
    r"(?P<letters>[a-z](?:(?:[,;/] ?| and | und )[a-z]\b(?![.'’]| \w))*)?(?!\w)"
    rf"(?:(?:/| ?\[|\] )(?P<other>{_YEAR})[a-z]?\]?)?{_LOCATOR}"
)
_IBIDEM = re.compile(rf"\((?:(?i:vgl\.|see|cf\.|siehe) )?(?P<text>{SAME_PLACE}{_LOCATOR})[);]")
_BEFORE_YEAR = re.compile(
    r"[ ,.]*(?:\((?:Hrsg|Hg|eds?)\.\),? ?)?(?P<bracket>[(\[]{1,2}(?:[a-z. ]{2,9},? )?)?$"
)
_BETWEEN_YEARS = re.compile(r"[,;] ?| and | und |, and ")
REACH = 160  # characters before a year, in which its names are sought


class AuthorYear:
    def __init__(self, passage: Passage, works: Works) -> None:
        self._passage, self._prose, self._works = passage, Prose(passage.text), works

    def pointers(self) -> Iterator[Pointer]:
        text, done, names = self._passage.text, 0, list[Word]()
        for date in _DATE.finditer(text):
            start, end = date.span()
            if text[start - 1 : start].isalnum():
                continue
            is_near = names and start - names[-1].end < REACH
            if not (is_near and _BETWEEN_YEARS.fullmatch(text, done, start)):
                names = self._names_before(date, max(done, start - REACH))
            done = end
            if not names:
                yield from self._with_distant_name(date)
                continue
            if text.startswith((")", "]"), end) and {"(", "["} & {*text[names[0].start : start]}:
                end += 1
            for letter in re.findall(r"\b[a-z]\b", date["letters"] or "") or [""]:
                work = self._work(names, date, letter)
                yield Pointer(names[0].start, end, work, locator_in(date))

    def _names_before(self, date: re.Match[str], earliest: int) -> list[Word]:
        """Empty, unless they make a citation with the year."""
        prose = self._prose
        link = _BEFORE_YEAR.search(prose.text, max(earliest, date.start() - 24), date.start())
        words = prose.name_like(earliest, link.start()) if link else []
        if not link or not words:
            return []
        is_enclosed = prose.is_enclosed(words[-1].start)
        is_bracketed = is_enclosed or bool(link["bracket"])
        is_marked = bool(has_others(words) or date["letters"] or date["cue"])
        listed = (
            at for at, own in enumerate(words) if own.is_telling and self._named(words[at:], date)
        )
        if (first := next(listed, None)) is not None:
            is_cited = is_bracketed or is_marked or prose.has_signal(words[first].start)
            # "(Lenz & Weber 1922)" is not "Weber 1922".
            if is_cited and not (is_enclosed and prose.is_later_name(words, first)):
                return with_particles(words, first)
        closes = prose.text.startswith((")", ";", ",", "]"), date.end())
        return prose.unknown_names(words, is_marked) if is_bracketed and closes else []

    def _named(self, names: list[Word], date: re.Match[str]) -> list[Work]:
        """The works of that year whose first name is the first of these, and that have the rest."""
        first, *later = [word.key for word in names if word.is_telling] or [""]
        years = [date["year"] if date["year"].isdecimal() else None, *filter(None, [date["other"]])]
        return [
            work
            for key in dict.fromkeys([first, first.removesuffix("s")])
            for year in years
            for work in self._works.by_first_and_year.get((key, year), [])[-LATEST:]
            if all(own in work.words or own.removesuffix("s") in work.words for own in later)
        ]

    def _work(self, names: list[Word], date: re.Match[str], letter: str) -> Work | None:
        keys = {word.key for word in names}

        def fit(work: Work) -> tuple[bool, ...]:
            families = {word for name in work.leading[:9] for word in words_of(name.family)[-1:]}
            return (
                work.year == date["year"],
                (work.letter or "") == letter,
                work.has_many_names if has_others(names) else families <= keys,
                {word.key for word in names if word.is_telling} <= work.names,
            )

        works = [own for own in self._named(names, date) if letter in ("", own.letter or letter)]
        best = max(map(fit, works), default=None)
        works = [work for work in works if fit(work) == best]
        # "Ost 1990" does not say whether it means 1990a or 1990b.
        is_clear = len({work.letter for work in works}) == 1
        return nearest(works, self._passage, date.start()) if is_clear else None

    def _with_distant_name(self, date: re.Match[str]) -> Iterator[Pointer]:
        """As in "Weber's late work (1922: 14)"."""
        (start, end), text = date.span(), self._passage.text
        if text[start - 1 : start] != "(" or text[end : end + 1] != ")":
            return
        for word in self._prose.words_backwards(start - REACH, start):
            if not word.printed[0].isupper():
                continue
            work = self._work([word], date, (date["letters"] or "")[:1])
            if work and work.leading and work.leading[0].family:
                yield Pointer(start - 1, end + 1, work, locator_in(date))
                return


def same_places(text: str) -> Iterator[Pointer]:
    """As in "(ebd.: 14)". They mean what the pointer before them does."""
    for found in _IBIDEM.finditer(text):
        yield Pointer(*found.span("text"), None, locator_in(found), is_same_place=True)
