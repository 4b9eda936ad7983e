"""Real records, cited in many ways, beside invented works that only look like them.

The labelled sets have few of the hard cases: volumes, serials, and a report beside its article.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy_authx.records.reference import Name, Reference

_SUBTITLE = re.compile(r"[:.?] ")
# What a library adds to a subtitle.
_CATALOGUED = re.compile(r" ?; | / |:? \[|: mit \d")
_PARTS = (
    ("Part I", "Part II"), ("I", "II"), ("Teil 1", "Teil 2"), ("Bd. 1", "Bd. 2"), ("II", "III"),
    ("Vol. 2", "Vol. 3"), ("Band I", "Band III"), ("1", "2"), ("Erster Teil", "Zweiter Teil"),
)  # fmt: skip
_LOOKALIKES = ("A reply to {}", "Comments on {}", "{} revisited", "More on {}", "Rezension zu {}")
_STYLES = (
    "{names} ({year}): {title}. {rest}.",
    "{names} ({year}). {title}. {rest}.",
    "{names} {year}. {title}. {rest}.",
    "{names}. {title}. {rest}, {year}.",
    '{names}, "{title}," {rest}, {year}.',
    "{names}, {title}, {rest} {year}.",
    "{names}: {title}. {rest} ({year})",
)
_NAMES = ("{family}, {given}", "{family}, {initials}", "{initials} {family}", "{given} {family}")


Slips = Callable[[float], bool]  # draws whether a slip of this rate happens


class Manner(NamedTuple):
    n_works: int
    n_catalogued: int  # books, among which the works are chosen beside the bibliographies'
    n_untitled: int
    share_of_lookalikes: float
    carelessness: tuple[float, ...]  # A citation has slips at one of these rates.


OF_WORKS = Manner(6000, 8000, 800, 0.65, (0.3, 0.5, 1, 2))
OF_RECORDS = Manner(6000, 15_000, 0, 0.25, (0.5, 1, 2, 5))


class Versions:
    def __init__(self, records: Sequence[Reference], chance: random.Random, manner: Manner) -> None:
        self.chance, self.manner = chance, manner
        self.of_type = {
            name: [own for own in records if own.type == name and (own.container or own.publisher)]
            for name in ("article", "chapter", "conference-paper", "book", "thesis")
        }

    def works_like(self, work: Reference) -> list[Reference]:
        """The work, and maybe others that could be taken for it."""
        if work.type == "conference-paper" and self.chance.random() < 0.3:
            work = self._moved(work, "report")
        if self.chance.random() > self.manner.share_of_lookalikes:
            return [work]
        makers = [self._reworded, self._namesake, self._parts, self._commented, self._neighbour]
        makers += [self._widened, self._rival, self._numbered, *[self._sister] * 3]
        if work.type == "book":
            makers += [self._serial, self._volumes, self._chapter, self._translated]
        else:
            makers += [self._published_elsewhere] * 3
        return self.chance.choice(makers)(work)

    def edition_of(self, work: Reference) -> Reference:
        """The same work, now and then as it was printed again."""
        chance, year = self.chance, str(min(int(work.year) + self.chance.randint(-40, 20), 2024))
        if work.type == "thesis" and work.place and chance.random() < 0.4:
            return replace(work, type="book", genre=None)
        is_numbered = re.search(r"\d", _SUBTITLE.split(work.title)[0])
        if work.type == "book" and not is_numbered and chance.random() < 0.45:
            if len(work.authors) > 1 and chance.random() < 0.15:
                work = replace(work, authors=work.authors[:-1])
            other = self._any("book") if chance.random() < 0.5 else work
            edition = chance.choice([None, None, "2", "3"])
            main, *subtitle = _SUBTITLE.split(work.title, maxsplit=1)
            if subtitle and len(main) > 15 and chance.random() < 0.2:
                work = replace(work, title=f"{main}: {self._reworded_title(subtitle[0])}")
            return replace(
                work, year=year, publisher=other.publisher, place=other.place, edition=edition
            )
        # Proceedings print a report again. A journal's version is another work.
        if work.type in ("conference-paper", "chapter") and chance.random() < 0.2:
            year = str(int(work.year or 2000) + chance.choice([0, 0, 0, -1, 1]))
            return replace(self._moved(work, "report"), year=year)
        if work.type in ("article", "chapter") and chance.random() < 0.04:
            original = chance.choice([work.year, None])
            return replace(self._moved(work, "chapter"), year=year, original_year=original)
        return work

    def catalogued(self, work: Reference) -> Reference:
        """Many lists have little more than names, a title and a year."""
        if self.chance.random() < 0.5 or work.series or (work.issue and not work.container):
            return work
        container = work.container and self.chance.choice([self._abbreviated, str])(work.container)
        editors = [] if work.authors else work.editors
        volume = work.volume if work.type == "book" else None
        brief = Reference("", authors=work.authors, editors=editors, type=work.type, volume=volume)
        return replace(brief, title=work.title, year=work.year, container=container)

    def cited(self, work: Reference) -> str:
        """With the gaps and slips of real references."""
        chance, title = self.chance, work.title or ""
        carelessness = chance.choice(self.manner.carelessness)

        def slips(rate: float) -> bool:
            return chance.random() < rate * carelessness

        if work.type in ("book", "thesis", "report") and chance.random() < 0.7:
            title = _CATALOGUED.split(title)[0]
        if slips(0.25) and not re.search(r"\d|\b[IVX]+\b|Teil", title):
            title = _SUBTITLE.split(title)[0]
        if slips(0.07) and len(words := title.split()) > 4:
            at = chance.randrange(len(words) - 1)
            other = chance.choice(self._any("article").title.split())
            slip = chance.choice([[], [], [other, words[at]], [other] if carelessness > 2 else []])
            title = " ".join(words[:at] + slip + words[at + 1 :])
        if slips(0.02) and len(words := title.split()) > 5:
            title = " ".join(words[: chance.randrange(4, len(words))])
        if slips(0.02):
            title += chance.choice([" ({})", " [{}]", " - {}", ", {}"]).format(self._stray_words())
        for _ in range(slips(0.1) + slips(0.03)):
            title = self._misspelt(title)
        if work.volume and work.pages and work.type == "article" and slips(0.04):
            title = ""
        year = work.year or ""
        if year and slips(0.04):
            year = str(int(year) + chance.choice([-1, -1, 1]))
        year = "" if slips(0.06) else year
        year += f" [{work.original_year}]" if work.original_year else ""
        rest = [part for part in self._imprint(work, slips) if part]
        text = chance.choice(_STYLES).format(
            names=self._names(work, slips), year=year, title=title, rest=", ".join(rest)
        )
        return re.sub(r' ?\(\)| "," ?|(?<=[.,:]) [.,]', "", text)

    def _imprint(self, work: Reference, slips: Slips) -> Iterator[str | None]:
        chance, container = self.chance, work.container
        if slips(0.05):
            yield self._stray_words() if chance.random() < 0.3 else None
            return
        if container and slips(0.03):
            container = " ".join(container.split()[: chance.randint(1, 4)])
        if container and work.type != "chapter" and slips(0.15):
            container = self._abbreviated(container)
        if work.type == "article":
            yield container
            if work.volume and not slips(0.1):
                yield work.volume + (f"({work.issue})" if work.issue and not slips(0.3) else "")
        elif container:
            editors = " and ".join(filter(None, (name.family for name in work.editors)))
            names_editors = editors and not slips(0.3)
            yield f"In {editors} (eds.), {container}" if names_editors else f"In {container}"
        else:
            yield work.genre.rpartition(" ")[0] if work.genre and slips(0.1) else work.genre
            is_in_series = (work.series and not slips(0.1)) or not work.volume
            yield (
                None if is_in_series else f"{chance.choice(['Bd.', 'Vol.', 'Band'])} {work.volume}"
            )
            yield work.issue and f"{chance.choice(['Nr.', 'No.', 'Heft'])} {work.issue}"
            yield work.edition and f"{work.edition}. Aufl."
        if work.type != "article":
            imprint = [part for part in (work.place, work.publisher) if part and not slips(0.2)]
            yield ": ".join(imprint)
        if work.pages and not slips(0.15):
            pages = work.pages.partition("-")[0] if slips(0.05) else work.pages
            pages = f"{chance.randint(1, 400)}" if slips(0.03) else pages
            yield chance.choice(["", "pp. ", "S. "]) + pages

    def _names(self, work: Reference, slips: Slips) -> str:
        names, style = list(work.authors or work.editors), self.chance.choice(_NAMES)
        if slips(0.04):
            self.chance.shuffle(names)
        if slips(0.02):
            names[self.chance.randrange(len(names))] = Name(self._stray_words().title(), "A")
        printed = [
            name.literal
            or style.format(
                family=self._misspelt(name.family) if slips(0.03) else name.family,
                given=name.given or "",
                initials=" ".join(f"{word[0]}." for word in (name.given or "").split()),
            )
            for name in names[:6]
        ]
        if len(printed) > 2 and slips(0.15):
            return f"{printed[0]} et al."
        if len(printed) > 1 and slips(0.04):
            printed.pop(self.chance.randrange(len(printed)))
        role = " (Hrsg.)" if not work.authors and not slips(0.15) else ""
        return self.chance.choice([", ", "; ", " / ", " and "]).join(printed) + role

    def _misspelt(self, text: str) -> str:
        at = self.chance.randrange(len(text) or 1)
        if not text[at : at + 1].islower() and text[at : at + 1] != " ":
            return text
        return text[:at] + self.chance.choice(["", "", "e", "l", "n", " ", "- "]) + text[at + 1 :]

    def _abbreviated(self, container: str) -> str:
        long_words = [word for word in container.split() if len(word) > 3]
        shortened = " ".join(f"{word[:4]}." if len(word) > 5 else word for word in long_words)
        initials = "".join(word[0].upper() for word in long_words)
        return self.chance.choice([shortened, initials if len(initials) > 2 else shortened])

    def _stray_words(self) -> str:
        return " ".join(self._any("chapter").title.split()[: self.chance.randint(1, 3)])

    def _reworded_title(self, title: str) -> str:
        words, size = title.split(), self.chance.randint(2, 4)
        at = self.chance.randrange(max(len(words) - size, 0) + 1)
        words[at : at + size] = self._any("article").title.split()[-size:]
        return " ".join(words)

    def _any(self, work_type: str) -> Reference:
        return self.chance.choice(self.of_type.get(work_type) or self.of_type["thesis"])

    def _moved(self, work: Reference, work_type: str) -> Reference:
        year = str(int(work.year or 2000) + self.chance.choice([0, 0, -1, 1, 1, 1, 2, 2, 3, 4]))
        if work_type == "report":
            genre = f"Technical Report {self.chance.choice(['TR-', 'CS-', 'No. ', ''])}"
            genre += str(self.chance.randint(1, 999))
            venue = replace(self._any("thesis"), type="report", genre=genre)
        else:
            venue = self._any(work_type)
        return replace(venue, authors=work.authors or work.editors, title=work.title, year=year)

    def _published_elsewhere(self, work: Reference) -> list[Reference]:
        kinds = self.chance.choice(["report", "conference-paper"]), "article"
        return [self._moved(work, kind) for kind in kinds]

    def _reworded(self, work: Reference) -> list[Reference]:
        """The author's next work on the subject."""
        return [work, replace(self._moved(work, work.type), title=self._reworded_title(work.title))]

    def _neighbour(self, work: Reference) -> list[Reference]:
        """Another piece of the author's in the same place."""
        other = self._any(work.type)
        main, *subtitle = _SUBTITLE.split(work.title, maxsplit=1)
        title = f"{other.title}: {subtitle[0]}" if subtitle else other.title
        if subtitle and work.type != "book" and self.chance.random() < 0.5:
            title = f"{main}: {other.title}"
        return [work, replace(work, title=title, pages=other.pages, issue=other.issue)]

    def _namesake(self, work: Reference) -> list[Reference]:
        short = replace(work, title=" ".join(_SUBTITLE.split(work.title)[0].split()[:5]))
        return [short, replace(self._any(work.type), title=short.title)]

    def _widened(self, work: Reference) -> list[Reference]:
        """The author's short title, at the end of a longer one."""
        short = " ".join(_SUBTITLE.split(work.title)[0].split()[-self.chance.randint(1, 3) :])
        longer = f"{self._stray_words()} {short}"
        return [replace(work, title=short), replace(self._moved(work, work.type), title=longer)]

    def _translated(self, work: Reference) -> list[Reference]:
        """A translation keeps a few words at most."""
        other, words = self._moved(work, "book"), _SUBTITLE.split(work.title)[0].split()
        kept = " ".join(self.chance.choice([words[:2], words[-2:]]))
        year = str(int(work.year or 2000) + self.chance.randint(1, 30))
        return [work, replace(other, title=f"{kept}. {self._any('book').title}", year=year)]

    def _rival(self, work: Reference) -> list[Reference]:
        """Another author's, of the same time and place, with the same title or nearly."""
        short = " ".join(_SUBTITLE.split(work.title)[0].split()[:7])
        words, other = short.split(), self._any(work.type)
        if len(words) > 3:
            words[self.chance.randrange(len(words))] = max(other.title.split(), key=len)
        names = other.authors or other.editors
        rival = replace(work, authors=names, title=" ".join(words), pages=other.pages)
        return [replace(work, title=short), rival]

    def _sister(self, work: Reference) -> list[Reference]:
        """The author's companion to it, as on the general and the special part of a law."""
        chance, words = self.chance, work.title.split()[: self.chance.randint(2, 7)]
        at = chance.choice([n for n, word in enumerate(words) if len(word) > 4] or [0])
        other = chance.choice(sorted(self._any(work.type).title.split(), key=len)[-3:])
        stem = (
            words[at][len(words[at]) // 3 :]
            if len(words[at]) > 11 and chance.random() < 0.6
            else ""
        )
        changed = [*words[:at], other[:7] + stem if stem else other, *words[at + 1 :]]
        moved = self._moved(work, work.type)
        sister = replace(work, title=" ".join(changed), year=moved.year, pages=moved.pages)
        return [replace(work, title=" ".join(words)), sister]

    def _numbered(self, work: Reference) -> list[Reference]:
        """The issues of a series of reports, which have one title."""
        body = [Name(literal=self._any("thesis").publisher)]
        authors = self.chance.choice([body, work.authors or work.editors])
        title, first = _SUBTITLE.split(work.title)[0], self.chance.randint(1, 300)
        report = Reference("", authors=authors, title=title, type="report", place=work.place)
        return [
            replace(report, issue=str(first + n), year=str(int(work.year) + n // 5))
            for n in (0, self.chance.randint(1, 9))
        ]

    def _commented(self, work: Reference) -> list[Reference]:
        other = self._moved(work, "article")
        authors = self.chance.choice([work.authors, self._any("article").authors])
        title = self.chance.choice(_LOOKALIKES).format(work.title)
        return [work, replace(other, authors=authors or other.authors, title=title)]

    def _parts(self, work: Reference) -> list[Reference]:
        later = self._moved(work, work.type)
        later = replace(work, year=later.year, pages=later.pages, issue=later.issue)
        sign = self.chance.choice([" ", ", ", ". ", ": "])
        return [
            replace(own, title=work.title + sign + part)
            for own, part in zip((work, later), self.chance.choice(_PARTS), strict=True)
        ]

    def _volumes(self, work: Reference) -> list[Reference]:
        year = self._moved(work, "book").year
        first, second = self.chance.sample("1234", 2)
        volumes = [replace(work, volume=first), replace(work, volume=second, year=year)]
        volumes = [replace(own, series=None) for own in volumes]
        if self.chance.random() < 0.4:
            main = _SUBTITLE.split(work.title)[0]
            for own in volumes:
                own.title = f"{main}. {_SUBTITLE.split(self._any('book').title)[0]}"
        return volumes

    def _serial(self, work: Reference) -> list[Reference]:
        body = [Name(literal=self._any("thesis").publisher)]
        work = replace(work, authors=body) if self.chance.random() < 0.6 else work
        main, lag = _SUBTITLE.split(work.title)[0], self.chance.randint(0, 1)
        first = int(work.year or 2000)
        return [
            replace(work, title=f"{main} {year - lag}", year=str(year))
            for year in (first, first + self.chance.randint(1, 4))
        ]

    def _chapter(self, work: Reference) -> list[Reference]:
        """The editors' own chapter."""
        part, names = self._any("chapter"), work.authors or work.editors
        title = self.chance.choice([part.title, "Einleitung", f"Introduction: {work.title}"])
        book = replace(work, authors=[], editors=names)
        chapter = replace(book, type="chapter", title=title, container=work.title, pages=part.pages)
        return [book, replace(chapter, authors=names)]
