"""Real names, titles and journals, for invented references to be made of."""

import random
import re
from collections.abc import Iterable, Sequence

from scripts.invent.stock import GIVEN_NAMES, Stock
from spacy_authx.records.labelled import LabelledText

_GERMAN = re.compile(r"[äöüß]|ung\b|\b(?:der|die|das|und|für|im|zur|des|von)\b")
_NAME = re.compile(r"[^\W\d_]{2,}(?:[ '’-][^\W\d_]+\.?)?")
_BODY = re.compile(r"(?:[^\W\d_]{3,}[ ,-]+){2,}[^\W\d_]{3,}|[A-Z]{3,6}|\w{16,}")


def language_of(text: str) -> str:
    return "de" if _GERMAN.search(text) else "en"


def real_people(names: Iterable[tuple[str, str, int]]) -> list[tuple[str, str]]:
    people = [
        (family, given)
        for family, given, _ in names
        if all(_NAME.fullmatch(part) and part.istitle() for part in (family, given))
    ]
    return random.Random(0).sample(people, min(len(people), 50_000))


def real_stock(
    names: Iterable[tuple[str, str, int]],
    labelled: Sequence[LabelledText],
    prose: Iterable[str] = (),
) -> Stock:
    def values(label: str) -> list[str]:
        found = (
            t.text[a:b].strip(' .,:;“”"') for t in labelled for a, b, own in t.marks if own == label
        )
        return sorted({value for value in found if 2 < len(value) < 140 and value[0].isupper()})

    def by_language(real: Iterable[str], own: dict[str, list[str]]) -> dict[str, list[str]]:
        sorted_out = {language: texts[:: len(texts) // 60 + 1] for language, texts in own.items()}
        for text in real:
            sorted_out[language_of(text)].append(text)
        return sorted_out

    stock, given_names = Stock(real_people(names)), set(GIVEN_NAMES)
    given_names |= {given for _, given in stock.people}
    bodies = [
        name
        for name in values("EDITOR|CORPORATE")
        + values("EDITOR|CORPORATE_EDITOR")
        + values("CORPORATE_AUTHOR")
        if _BODY.fullmatch(name) and given_names.isdisjoint(re.split(r"\W+", name))
    ]
    stock.titles = by_language(values("TITLE"), stock.titles)
    stock.journals = by_language(
        (name for name in values("CONTAINER") if len(name) < 55), stock.journals
    )
    stock.bodies = by_language(bodies, stock.bodies)
    stock.prose = by_language(prose, stock.prose)
    stock.publishers += [name for name in values("PUBLISHER") if len(name) < 35]
    stock.places = stock.places * 20 + [name for name in values("PLACE") if len(name) < 25]
    return stock
