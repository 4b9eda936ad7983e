"""Find the values of a CSL record in a reference that prints it."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from spacy_authx.extraction.normalising.dates import month_of
from spacy_authx.records.labelled import Mark

Record = dict[str, Any]

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
ROLES = {
    "author": "AUTHOR", "editor": "EDITOR", "translator": "TRANSLATOR",
    "container-author": "CONTAINER_AUTHOR",
}  # fmt: skip
PHRASES = {
    "title": "TITLE", "container-title": "CONTAINER", "collection-title": "SERIES",
    "publisher": "PUBLISHER", "publisher-place": "PLACE", "genre": "GENRE", "DOI": "DOI",
    "URL": "URL", "ISBN": "ISBN", "PMID": "PMID",
}  # fmt: skip
_DATES = {"accessed": "ACCESSED", "original-date": "ORIGINAL_YEAR", "issued": "YEAR"}
_NUMBERS = {
    "edition": "EDITION", "volume": "VOLUME", "issue": "ISSUE",
    "collection-number": "SERIES_NUMBER", "locator": "LOCATOR",
}  # fmt: skip
_WITHIN_DATE = {"de", "del", "of", "d", "st", "nd", "rd", "th", "er", "年", "月"}
_DASH = re.compile(r" ?[-–—‑]+ ?")


def words_of(value: object) -> list[str]:
    return [word.casefold() for word in _TOKEN.findall(str(value))]


class Locator:
    """Each word is given to one value: to the longest that fits, where it is first printed."""

    def __init__(self, text: str, record: Record, dated: bool = False) -> None:
        """If the work is `dated`, its day and month are marked with its year."""
        self.text, self.marks = text, []
        self._tokens = list(_TOKEN.finditer(text))
        self._free: list[str | None] = [token[0].casefold() for token in self._tokens]
        for key in sorted(PHRASES.keys() & record, key=lambda key: (-len(record[key]), key)):
            self._phrase(record[key], PHRASES[key])
        for key, role in ROLES.items():
            for name in record.get(key, ()):
                self._name(name, role)
        if "page" in record:
            self._pages(record["page"])
        for key, label in _DATES.items():
            if key in record:
                self._date(record[key]["date-parts"][0], label, dated)
        for key, label in _NUMBERS.items():
            if key in record:
                self._phrase(record[key], label, with_ending=key == "edition")
        self.marks.sort(key=lambda mark: (mark.start, -mark.end))

    def left_over(self) -> list[str]:
        return [word for word in self._free if word]

    def _places(self, words: list[str]) -> Iterator[int]:
        for at, word in enumerate(self._free):
            if words and word == words[0] and self._free[at : at + len(words)] == words:
                yield at

    def _mark(self, first: int, stop: int, label: str) -> None:
        self.marks.append(Mark(self._tokens[first].start(), self._tokens[stop - 1].end(), label))
        self._free[first:stop] = [None] * (stop - first)

    def _word(self, at: int) -> str:
        return (self._free[at] or "") if 0 <= at < len(self._free) else ""

    def _gap_before(self, at: int) -> str:
        return self.text[self._tokens[at - 1].end() : self._tokens[at].start()]

    def _with_ending(self, stop: int) -> int:
        """Take in the letters of "2nd" and "2005a"."""
        is_glued = self._word(stop).isalpha() and not self._gap_before(stop)
        return stop + (is_glued and self._word(stop).isascii())

    def _phrase(self, value: str, label: str, with_ending: bool = False) -> None:
        words = words_of(value)
        if (first := next(self._places(words), None)) is not None:
            stop = first + len(words)
            self._mark(first, self._with_ending(stop) if with_ending else stop, label)

    def _pages(self, pages: str) -> None:
        """A style may print only the first, or shorten the last."""
        places = chain(self._places(words_of(pages)), self._places(words_of(pages)[:1]))
        if (first := next(places, None)) is not None:
            is_range = self._word(first + 1).isdigit() and _DASH.fullmatch(
                self._gap_before(first + 1)
            )
            self._mark(first, first + 1 + bool(is_range), "PAGES")

    def _date(self, parts: list[int], label: str, dated: bool) -> None:
        def belongs(word: str) -> bool:
            return int(word) in parts[1:] if word.isdigit() else [month_of(word)] == parts[1:2]

        def reach(at: int, step: int) -> int:
            for _ in parts[1:]:
                beyond = at + step * (1 + (self._word(at + step) in _WITHIN_DATE))
                at = beyond if belongs(self._word(beyond)) else at
            return at

        for n, year in enumerate(list(self._places([str(parts[0])]))):
            first, last = reach(year, -1), reach(year, 1)
            if first < last and (dated or label == "ACCESSED"):
                self._mark(first, last + 1, "DATE" if label == "YEAR" else label)
                return
            if n == 0:
                self._mark(year, self._with_ending(year + 1), label)

    def _name(self, name: Record, role: str) -> None:
        if "family" not in name:
            self._phrase(name["literal"], f"CORPORATE_{role}")
            return
        particle = words_of(re.match(r"(?:[a-z]+[ .'’]+)*", name["family"])[0])
        family, given = words_of(name["family"])[len(particle) :], words_of(name.get("given", ""))
        if (at := next(self._places(family), None)) is None:
            return
        has_particle = self._free[max(at - len(particle), 0) : at] == particle
        first = at - len(particle) if has_particle else at
        stop = at + len(family)
        parts = [(first, stop, "FAMILY")]
        before = (n for n in range(max(first - 5, 0), first) if self._given(n, given) == first)
        leading = next(before, None)
        if leading is not None and not set(self._gap_before(first)) & set(",;/"):
            parts.append((leading, first, "GIVEN"))
        elif (end := self._given(stop, given)) > stop:
            parts.append((stop, end, "GIVEN"))
            stop = end
        for words, part in ((particle, "FAMILY"), (words_of(name.get("suffix", "")), "SUFFIX")):
            if words and self._free[stop : stop + len(words)] == words:
                parts.append((stop, stop + len(words), part))
                stop += len(words)
        self._mark(min(parts)[0], stop, role)
        for part in parts:
            self._mark(*part)

    def _given(self, at: int, given: list[str]) -> int:
        """Where the given names that begin there stop. They may be initials, or run together."""
        while given and (word := self._word(at)):
            initials = "".join(name[0] for name in given)
            if word == given[0]:
                given = given[1:]
            elif self._tokens[at][0].isupper() and initials.startswith(word):
                given = given[len(word) :]
            else:
                break
            at += 1
        return at
