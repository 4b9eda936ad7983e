"""Invent lists of references, and notes that cite works."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from scripts.invent.stock import Stock
from scripts.invent.styles import FAMILIES, Style
from scripts.invent.works import SCRIPTS, in_script, invent_work
from spacy_authx.records.labelled import LabelledText, Mark

_SHARES = {
    "german": 7,
    "german-late": 2,
    "german-note": 2,
    "apa": 2,
    "harvard": 2,
    "romance": 1.5,
    "chicago": 2,
}
_DASHES = ["———", "—", "–", "---", "______", "——"]
_SIGNALS = {
    "de": ["", "", "", "Vgl. ", "Vgl. ", "Siehe ", "Dazu ausführlich ", "So auch ", "Vgl. hierzu etwa ",
           "Zum Folgenden vgl. ", "Anders ", "Zit. nach ", "Grundlegend: ", "Ein Überblick findet sich bei ",
           "Die Zahlen sind entnommen aus: ", "Dies zeigt die Studie von ", "Der Text ist abgedruckt in: ", "Vgl. auch ", "Vgl. dazu "],
    "en": ["", "", "", "See ", "See also ", "Cf. ", "See, for example, ", "Compare ", "Quoted in ",
           "For an overview, see ", "This is argued by ", "The figures are from "],
}  # fmt: skip
_SHORT = {
    "de": ["Ebd., S. {page}.", "{family} {year}: {page}.", "{family}, a.a.O., S. {page}.",
           "{family}, {word} (wie Anm. {note}), S. {page}.", "{family} ({year}), S. {page} ff."],
    "en": ["Ibid., {page}.", "{family} ({year}), p. {page}.", "{family}, op. cit., p. {page}.",
           "{family}, {word}, {page}.", "{family}, supra note {note}, at {page}."],
}  # fmt: skip
_LINKS = {
    "de": ["; ", "; ", "; vgl. auch ", "; sowie ", ". ", " und "],
    "en": ["; ", "; and ", "; see also ", ". "],
}


def choose_style(chance: random.Random) -> tuple[str, Style]:
    name = chance.choices(list(FAMILIES), [_SHARES.get(name, 1) for name in FAMILIES])[0]
    return name, Style.choose(name, chance)


def invent_list(stock: Stock, chance: random.Random, size: int) -> tuple[Style, list[LabelledText]]:
    name, style = choose_style(chance)
    script = "cyrillic" if name == "russian" else None
    if name == "apa" and chance.random() < 0.1:
        script = chance.choice(list(SCRIPTS))
    return style, print_list(stock, chance, style, size, script)


def print_list(
    stock: Stock, chance: random.Random, style: Style, size: int, script: str | None = None
) -> list[LabelledText]:
    """In alphabetical order, if the style prints family names first."""
    works = [invent_work(stock, chance, style.language) for _ in range(size)]
    works = [in_script(work, script) for work in works] if script else works
    printed = [(style.print(work, chance), work) for work in works]
    if not style.authors.first.endswith("Wolf"):
        printed.sort(key=lambda pair: pair[0].text.lower())
    repeated = chance.choice(["", "", "", style.repeat_word(chance), chance.choice(_DASHES)])
    return [
        style.print(work, chance, repeated) if repeated and n and chance.random() < 0.2 else text
        for n, (text, work) in enumerate(printed)
    ]


def invent_references(stock: Stock, chance: random.Random, size: int) -> Iterator[LabelledText]:
    for _ in range(size // 5):
        for reference in invent_list(stock, chance, 5)[1]:
            yield _without_a_space(reference, chance) if chance.random() < 0.1 else reference


def _without_a_space(reference: LabelledText, chance: random.Random) -> LabelledText:
    """As PDFs lose them, wherever the words can still be told apart."""
    text = reference.text
    spaces = [
        found.start() for found in re.finditer(r"(?<=[,.:;)]) |(?<=[a-z]) (?=[A-Z(])", text[:90])
    ]
    if not spaces:
        return reference
    at = chance.choice(spaces)
    marks = tuple(Mark(a - (a > at), b - (b > at), label) for a, b, label in reference.marks)
    return replace(reference, text=text[:at] + text[at + 1 :], marks=marks)


def choose_note_style(chance: random.Random, language: str) -> Style:
    names = (
        ["german-note", "german-note", "german-late", "german"]
        if language == "de"
        else ["english-note"]
    )
    return Style.choose(chance.choice(names), chance)


def invent_note(stock: Stock, chance: random.Random, style: Style) -> str:
    """Commentary and citations, full and short."""
    language = style.language

    def remark() -> str:
        return chance.choice(stock.prose[language])

    roll = chance.random()
    if roll < 0.15:
        return remark()
    pieces = [remark() + " "] if roll < 0.3 else []
    pieces.append(chance.choice(_SIGNALS[language]))
    size = chance.choice([1, 1, 1, 2, 2, 3])
    for number in range(size):
        work = invent_work(stock, chance, language)
        if is_short := chance.random() < 0.25:
            text = chance.choice(_SHORT[language]).format(
                family=work.translator.family,
                year=work.fields["YEAR"],
                word=work.fields["TITLE"].split()[0],
                page=chance.randint(1, 400),
                note=chance.randint(1, 40),
            )
        else:
            repeated = style.repeat_word(chance).lower() if number and chance.random() < 0.2 else ""
            text = style.print(work, chance, repeated).text
        pieces.append(text.removesuffix("."))
        if not is_short and chance.random() < 0.08:
            aside = remark().removesuffix(".")
            pieces.append(", " + aside[0].lower() + aside[1:])
        pieces.append("." if number == size - 1 else chance.choice(_LINKS[language]))
    if chance.random() < 0.15:
        pieces.append(" " + remark())
    return "".join(pieces)
