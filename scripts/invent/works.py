"""Invent works and the people who wrote them."""

import random
from dataclasses import dataclass, replace

from scripts.invent.stock import Stock

PARTICLES = (
    "von", "von", "von", "van", "van", "de", "de", "van der", "van den", "von der", "zu", "zur",
    "vom", "ter", "ten", "de la", "da", "dos", "del", "di", "du", "le", "v.", "Van", "De", "Della",
    "Van der", "Van den", "De la", "Di", "Le", "El", "St.",
)  # fmt: skip
_LATIN = "abcdefghijklmnopqrstuvwxyzäöü"
SCRIPTS = {
    name: str.maketrans(_LATIN + _LATIN.upper(), letters + letters.upper())
    for name, letters in {
        "cyrillic": "абцдефгхийклмнопчрстувшжызяёю",
        "greek": "αβψδεφγηιξκλμνοπθρστυβωχυζάόύ",
    }.items()
}


@dataclass(frozen=True)
class Person:
    family: str
    given: str
    particle: str = ""
    suffix: str = ""


@dataclass(frozen=True)
class Work:
    kind: str  # article, chapter, book, edited or web
    language: str
    authors: tuple[Person | str, ...]  # A string is a body.
    editors: tuple[Person | str, ...]
    translator: Person
    fields: dict[str, str]  # by label


def invent_person(stock: Stock, chance: random.Random) -> Person:
    """Real lists know about half of all authors, so many of these are in no list."""
    family, given = chance.choice(stock.people)
    other, second = chance.choice(stock.people)
    roll = chance.random()
    if roll < 0.3:
        family = other
    elif roll < 0.42:
        head, tail = family[: max(len(family) // 2, 2)], other[len(other) // 2 :]
        family = head.rstrip(" -'’") + tail.lower().replace(" ", "")
    elif roll < 0.49:
        family += chance.choice(["-", "-", "-", "-", " ", " ", " ", " zu "]) + other
    elif roll < 0.505:
        family = chance.choice(["Mc", "Mac", "O’", "O'", "D'", "Di", "De"]) + other
    if " " not in given and "-" not in given and chance.random() < 0.22:
        second = second.split()[0]
        given += chance.choice([f" {second[0]}.", f" {second[0]}.", f" {second}", f"-{second}"])
    elif " " not in given and chance.random() < 0.04:
        given = chance.choice(
            [
                f"{second[0]}. {given}",
                f"{second[0]}. {given}",
                f"{given} del {second}",
                f"{given} de {second}",
            ]
        )
    particle = chance.choice(PARTICLES) if chance.random() < 0.06 else ""
    suffix = chance.choice(["Jr.", "Jr.", "Sr.", "III", "II"]) if chance.random() < 0.015 else ""
    return Person(family, given, particle, suffix)


def invent_work(stock: Stock, chance: random.Random, language: str) -> Work:
    def people(sizes: list[int]) -> tuple[Person | str, ...]:
        return tuple(invent_person(stock, chance) for _ in range(chance.choice(sizes)))

    kind = chance.choices(["article", "chapter", "book", "edited", "web"], [36, 25, 25, 7, 7])[0]
    authors = people([1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 7])
    editors = people([1, 1, 1, 2, 2, 2, 3, 3, 4, 6])
    body, roll = chance.choice(stock.bodies[language]), chance.random()
    if chance.random() < 0.25:
        letters = "".join(word[0] for word in body.split() if word[0].isupper())
        body = chance.choice(
            [f"{body} ({letters})", f"{letters} ({body})", f"{body} e. V.", letters + "F"]
        )
    if roll < (0.5 if kind == "web" else 0.12 if kind in ("book", "edited") else 0.02):
        if kind in ("chapter", "edited"):
            editors = (body,)
        else:
            authors = (body,)
    elif roll > 0.985:
        authors += (body,)
    title = chance.choice(stock.titles[language])
    if chance.random() < 0.05:
        title = max(title.split(), key=len).strip(".,:;()").capitalize()
    elif chance.random() < 0.04:
        named = " ".join(reversed(chance.choice(stock.people)))
        title = named + chance.choice([": ", ", ", ". ", " und ", " and "]) + title
    page = chance.randint(1, 600)
    slug = "-".join(title.lower().encode("ascii", "ignore").decode().split()[:2]).strip(".:,")
    fields = {
        "YEAR": str(chance.randint(chance.choice([1850, 1960, 1990, 1990]), 2026)),
        "TITLE": title,
        "CONTAINER": chance.choice(
            (stock.titles if kind == "chapter" else stock.journals)[language]
        ),
        "VOLUME": str(chance.randint(1, 90)),
        "ISSUE": str(chance.randint(1, 12)),
        "PAGES": f"{page}{chance.choice('-–')}{page + chance.randint(1, 40)}",
        "PUBLISHER": chance.choice(stock.publishers),
        "PLACE": chance.choice(stock.places),
        "DOI": f"10.{chance.randint(1000, 9999)}/{chance.choice(['j.', 's', 'zfs-', ''])}{page}.{page * 37}",
        "URL": f"{chance.choice(['https://', 'http://www.', 'www.'])}example.org/{slug}{chance.choice(['', '.pdf', '.html'])}",
    }
    return Work(kind, language, authors, editors, invent_person(stock, chance), fields)


def in_script(work: Work, script: str) -> Work:
    """Spell the names and words in another alphabet, letter for letter."""
    table = SCRIPTS[script]

    def spelled(name: Person | str) -> Person | str:
        if isinstance(name, str):
            return name.translate(table)
        return Person(name.family.translate(table), name.given.translate(table))

    fields = {k: v if k in ("DOI", "URL") else v.translate(table) for k, v in work.fields.items()}
    authors, editors = (tuple(map(spelled, names)) for names in (work.authors, work.editors))
    return replace(work, authors=authors, editors=editors, fields=fields)
