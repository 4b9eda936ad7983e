"""The words that invented works are made of. Retraining adds real ones to these."""

import random
from dataclasses import dataclass, field
from itertools import product


def _list(text: str) -> list[str]:
    return [entry.strip() for entry in " ".join(text.split()).split(";")]


def _combined(pattern: str, *parts: str) -> list[str]:
    return [pattern.format(*chosen) for chosen in product(*map(_list, parts))]


FAMILY_NAMES = _list(
    """Müller; Schmidt; Schneider; Fischer; Weber; Meyer; Wagner; Becker; Schulz; Hoffmann; Koch;
    Richter; Klein; Wolf; Schröder; Neumann; Braun; Krüger; Hartmann; Lange; Krause; Lehmann; König;
    Huber; Kaiser; Fuchs; Vogel; Roth; Beck; Lorenz; Winter; Smith; Jones; Taylor; Brown; Wilson;
    Evans; Walker; Wright; Green; Hall; Wood; Clarke; Baker; Young; Li; Wang; Chen; Kim; Sato;
    Rossi; García; Nowak; Dubois; Yilmaz; Jensen; O'Neill; MacLeod; D'Amato"""
) + _combined(
    "{}{}",
    "Alten; Birken; Dorn; Eich; Falken; Grün; Hasel; Korn; Linden; Moos; Rosen; Stein; Ash; Thorn",
    "bach; berg; brink; feld; hoff; kamp; mann; meier; stedt; wald; by; ford; ley; worth; wick",
)
GIVEN_NAMES = _list(
    """Anna; Barbara; Birgit; Christiane; Claudia; Doris; Elke; Eva; Gisela; Heike; Ingrid; Julia;
    Karin; Katrin; Maria; Monika; Petra; Renate; Sabine; Ursula; Ute; Andreas; Bernd; Christoph;
    Dieter; Frank; Georg; Hans; Heinz; Jan; Jörg; Jürgen; Karl; Klaus; Martin; Michael; Peter; Rolf;
    Stefan; Thomas; Ulrich; Uwe; Werner; Wolfgang; Alice; Carol; Emily; Helen; Jane; Laura; Mary;
    Ruth; Susan; Alan; Brian; David; Edward; James; John; Mark; Paul; Philip; Robert; William"""
)
_TOPICS = {
    "de": """Arbeit; Armut; Bildung; Familie; Freizeit; Gesundheit; Herkunft; Jugend; Migration;
        Mobilität; Nachbarschaft; Öffentlichkeit; Pflege; Religion; Technik; Vertrauen; Wohnen""",
    "en": """Work; Poverty; Schooling; Kinship; Leisure; Health; Class; Youth; Migration; Housing;
        Memory; Trust; Care; Religion; Technology; Protest; Debt""",
}
TITLES = {
    "de": _combined(
        "{} und {} {}",
        _TOPICS["de"],
        "Ungleichheit; Wandel; soziale Ordnung; Geschlecht; Politik",
        "im Lebenslauf; in der Stadt; nach der Wende; auf dem Land. Eine Fallstudie; in Europa",
    ),
    "en": _combined(
        "{} and {} {}",
        _TOPICS["en"],
        "inequality; change; social order; gender; the state",
        "over the life course; in the city; after the crisis; at sea: A case study; in Europe",
    ),
}
JOURNALS = {
    "de": _combined("{} für {}", "Zeitschrift; Archiv; Blätter; Jahrbuch", _TOPICS["de"]),
    "en": _combined("{} {}", _TOPICS["en"], "Review; Quarterly; Studies; and Society"),
}
BODIES = {
    "de": _combined(
        "{} für {}", "Institut; Bundesamt; Ministerium; Gesellschaft; Zentrum; Rat", _TOPICS["de"]
    ),
    "en": _combined(
        "{} {} {}",
        "National; European; World; Royal",
        _TOPICS["en"],
        "Council; Foundation; Study Group; Organization; Consortium; Committee; Collaboration",
    ),
}
PUBLISHERS = _list("Campus; Suhrkamp; Nomos; Beck; Routledge; Sage; Wiley; Polity Press; Springer")
PLACES = _list(
    """Berlin; München; Frankfurt am Main; Frankfurt a. M.; Opladen; Wiesbaden; Göttingen; Wien;
    London; New York; Oxford; Cambridge, MA; Chicago; Paris"""
)
PROSE = {
    "de": _combined(
        "{} {} {}.",
        "Die Befragung; Der Vergleich der Regionen; Ein Blick in die Akten; Unsere Auswertung",
        "zeigt deutliche Unterschiede; lässt viele Fragen offen; bestätigt ältere Annahmen",
        "über den gesamten Zeitraum; für beide Gruppen; seit dem Jahr 1990; in den Städten",
    ),
    "en": _combined(
        "{} {} {}.",
        "The survey; A comparison of regions; A look at the records; Our analysis",
        "shows clear differences; leaves many questions open; confirms earlier assumptions",
        "over the whole period; for both groups; since the year 1990; in the larger towns",
    ),
}


@dataclass
class Stock:
    """Dictionaries are by language, "de" or "en"."""

    people: list[tuple[str, str]] = field(default_factory=list)  # (family, given)
    titles: dict[str, list[str]] = field(default_factory=TITLES.copy)
    journals: dict[str, list[str]] = field(default_factory=JOURNALS.copy)
    bodies: dict[str, list[str]] = field(default_factory=BODIES.copy)
    prose: dict[str, list[str]] = field(default_factory=PROSE.copy)
    publishers: list[str] = field(default_factory=PUBLISHERS.copy)
    places: list[str] = field(default_factory=PLACES.copy)

    @classmethod
    def invented(cls, chance: random.Random, n_people: int) -> "Stock":
        return cls(
            [(chance.choice(FAMILY_NAMES), chance.choice(GIVEN_NAMES)) for _ in range(n_people)]
        )
