"""Invented citations that have no title, and differ only in numbers: cases, laws and archives."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from babel.dates import get_month_names

# Each is one work in its ways of being cited.
_KINDS = (
    ("{reporter} {volume}, {page}", "{reporter} {volume}, {page} ({at})",
     "{reporter} {volume}, {page}, {at} f.", "{reporter} {volume}, {page} ff. – {word}",
     "{reporter} {volume}, S. {page}",
     "{court}, Urt. v. {day}.{month}.{year} – {senate} BvR {docket}/{yy}, "
     "{reporter} {volume}, {page}"),
    ("{court}, Urteil vom {day}.{month}.{year} – {senate} StR {page}/{yy}",
     "{court}, Urt. v. {day}.{month}.{year}, {senate} StR {page}/{yy}, Rn. {volume}",
     "{court} v. {day}.{month}.{year} - {senate} StR {page}/{yy}"),
    ("{court}, {journal} {year}, {page}", "{court} {journal} {year}, {page} ({at})",
     "{court}, {journal} {year}, S. {page}, {at}",
     "{court}, Urt. v. {day}.{month}.{year} – III ZR {docket}/{yy}, {journal} {year}, {page}"),
    ("{family}, {journal} {year}, {page}", "{family}, {journal} {year}, {page} ({at})",
     "{family} {journal} {year}, {page}, {at} f.", "{family}, in: {journal} {year}, S. {page} ff."),
    ("{family}, {journal} {volume} ({year}), {page}",
     "{family}, {journal} {volume} ({year}), S. {page} ({at})"),
    ("{family} v. {word}, {volume} U.S. {page} ({year})",
     "{family} v. {word}, {volume} U.S. {page}, {at} ({year})"),
    ("Case C-{page}/{yy}, {family} [{year}] ECR I-{long}", "EuGH, Rs. C-{page}/{yy} ({family})",
     "Case C-{page}/{yy}, {family}, para. {volume}",
     "EuGH, Urt. v. {day}.{month}.{year} – C-{page}/{yy}, {family}",
     "EuGH, Rs. C-{page}/{yy}, ECLI:EU:C:{year}:{docket}, Rn. {volume}",
     "Court of Justice, {chamber} Chamber, judgment of {date}, {family}, case C-{page}/{yy}",
     "CJEU, Judgment of {date}, {family} v {word}, C-{page}/{yy}, EU:C:{year}:{docket}"),
    ("European Court of Human Rights, judgment of {date}, {family} v. {word}, no. {long}/{yy}",
     "ECtHR, {family} v. {word}, App. no. {long}/{yy}, {date}, para. {at}",
     "EGMR, Urt. v. {day}.{month}.{year}, Nr. {long}/{yy} – {family}/{word}"),
    ("Decision of the {bench} Court of {date}, No. {page}-P",
     "{family}, Decision of the {bench} Court, No. {page}-P, dated {date}",
     "{bench} Court, {date}, No. {page}-P"),
    ("{bench} Court, judgment of {date}, {family} v. {word}",
     "{bench} Court, {family} v. {word}, judgment of {date}, par. {at}"),
    ("Gesetz über {word} vom {day}.{month}.{year}, BGBl. I S. {long}",
     "Gesetz über {word} v. {day}.{month}.{year} (BGBl. I, {long})",
     "{word}gesetz vom {datum}, BGBl. I {year}, S. {long}"),
    ("Law on {word}, No. {page}, dated {date}", "Law No. {page} of {date} on {word}",
     "Article {at} of Law No. {page} of {date}"),
    ("{state} CODE ANN. § {senate}-{volume}-{page} ({year})",
     "{state} Code § {senate}-{volume}-{page}(b)({month}) ({year})"),
    ("{word} Act, Pub. L. No. {volume}-{page}, {docket} Stat. {long} ({year})",
     "{word} Act of {year}, Pub. L. {volume}-{page}, § {at}"),
    ("Directive {year}/{page}/EU of the European Parliament and of the Council of {date} on {word}",
     "Directive {year}/{page}/EU", "RL {year}/{page}/EU", "Art. {at} of Directive {year}/{page}",
     "Richtlinie {year}/{page}/EU des Europäischen Parlaments und des Rates vom {datum}"),
    ("BT-Drs. {senate}/{long}", "BT-Drs. {senate}/{long}, S. {volume}",
     "BT-Drucks. {senate}/{long}, {day} f."),
    ("Verordnung (EU) Nr. {page}/{year} des Rates, ABl. L {volume}",
     "Verordnung (EU) Nr. {page}/{year}", "VO (EU) {page}/{year}",
     "Regulation (EU) No {page}/{year} of the European Parliament and of the Council of {date}"),
    ("{archive}, R {volume}/{long}", "{archive} R {volume}/{long}, Bl. {day}"),
    ("{family} an {word}, {day}.{month}.{year}, {archive}, Nr. {page}",
     "Brief von {family} an {word} vom {day}.{month}.{year}, in: {archive}, Nr. {page}"),
    ("{archive}, {word}, b. {page}, fasc. {senate}",
     "{archive}, {word}, b. {page}, fasc. {senate}, c. {day}r"),
    ("http://www.example.org/{senate}/{long}.htm (Zugriff am {day}.{month}.{year})",
     "www.example.org/{senate}/{long}.htm, abgerufen am {month}.{month}.{year}"),
    ("Interview mit {family} am {day}.{month}.{year}",
     "Interview mit {family}, {day}.{month}.{year}"),
)  # fmt: skip
_WORDS = {
    "reporter": "BVerfGE BGHZ BGHSt BVerwGE RGZ BAGE",
    "court": "BGH BVerfG BAG OLG BVerwG",
    "journal": "NJW JZ ZRP NStZ AcP DÖV NVwZ ZStW",
    "archive": "BArch GStA HStAS ASVe TNA StAM",
    "chamber": "First Second Third Fourth Fifth Grand",
    "bench": "Constitutional Supreme High Federal Administrative",
    "state": "ALA. GA. IND. MISS. TENN. UTAH VA.",
}
_RANGES = {
    "volume": (1, 160), "page": (1, 900), "day": (1, 28), "month": (1, 12), "year": (1950, 2020),
    "senate": (1, 19), "long": (100, 9999), "docket": (1, 900),
}  # fmt: skip
_TELLING = "page", "long", "day", "volume"

Values = dict[str, Any]


def numbered_works(chance: random.Random, names: list[str]) -> Iterator[list[str]]:
    """The citations of one work, and then those of others that could be taken for it."""
    ways, values = chance.choice(_KINDS), _drawn(chance, names)
    for _ in range(chance.randint(1, 3)):
        yield _citations(chance, ways, values)
        values = _with_one_number_changed(chance, ways, values)
    # Courts decide many cases on one day, and a law may share a year and a number with any of them.
    same_date = {key: values[key] for key in ("day", "month", "year")}
    yield _citations(chance, ways, _drawn(chance, names) | same_date)
    for others in chance.sample([own for own in _KINDS if own != ways], 2):
        shared = same_date if chance.random() < 0.5 else {"year": values["year"]}
        number = {chance.choice(["page", "volume"]): values[chance.choice(["page", "day"])]}
        yield _citations(chance, others, _drawn(chance, names) | shared | number)


def _drawn(chance: random.Random, names: list[str]) -> Values:
    values: Values = {key: chance.choice(words.split()) for key, words in _WORDS.items()}
    values |= {key: chance.randint(*bounds) for key, bounds in _RANGES.items()}
    return values | {"family": chance.choice(names), "word": chance.choice(names)}


def _with_one_number_changed(chance: random.Random, ways: Sequence[str], values: Values) -> Values:
    telling = [key for key in _TELLING if all(f"{{{key}}}" in way for way in ways)] or ["day"]
    changed = values | {"docket": chance.randint(*_RANGES["docket"])}
    if "day" not in telling:
        changed["day"] = chance.randint(*_RANGES["day"])
    key = chance.choice(telling)
    changed[key] += chance.randint(1, 2 + _RANGES[key][1] // 10)
    return changed


def _citations(chance: random.Random, ways: Sequence[str], values: Values) -> list[str]:
    day, month, year = values["day"], values["month"], values["year"]
    printed = values | {
        "yy": f"{(year - 1) % 100:02}",
        "date": f"{day} {get_month_names(locale='en')[month]} {year}",
        "datum": f"{day}. {get_month_names(locale='de')[month]} {year}",
    }
    return [
        chance.choice(ways).format(**printed, at=values["page"] + chance.randint(1, 30))
        for _ in range(chance.randint(1, 4))
    ]
