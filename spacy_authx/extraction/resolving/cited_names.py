"""The names that may stand before a year in the running text, judged without the list."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...words.folding import MINOR_WORDS, folded

_WORD = re.compile(r"[^\W\d_ʼ]+")
_WITHIN_NAMES = re.compile(r"[ ,;&/.'’ʼ\-‐]*")
_JOINTS = frozenset(["and", "und", "e", "y", "et"])
_PARTICLES = frozenset(["van", "von", "der", "de", "do", "da", "le", "la", "del", "di"])
_OTHERS = (["et", "al"], ["u", "a"], ["and", "colleagues"])
_WITHIN_BODY = re.compile(r" (?:(?:für|der|of|for|de) )?")
_SIGNAL = re.compile(r"\b(?:vgl|siehe|see|cf|cfr|voir|nach|in|also|auch|e\.g|z\. ?B)\W{1,3}$", re.I)
_AFTER_ARTICLE = re.compile(
    r" (?i:der|die|das|des|dem|den|im|am|zur|zum|vom|beim|eine?[mnrs]?|the|in|a)"
    r"(?: [a-zäöü]+e[nmrs]?)? ([A-ZÄÖÜ]\w+)"
)
# They stand before a year as a name does.
_DATING = """january february march april may june july august september october november december
    jan feb apr aug sept sep oct nov dec januar februar märz mai juni juli oktober dezember okt dez
    janvier février mars avril juin juillet spring summer autumn fall winter frühjahr sommer herbst
    stand jahr jahre jahren year anfang beginn ende mitte seit bis ab since until from table tabelle
    figure fig abb abbildung quelle source sources see vgl siehe cf also act version n nr nrn anno
    um vor nach between before after by at as while when however thus so wie auch laut bei"""
_NO_NAMES = frozenset(map(folded, _DATING.split()))
LONGEST_BRACKET = 600  # characters


class Word(NamedTuple):
    start: int
    end: int
    printed: str
    key: str

    @property
    def is_telling(self) -> bool:
        return len(self.key) > 1 and self.key not in MINOR_WORDS


def has_others(names: list[Word]) -> bool:
    return [word.printed for word in names[-2:]] in _OTHERS


def with_particles(words: list[Word], first: int) -> list[Word]:
    while first and words[first - 1].key in _PARTICLES:
        first -= 1
    # In German, "von" and "der" are mostly no part of the name after them.
    while words[first].key in ("von", "der") and first + 1 < len(words):
        first += 1
    return words[first:]


class Prose:
    def __init__(self, text: str) -> None:
        self.text = text

    def words_backwards(self, start: int, end: int) -> Iterator[Word]:
        for found in _WORD.finditer(self.text[max(start, 0) : end][::-1]):
            printed = found[0][::-1]
            yield Word(end - found.end(), end - found.start(), printed, folded(printed))

    def name_like(self, start: int, end: int) -> list[Word]:
        """The last words before `end`, as far back as they are capitalised or join such words."""
        words: list[Word] = []
        for word in self.words_backwards(start, end):
            gap = self.text[word.end : end]
            ends_sentence = gap.startswith(". ") and len(word.printed) > 2
            is_common = word.printed.islower() and word.key not in MINOR_WORDS
            if ends_sentence or is_common or not _WITHIN_NAMES.fullmatch(gap):
                break
            words.append(word)
            end = word.start
        return words[::-1]

    def is_enclosed(self, at: int) -> bool:
        text, start = self.text, max(at - LONGEST_BRACKET, 0)
        return any(text.rfind(a, start, at) > text.rfind(b, start, at) for a, b in ("()", "[]"))

    def has_signal(self, at: int) -> bool:
        return bool(_SIGNAL.search(self.text, max(at - 14, 0), at))

    def is_later_name(self, words: list[Word], at: int) -> bool:
        """Whether "and", "&", a slash or a hyphen ties this word to a name before it."""
        if at > 1 and words[at - 1].key in _JOINTS:
            return not words[at - 2].printed.islower() and words[at - 2].key not in _NO_NAMES
        gap = self.text[words[at - 1].end : words[at].start] if at else ""
        return "&" in gap or "/" in gap or gap in ("-", "‐")

    def unknown_names(self, words: list[Word], is_marked: bool) -> list[Word]:
        """Of a work that the list lacks. Unless `is_marked` as a citation, a noun is no name."""
        named = [
            at for at, word in enumerate(words) if word.is_telling and word.printed[0].isupper()
        ]
        if not named or words[named[-1]].key in _NO_NAMES:
            return []
        first = last = named[-1]
        if [word.printed for word in words[last + 1 :]] not in ([], ["s"], *_OTHERS):
            return []
        is_enclosed = self.is_enclosed(words[last].start)
        for at in reversed(named[:-1]):
            gap = self.text[words[at].end : words[first].start]
            is_listed = gap in (", ", "; ") and (first < last or words[at].printed.isupper())
            is_one_name = is_enclosed and _WITHIN_BODY.fullmatch(gap)
            is_tied = is_listed or is_one_name or self.is_later_name(words, first)
            if words[at].key in _NO_NAMES or not is_tied:
                break
            first = at
        names = with_particles(words, first)
        opens_clause = self.text[max(names[0].start - 2, 0) : names[0].start].strip()[-1:] in "([;,"
        stands_alone = opens_clause or not is_enclosed or self.has_signal(names[0].start)
        is_name = is_marked or (stands_alone and words[last].printed not in self._nouns)
        return names if is_name else []

    @cached_property
    def _nouns(self) -> set[str]:
        return set(_AFTER_ARTICLE.findall(self.text))
