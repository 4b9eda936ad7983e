"""A generated collection, catalogue and GND, of real names and of words from real titles."""

import gzip
import json
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from spacy_authx.export.csl import write as write_csl
from spacy_authx.names.knowledge_base import KnowledgeBase
from spacy_authx.names.sources.catalogues import read_catalogue
from spacy_authx.records.jsonl import to_line
from spacy_authx.records.paper import Paper
from spacy_authx.records.reference import Name, Reference
from spacy_authx.records.result import Result

PER_PAPER = 31.25
N_WORKS = 3_000_000
COMMON_NAME, ITS_SHARE = ("Wang", "Wei"), 0.02


class World:
    """Work n is always the same, and is cited about as often as 1 / (n + 20) ** 0.8."""

    def __init__(self, data: Path) -> None:
        self.names = [name[:2] for name in KnowledgeBase.build([data / "names"]) if name[1]]
        random.Random(0).shuffle(self.names)
        books = read_catalogue(data / "index/catalogue-excite-tib.csl.json.gz")
        self.books = [entry.reference for entry in books if entry.reference.publisher]
        self.fame = list(accumulate((n + 20) ** -0.8 for n in range(N_WORKS)))

    def work(self, number: int) -> Reference:
        chance = random.Random(number)
        # A few persons write much, and each keeps to a circle, a subject and a time.
        person = int(len(self.names) * chance.random() ** 2)
        circle = [
            person + chance.randint(1, 9) for _ in range(chance.choice([0, 0, 0, 1, 1, 2, 4]))
        ]
        names = [self.names[n % len(self.names)] for n in dict.fromkeys([person, *circle])]
        if chance.random() < ITS_SHARE:
            names[0] = COMMON_NAME
        own, *others = (
            self.books[n % len(self.books)]
            for n in (person + chance.randint(0, 2), *chance.sample(range(len(self.books)), 3))
        )
        words = [chance.choice(own.title.split()), *others[0].title.split()[:3]]
        words += [":", *others[1].title.split()[-chance.randint(2, 5) :]]
        work = Reference(
            "",
            authors=[Name(*name) for name in names],
            year=str(1955 + person % 45 + chance.randint(0, 25)),
            title=" ".join(words).replace(" :", ":"),
            type=chance.choice(["article", "article", "book", "book", "chapter"]),
        )
        first = chance.randint(1, 500)
        if work.type != "book":
            work.container = " ".join(others[2].title.split()[:6])
            work.pages = f"{first}-{first + chance.randint(5, 30)}"
        if work.type == "article":
            work.container = " ".join(self.books[person % 3000].title.split()[:4])
            work.volume = str(chance.randint(1, 70))
        else:
            work.publisher, work.place = own.publisher, own.place
        if work.type == "chapter":
            work.editors = [Name(*chance.choice(self.names)) for _ in range(chance.randint(1, 2))]
        return work

    def papers(self, first: int, count: int) -> Iterator[tuple[Result, list[int]]]:
        """With the work that each reference cites."""
        for number in range(first, first + count):
            chance = random.Random(f"paper {number}")
            size = int(PER_PAPER * (number + 1)) - int(PER_PAPER * number)
            cited = chance.choices(range(N_WORKS), cum_weights=self.fame, k=size)
            has_initials = chance.random() < 0.5
            references = [_cited(self.work(n), has_initials, chance) for n in cited]
            paper, digest = Paper.of(self.work(number * 7)), f"{number:064x}"
            yield Result(f"{number}.pdf", references=references, sha256=digest, paper=paper), cited

    def write_results(self, path: Path, first: int, count: int) -> list[int]:
        truth = []
        with path.open("wb") as stream:
            for result, cited in self.papers(first, count):
                stream.write(to_line(result))
                truth += cited
        return truth

    def write_catalogue(self, path: Path, size: int) -> None:
        with path.open("wb") as stream:
            write_csl((Result("", references=[self.work(2 * n)]) for n in range(size)), stream)

    def write_gnd(self, path: Path, size: int) -> None:
        """Each name of the collection once, and then its parts in other pairs."""
        chance = random.Random(0)
        with gzip.open(path, "wt", 1, "utf-8") as stream:
            stream.write("@prefix gndo: <https://d-nb.info/standards/elementset/gnd#> .\n")
            for n in range(size):
                family, given = self.names[n % len(self.names)]
                given = given if n < len(self.names) else chance.choice(self.names)[1]
                family, given, title = map(
                    _quoted, (family, given, chance.choice(self.books).title)
                )
                stream.write(
                    f"<https://d-nb.info/gnd/{n + 10**8}> a gndo:DifferentiatedPerson; "
                    f'gndo:dateOfBirth "{chance.randint(1800, 1990)}"; '
                    + (f"gndo:publication {title}; " if n % 3 == 0 else "")
                    + f"gndo:preferredNameEntityForThePerson _:n{n} .\n"
                    f"_:n{n} gndo:forename {given}; gndo:surname {family} .\n"
                )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _cited(work: Reference, has_initials: bool, chance: random.Random) -> Reference:
    title = work.title
    if chance.random() < 0.15:
        title = title.partition(":")[0]
    if chance.random() < 0.08:
        at = chance.randrange(len(title) or 1)
        title = title[:at] + title[at + 1 :]
    if work.type == "book" and chance.random() < 0.15:
        work.year = str(int(work.year) + chance.randint(1, 15))
    for name in work.all_names() if has_initials else ():
        name.given = f"{name.given[0]}."
    work = replace(work, title=title, pages=work.pages if chance.random() < 0.9 else None)
    parts = title, "; ".join(map(Name.inverted, work.editors)), work.container, work.volume
    parts += work.place, work.publisher, work.pages
    names = "; ".join(map(Name.inverted, work.authors))
    work.text = f"{names} ({work.year}): {', '.join(filter(None, parts))}."
    work.confidence = round(chance.uniform(0.7, 1), 3)
    return work
