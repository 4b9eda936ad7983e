"""Invent papers: prose, notes, a list of references, and what follows it."""

import random
from dataclasses import dataclass

from scripts.invent.references import choose_note_style, invent_list, invent_note, print_list
from scripts.invent.stock import Stock
from scripts.invent.styles import Style
from scripts.invent.works import invent_person

_HEADINGS = {
    "de": [
        "Literatur",
        "Literatur",
        "Literaturverzeichnis",
        "Quellen",
        "Bibliographie",
        "LITERATUR",
    ],
    "en": [
        "References",
        "References",
        "REFERENCES",
        "Bibliography",
        "Works Cited",
        "Literature cited",
    ],
}
_BACK_MATTER = {
    "de": {
        "Zu den Autoren": "{family}, {given}, {degree}, geb. {year}, lehrt Soziologie in {place}. Arbeitsgebiete: {topic}.",
        "Autorinnen und Autoren": "{given} {family} ({year}), {degree}, ist Professorin in {place}.",
        "Anhang": "{place}, {topic} ({year}): {number} Fälle.",
        "Zusammenfassung": "{prose}",
        "In dieser Reihe sind erschienen": "Band {number}: {given} {family}: {topic}. {place} {year}. ISBN 3-{number}-{year}",
    },
    "en": {
        "About the Authors": "{given} {family} received a {degree} in {year} and teaches in {place}.",
        "Appendix B: Data": "{place}, {topic} ({year}): {number} cases.",
        "Tables and Figures": "Figure {number}. {topic}, {place}, {year}.",
        "Acknowledgements": "{prose}",
        "Author details": "{small}Department of {topic}, University of {place}, {number} {family} Street, {place}.",
        "Other titles in this series": "No. {number}: {given} {family}: {topic}. {year}.",
    },
}
_CITING = {
    "de": ["{family} ({year}) zeigt dies am Beispiel von {place}.", "{family} und {other} ({year}: {number}) sehen das anders.",
           "Das gilt auch für {place} (vgl. {family} {year}; {other} et al. {year}).", "{given} {family} lebte seit {year} in {place}.",
           "{family} ({year}) zeigt, dass es anders geht.", "{given} {family}, {other} und {place} kamen {year} dazu."],
    "en": ["{family} ({year}) shows this for {place}.", "{family} and {other} ({year}, p. {number}) disagree.",
           "The same holds in {place} ({family}, {year}; {other} et al., {year}).", "{given} {family} moved to {place} in {year}.",
           "{family} et al. ({year}) found that it does not."],
}  # fmt: skip
_VERBS = {
    "de": "besuchte verließ gründete kritisierte leitete beschrieb erreichte traf verlor wählte",
    "en": "visited left founded criticised led described reached met lost chose",
}
LABELS = ["", "", "", "", "[{n}]", "[{n}]", "{n}.", "{n}.", "{n}", "[{key}]", "({n})", "•"]


@dataclass
class Manuscript:
    language: str
    title: str
    author: str
    paragraphs: list[str]
    notes: list[str]
    heading: str
    label: str  # a pattern for the label of each reference
    references: list[str]
    back_heading: str
    back_matter: list[str]

    def labels(self) -> list[str]:
        keys = ("".join(filter(str.isalpha, text))[:3].title() for text in self.references)
        return [
            self.label.format(n=n, key=f"{key}{n * 37 % 100:02}") for n, key in enumerate(keys, 1)
        ]


def fill(pattern: str, stock: Stock, chance: random.Random, language: str) -> str:
    person, other = invent_person(stock, chance), invent_person(stock, chance)
    return pattern.format(
        family=person.family, given=person.given, other=other.family, year=chance.randint(1940, 2020),
        degree=chance.choice(["Dr. phil.", "M.A.", "Prof. Dr.", "Ph.D."]), place=chance.choice(stock.places),
        topic=" ".join(chance.choice(stock.titles[language]).split()[:2]), number=chance.randint(2, 500),
        small=chance.randint(1, 4), prose=chance.choice(stock.prose[language]),
    )  # fmt: skip


def invent_news(stock: Stock, chance: random.Random) -> str:
    """A short sentence that is little but a name, a year and a place."""
    language = chance.choice(list(_VERBS))
    ends = {
        "de": ["{year} {place}", "{place}", "{other} in {place}"],
        "en": ["{place} in {year}", "{other}"],
    }
    subject = chance.choice(["{given} {family}", "{family}", "{family} ({year})", "Dr. {family}"])
    verb = chance.choice(_VERBS[language].split())
    return fill(f"{subject} {verb} {chance.choice(ends[language])}.", stock, chance, language)


def invent_paragraph(stock: Stock, chance: random.Random, language: str, sentences: int) -> str:
    patterns = (
        chance.choice(_CITING[language]) if chance.random() < 0.2 else "{prose}"
        for _ in range(sentences)
    )
    return " ".join(fill(pattern, stock, chance, language) for pattern in patterns)


def invent_paper(
    stock: Stock,
    chance: random.Random,
    paragraphs: int,
    references: int,
    notes: int,
    style: Style | None = None,
) -> Manuscript:
    if style:
        listed = print_list(stock, chance, style, references)
    else:
        style, listed = invent_list(stock, chance, references)
    language, note_style = style.language, choose_note_style(chance, style.language)
    back_heading, pattern = chance.choice([("", "")] * 6 + list(_BACK_MATTER[language].items()))
    return Manuscript(
        language=language,
        title=chance.choice(stock.titles[language]),
        author=fill("{given} {family}", stock, chance, language),
        paragraphs=[
            invent_paragraph(stock, chance, language, chance.randint(1, 6))
            for _ in range(paragraphs)
        ],
        notes=[invent_note(stock, chance, note_style) for _ in range(notes)],
        heading=chance.choice(_HEADINGS[language]) if listed and chance.random() < 0.8 else "",
        label=chance.choice(LABELS),
        references=[reference.text for reference in listed],
        back_heading=back_heading,
        back_matter=[
            fill(pattern, stock, chance, language) for _ in range(chance.randint(1, 4)) if pattern
        ],
    )
