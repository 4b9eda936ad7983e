"""Who is cited, and how often."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b

from .records import Name, Result
from .words.particles import PARTICLES, TRAILING_PARTICLES

_WORD = re.compile(r"([^\W\d_]+)(\.?)")
_SHORT_PARTICLES = {"v": "von", "d": "der"}

# A family name, a suffix, and each given name with whether it is abbreviated.
Key = tuple[str, str, tuple[tuple[str, bool], ...]]


@dataclass(slots=True)
class Author:
    family: str
    given: str
    as_author: int
    as_editor: int
    papers: int
    ambiguous: bool  # Only initials are known, and they fit no full name, or several.
    forms: list[str]


@dataclass(slots=True)
class _Tally:
    as_author: int = 0
    as_editor: int = 0
    papers: set[int] = field(default_factory=set)
    forms: Counter[tuple[str, str, str]] = field(default_factory=Counter)


class Census:
    """Counts persons result by result. Bodies are not counted."""

    def __init__(self) -> None:
        self._tallies: dict[Key, _Tally] = defaultdict(_Tally)
        self._papers: set[str] = set()

    def add(self, result: Result) -> None:
        """A paper that was counted already, or a copy of one, is passed over."""
        if not result.references or (paper := _identity(result)) in self._papers:
            return
        self._papers.add(paper)
        for reference in result.references:
            for name in reference.authors:
                self._count(name).as_author += 1
            for name in reference.editors:
                self._count(name).as_editor += 1

    def authors(self, limit: int | None = None) -> list[Author]:
        """The most cited first."""
        merged: dict[Key, list[_Tally]] = {
            key: [tally] for key, tally in self._tallies.items() if not _is_abbreviated(key)
        }
        abbreviated = [key for key in self._tallies if _is_abbreviated(key)]
        full_names = _full_names_of(abbreviated, list(merged))
        for key in abbreviated:
            merged.setdefault(full_names.get(key, key), []).append(self._tallies[key])
        ranked = sorted(
            merged, key=lambda key: -sum(t.as_author + t.as_editor for t in merged[key])
        )
        rows = [_row(merged[key], _is_abbreviated(key)) for key in ranked[:limit]]
        return sorted(
            rows, key=lambda a: (-a.as_author - a.as_editor, -a.papers, a.family, a.given)
        )

    def _count(self, name: Name) -> _Tally:
        if not name.family:
            return _Tally()
        form = name.family, name.given or "", name.suffix or ""
        tally = self._tallies[_key(*form)]
        tally.papers.add(len(self._papers))
        tally.forms[form] += 1
        return tally


@lru_cache(1 << 18)
def _key(family: str, given: str, suffix: str) -> Key:
    family, given = unicodedata.normalize("NFC", family), unicodedata.normalize("NFC", given)
    if particles := TRAILING_PARTICLES.search(
        given.lower() if given.isupper() and "." not in given else given
    ):
        family, given = f"{particles[0]} {family}", given[: particles.start()]
    words = [word for word, _ in _WORD.findall(family.casefold())]
    if len(words) > 1 and words[-1] in PARTICLES and family.split()[-1].islower():
        words = [words[-1], *words[:-1]]
    family_key = "".join(
        [*(_SHORT_PARTICLES.get(w, w) if "." in family else w for w in words[:-1]), *words[-1:]]
    )
    names: list[tuple[str, bool]] = []
    for word, stop in _WORD.findall(given):
        # "KL" is two initials, and "UTE" beside "MEIER" is a name.
        if word.isupper() and len(word) <= (2 if family.isupper() else 4):
            names += [(letter, True) for letter in word.casefold()]
        else:
            names.append((word.casefold(), bool(stop) or (len(word) == 1 and word.islower())))
    return family_key, suffix.casefold().rstrip("."), tuple(names)


def _is_abbreviated(key: Key) -> bool:
    return all(abbreviated for _, abbreviated in key[2])


def _identity(result: Result) -> str:
    """Without a checksum the source alone will not do: each saved Doc may be called "doc 1"."""
    if result.sha256:
        return result.sha256
    cited = [
        (reference.text, [name.family for name in reference.authors + reference.editors])
        for reference in result.references
    ]
    return blake2b(ascii((result.source, cited)).encode(), digest_size=16).hexdigest()


def _full_names_of(abbreviated: list[Key], full: list[Key]) -> dict[Key, Key]:
    """For each abbreviation that fits just one full name, that name.

    Each full name is abbreviated in the ways that its namesakes are, so no pairs are compared.
    """
    ways: dict[tuple[str, str], set[tuple[int, ...]]] = defaultdict(set)
    for family, suffix, given in abbreviated:
        if given:
            ways[family, suffix].add(tuple(len(start) for start, _ in given))
    fitting: dict[Key, set[Key]] = {key: set() for key in abbreviated}
    for key in full:
        family, suffix, given = key
        for lengths in ways.get((family, suffix), ()):
            starts = tuple((name[:n], True) for (name, _), n in zip(given, lengths, strict=False))
            if len(starts) == len(lengths) and (family, suffix, starts) in fitting:
                fitting[family, suffix, starts].add(key)
    return {short: keys.pop() for short, keys in fitting.items() if len(keys) == 1}


def _row(tallies: list[_Tally], ambiguous: bool) -> Author:
    own = tallies[0].forms
    family, given, _ = max(own, key=lambda form: (not form[0].isupper(), own[form]))
    forms = [
        ", ".join(filter(None, form)) for tally in tallies for form, _ in tally.forms.most_common()
    ]
    as_author, as_editor = sum(t.as_author for t in tallies), sum(t.as_editor for t in tallies)
    papers = len(set().union(*(tally.papers for tally in tallies)))
    return Author(family, given, as_author, as_editor, papers, ambiguous, forms)
