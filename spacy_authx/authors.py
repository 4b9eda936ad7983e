"""Who is cited, and how often."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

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
        self._n_papers = 0

    def add(self, result: Result) -> None:
        self._n_papers += 1
        for reference in result.references:
            for name in reference.authors:
                self._count(name).as_author += 1
            for name in reference.editors:
                self._count(name).as_editor += 1

    def authors(self, limit: int | None = None) -> list[Author]:
        """The most cited first."""
        full_names = defaultdict(list)
        for key in self._tallies:
            if key[2] and not _is_abbreviated(key):
                full_names[key[0], key[1], key[2][0][0][0]].append(key)
        merged: dict[Key, list[_Tally]] = {
            k: [t] for k, t in self._tallies.items() if not _is_abbreviated(k)
        }
        for key, tally in self._tallies.items():
            if _is_abbreviated(key):
                candidates = full_names.get((key[0], key[1], key[2][0][0][0]), ()) if key[2] else ()
                fitting = [full for full in candidates if _fits(key, full)]
                merged.setdefault(fitting[0] if len(fitting) == 1 else key, []).append(tally)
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
        tally.papers.add(self._n_papers)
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


def _fits(short: Key, full: Key) -> bool:
    pairs = zip(short[2], full[2], strict=False)
    return len(short[2]) <= len(full[2]) and all(
        name.startswith(start) for (start, _), (name, _) in pairs
    )


def _row(tallies: list[_Tally], ambiguous: bool) -> Author:
    own = tallies[0].forms
    family, given, _ = max(own, key=lambda form: (not form[0].isupper(), own[form]))
    forms = [
        ", ".join(filter(None, form)) for tally in tallies for form, _ in tally.forms.most_common()
    ]
    as_author, as_editor = sum(t.as_author for t in tallies), sum(t.as_editor for t in tallies)
    papers = len(set().union(*(tally.papers for tally in tallies)))
    return Author(family, given, as_author, as_editor, papers, ambiguous, forms)
