"""Invented citations that have no title, and differ only in numbers: cases, laws and archives."""

import random
from collections.abc import Iterator

# Each is one work in its ways of being cited. A lookalike has another value for one field.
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
     "EuGH, Rs. C-{page}/{yy}, ECLI:EU:C:{year}:{docket}, Rn. {volume}"),
    ("Gesetz über {word} vom {day}.{month}.{year}, BGBl. I S. {long}",
     "Gesetz über {word} v. {day}.{month}.{year} (BGBl. I, {long})"),
    ("BT-Drs. {senate}/{long}", "BT-Drs. {senate}/{long}, S. {volume}",
     "BT-Drucks. {senate}/{long}, {day} f."),
    ("Verordnung (EU) Nr. {page}/{year} des Rates, ABl. L {volume}",
     "Verordnung (EU) Nr. {page}/{year}"),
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
}
_RANGES = {
    "volume": (1, 160), "page": (1, 900), "day": (1, 28), "month": (1, 12), "year": (1950, 2020),
    "senate": (1, 19), "long": (100, 9999), "docket": (1, 900),
}  # fmt: skip
_TELLING = "page", "long", "day", "volume"


def numbered_works(chance: random.Random, names: list[str]) -> Iterator[list[str]]:
    """The citations of one work, and then those of others that are cited nearly alike."""
    ways = chance.choice(_KINDS)
    values = {key: chance.choice(words.split()) for key, words in _WORDS.items()}
    values |= {key: chance.randint(*bounds) for key, bounds in _RANGES.items()}
    values |= {"family": chance.choice(names), "word": chance.choice(names)}
    telling = [key for key in _TELLING if all(f"{{{key}}}" in way for way in ways)]
    for _ in range(chance.randint(1, 3)):
        yield [
            chance.choice(ways).format(
                **values,
                yy=f"{(values['year'] - 1) % 100:02}",
                at=values["page"] + chance.randint(1, 30),
            )
            for _ in range(chance.randint(1, 4))
        ]
        key, values["docket"] = chance.choice(telling), chance.randint(*_RANGES["docket"])
        if "day" not in telling:
            values["day"] = chance.randint(*_RANGES["day"])
        values[key] += chance.randint(1, 2 + _RANGES[key][1] // 10)
