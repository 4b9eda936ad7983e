"""Who is cited, and how often."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import blake2b

from ..records.reference import Name
from ..records.result import Result
from .persons import GivenName, PersonKey, person_key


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


class AuthorCounts:
    """Counts persons result by result. Bodies are not counted."""

    def __init__(self) -> None:
        self._tallies: dict[PersonKey, _Tally] = defaultdict(_Tally)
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
        merged: dict[PersonKey, list[_Tally]] = {
            key: [tally] for key, tally in self._tallies.items() if not key.is_abbreviated
        }
        abbreviated = [key for key in self._tallies if key.is_abbreviated]
        full_names = _full_names_of(abbreviated, list(merged))
        for key in abbreviated:
            merged.setdefault(full_names.get(key, key), []).append(self._tallies[key])
        ranked = sorted(
            merged, key=lambda key: -sum(t.as_author + t.as_editor for t in merged[key])
        )
        rows = [_row(merged[key], key.is_abbreviated) for key in ranked[:limit]]
        return sorted(
            rows, key=lambda a: (-a.as_author - a.as_editor, -a.papers, a.family, a.given)
        )

    def _count(self, name: Name) -> _Tally:
        if not name.family:
            return _Tally()
        form = name.family, name.given or "", name.suffix or ""
        tally = self._tallies[person_key(*form)]
        tally.papers.add(len(self._papers))
        tally.forms[form] += 1
        return tally


def _identity(result: Result) -> str:
    """Without a checksum the source alone will not do: each saved Doc may be called "doc 1"."""
    if result.sha256:
        return result.sha256
    cited = [
        (reference.text, [name.family for name in reference.authors + reference.editors])
        for reference in result.references
    ]
    return blake2b(ascii((result.source, cited)).encode(), digest_size=16).hexdigest()


def _full_names_of(
    abbreviated: list[PersonKey], full: list[PersonKey]
) -> dict[PersonKey, PersonKey]:
    """For each abbreviation that fits just one full name, that name.

    Each full name is abbreviated in the ways that its namesakes are, so no pairs are compared.
    """
    ways: dict[tuple[str, str], set[tuple[int, ...]]] = defaultdict(set)
    for key in abbreviated:
        if key.given:
            ways[key.family, key.suffix].add(tuple(len(name.letters) for name in key.given))
    fitting: dict[PersonKey, set[PersonKey]] = {key: set() for key in abbreviated}
    for key in full:
        for lengths in ways.get((key.family, key.suffix), ()):
            pairs = zip(key.given, lengths, strict=False)
            short = key._replace(
                given=tuple(GivenName(n.letters[:size], True) for n, size in pairs)
            )
            if len(short.given) == len(lengths) and short in fitting:
                fitting[short].add(key)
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
