"""Invent lists that look like references and are none, and entries that look like no reference."""

import random
import re

from scripts.invent.stock import Stock
from scripts.invent.works import invent_person

# Bars divide choices. Each kind has its headings, and the patterns of which a list keeps to one.
_KINDS = {
    "index": (
        "Personenregister|Namenregister|Register|Name index|Index of names|Index|Author Index"
        "|Index des noms|Indice dei nomi|Namensverzeichnis",
        "{family}, {given} {pages}|{family}, {given}, {pages}|{family}, {initials} {pages}"
        "|{family}, {given} ({born}-{year}) {pages}|{family}, {given} ({born}–{year}), {role} {pages}"
        "|{family}, {given} {initials}, {pages}, {pages}|{topic} {pages}|{family}, {initials}, {pages}",
    ),
    "members": (
        "Mitglieder|Mitgliederverzeichnis|Teilnehmerliste|Vorstand|Members|List of participants"
        "|Editorial Board|Wissenschaftlicher Beirat|Gesprächspartner|Program Committee|Nachrufe",
        "{family}, {given} (seit {year}), {place}|{family}, {given}, {degree}, {place}"
        "|{family}, {given} ({born}–{year}), {role}, {place}|{given} {family}, {unit}, {country}"
        "|{family}, {initials} ({university})|{degree} {given} {family} ({place}), {role} seit {year}"
        "|{family}, {given}, geb. {born} in {place}, {role}|{given} {family} ({place}, {year})"
        "|{family}, {given} (member since {year}), {university}",
    ),
    "affiliations": (
        "Affiliations|Author details|Anschriften|Adressen|Referees|References|Referenzen|Contact",
        "{unit}, {university}, {place}, {country}|Also at {unit}, {university}, {place}, {country}"
        "|{university}, {unit}, {street}, {zip} {place}, {country}|{university}, {place}, {country}"
        "|{degree} {given} {family}, {unit}, {university}, {place}. Tel. 0{zip} {number}."
        "|{given} {family}, {university}, {street}, {zip} {place}. E-Mail: {mail}"
        "|{unit}, {university}, {street}, {zip}-{number} {place}, {country}. {mail}"
        "|{university}, {unit}, {unit}, {street}, {other}, CEP {zip}-{number}, {place}, {country}"
        "|{unit}, {unit}, {university} ({acronym}) - {place} ({acronym}), {country}."
        "|{acronym}, {university}, {acronym}/{acronym}{digit}, {place}; {country}."
        "|{acronym} U{number} - {unit} - {university}, {street}, {zip} {place}, {country}"
        "|{role} at the {unit} of the {university} ({acronym}), {place}, {country}. E-mail: {mail}"
        "|{unit}, {place}, {country}"
        "|Corresponding author: {given} {family}, {university} ({mail})"
        "|{role}, {unit}, {university}. ORCID: https://orcid.org/0000-000{digit}-{year}-{born}",
    ),
    "lives": (
        "Zu den Autoren|Notes on contributors|Lebenslauf|Education|Employment|Biographien|Zeittafel",
        "{family}, {given}, {degree}, geb. {born}, {role} an der {university}. Schwerpunkte: {topic}."
        "|{given} {family} (b. {born}) is {role} at {university}, and works on {topic}."
        "|{born}-{year} {role}, {university}, {place}.|{year} {degree} in {topic}, {university}."
        "|{given} {family} ({born}–{year}), {role} in {place}, seit {year} in {country}."
        "|{family}, {given} ({born}–{year}): {role}, {born} Studium in {place}, {year} {role}.",
    ),
    "examples": (
        "Examples|Beispiele|Overview|Übersicht|Tabellenverzeichnis|List of figures|Appendix",
        "({number}) {letter}. dass {given} dem {role} das Buch gibt|{letter}. * {given} {family} thinks that {given} left."
        "|{letter}. {given} hat {place} {year} besucht. (COSMAS, {digit}.{digit}.{year})"
        "|‘{given} gives the book to {family}.’|{country} ({family} {year}; {other} & {family} {born}),"
        "|{topic} ({family} & {other} {year}),|Tabelle {digit}: {topic}, {place} {born}–{year} . . . {number}"
        "|Figure {digit}. {topic} in {place}, {born}-{year}|{place} {year} {number} {digit},{digit} {number}"
        '|<persName ref="#{letter}{number}">{given} {family}</persName>, <date>{year}</date>'
        '|<{letter} xmlns="http://www.{host}/ns/{year}" n="{number}">{place}</{letter}>'
        "|{place} {measure}; {measure} ({digit}) {measure}–{measure} {topic} {other} {measure}"
        "|{topic} {measure} ({measure}) {measure}*** n = {number}; P < 0.0{digit}"
        "|{family}, {given} ({year}) {measure} {measure} {number} %"
        "|{acronym}, {acronym}, {acronym} and {acronym} ({year})"
        "|{letter}{digit} = names.split(',')[{digit}]",
    ),
    "imprint": (
        "Impressum|Imprint|Article history",
        "Received {digit} March {year}; accepted {digit} June {year}|© {year} {university}, {place}"
        "|© The Author(s) {year}. Published by {university}. All rights reserved."
        "|Funding: This research was funded by the {university} (grant {acronym}-{zip}, {year})."
        "|Gefördert von der {acronym}, Projekt {zip}, {born}–{year}."
        "|ISSN {born}-{year}|Downloaded from {site} on {digit} May {year}"
        "|This work is licensed under CC BY 4.0, https://creativecommons.org/licenses/by/4.0/"
        "|Eingereicht am {digit}.{digit}.{year}, angenommen am {digit}.{digit}.{year}",
    ),
}
SUBHEADINGS = """Primärliteratur|Sekundärliteratur|Quellen|Gedruckte Quellen|Internetquellen|Darstellungen
|Monographien|Aufsätze|Online-Ressourcen|Primary Sources|Secondary Sources|Books|Journal articles
|Websites|Reports and working papers|Sources imprimées|Ouvrages|Articles|Fonti|Weiterführende Literatur
|A. Archivalien|II. Literatur|2. Zeitschriftenaufsätze|Kapitel 3|Chapter 2|Legislation|Newspapers|B|K
|1.2 Editionen und Regesten|Further reading|Unpublished material""".replace("\n", "").split("|")
_SERIES_HEADINGS = (
    "Bisher erschienen|Weitere Bände dieser Reihe|Recent papers|Also available|- {acronym} -"
    "|{place}er Forschungsberichte|{acronym} Working Papers|Schriften des Instituts für {topic}"
)
_SERIES_LABELS = (
    "Nr. #|No. #|Band #|Bd. #|Heft #|{acronym} Nr. #|Working Paper #|{acronym} 05/#|2009-#"
)
_SERIES_FORMS = (
    "LABEL {family}, {initials}: TITLE.|LABEL: {given} {family}: TITLE. {place} {year}."
    "|LABEL\n{family}, {given} ({year}): TITLE.|LABEL\n{year}\n{family}, {initials}, & {other}, K.: TITLE."
    "|LABEL {family}, {given}/{other}, Eva: TITLE, {year}, {number} S.|LABEL\n{given} {family}\nTITLE"
)
_RULES = "______. |______, |———. |———. |---. |—, |_____ |– |— |– |ders. |dies. |Ders., |Id., "
_ROLES = ", ed. |, editor. |, eds. |, trans. | (Hrsg.) | (Hg.), | (org.). | (dir.), "
_WORDS = {
    "degree": "Dr.|Prof. Dr.|Prof.|PhD|M.A.|Dr. phil.|Dipl.-Soz.",
    "role": "Historiker|Professorin|Pfarrer|Research Fellow|Lecturer|Ministerialrat|Professor|Juristin",
    "country": "Germany|Deutschland|USA|Brasil|France|Italy|United Kingdom|Österreich|Japan|Russia",
    "unit": "Department of {topic}|Institut für {topic}|Departamento de {topic}|School of {topic}"
    "|Laboratoire de {topic}|Dipartimento di {topic}|{initials} {other} Institute of {topic}"
    "|Programa de Pós-graduação em {topic}|Centro de {topic}, Curso de {topic}|Fachbereich {topic}",
    "university": "University of {place}|Universität {place}|Universidade Federal de {place}"
    "|{place} State University|Université de {place}|Università di {place}|{other} College",
    "street": "{other}straße {number}|{number} {other} Road|Av. {given} {other}, {number}|Avenida Doutor {given} {other} {year}|{digit} rue {given} {other}",
    "mail": "{letter}.{other}@{host}",
    "site": "journals.{host}|https://academic.{host}/{letter}/article/{number}",
    "host": "{acronym}.org|uni-{place}.de|{other}.edu|{other}.com",
}


def invent_lookalikes(stock: Stock, chance: random.Random, size: int) -> tuple[str, list[str]]:
    """A heading, and the lines of its list."""
    kind = chance.choice(list(_KINDS))
    heading, pattern = (chance.choice(own.split("|")) for own in _KINDS[kind])
    lines = [_filled(pattern, stock, chance) for _ in range(size)]
    return heading, sorted(lines) if kind in ("index", "members") else lines


def invent_series(stock: Stock, chance: random.Random, size: int) -> tuple[str, list[str]]:
    """A publisher's other titles. Only their numbers and their place tell them from references."""
    heading = _filled(chance.choice(_SERIES_HEADINGS.split("|")), stock, chance)
    label = _filled(chance.choice(_SERIES_LABELS.split("|")), stock, chance)
    form, first, lines = chance.choice(_SERIES_FORMS.split("|")), chance.randint(1, 60), []
    for number in range(first, first + size):
        title = chance.choice(stock.titles[chance.choice(["de", "en"])])
        text = _filled(form, stock, chance).replace("TITLE", title)
        lines += text.replace("LABEL", label.replace("#", str(number))).split("\n")
    return heading, lines


def _filled(pattern: str, stock: Stock, chance: random.Random) -> str:
    person, born = invent_person(stock, chance), chance.randint(1750, 1960)

    def value(slot: re.Match[str]) -> str:
        if slot[1] in _WORDS:
            words = re.sub(r"\{(\w+)\}", value, chance.choice(_WORDS[slot[1]].split("|")))
            return words.lower().replace(" ", "") if slot[1] == "host" else words
        pages = sorted(chance.sample(range(3, 500), chance.choice([1, 2, 3, 5, 14])))
        values = {
            "family": person.family, "given": person.given, "initials": f"{person.given[:1]}.",
            "other": chance.choice(stock.people)[0], "place": chance.choice(stock.places),
            "born": born, "year": born + chance.randint(20, 64), "zip": chance.randint(10_000, 99_999),
            "number": chance.randint(2, 300), "digit": chance.randint(1, 9), "acronym": "".join(chance.choices("ABCDEFGILMNPRSTU", k=chance.randint(2, 5))),
            "measure": f"{chance.uniform(0, chance.choice([1, 99, 999])):.{chance.randint(1, 2)}f}",
            "letter": chance.choice("abcde"),
            "topic": " ".join(re.findall(r"\w{4,}", chance.choice(stock.titles[chance.choice(["de", "en"])]).title())[: chance.randint(1, 3)]),
            "pages": ", ".join(f"{n}{chance.choice(['', '', '', 'f.', f'–{n + 2}'])}" for n in pages),
        }  # fmt: skip
        return str(values[slot[1]])

    return re.sub(r"\{(\w+)\}", value, pattern)


def made_odd(references: list[str], chance: random.Random) -> list[str]:
    """Some become a bare link, end in one, have a rule for their names, or no names."""
    rule = chance.choice(_RULES.split("|"))
    changed = []
    for n, text in enumerate(references):
        path = "/".join(re.findall("[a-z]{4,}", text.lower())[:2])
        link = chance.choice([
            f"https://www.example.org/{path}/", f"http://example.de/{path}.html",
            f"doi: 10.{chance.randint(1000, 9999)}/{path}.{chance.randint(1, 999):03}",
            f"https://doi.org/10.{chance.randint(1000, 9999)}/{chance.randint(1, 99_999)}",
        ])  # fmt: skip
        roll, after_names = chance.random(), re.search(r"\(?\d{4}\b(?=.{30})", text[:70])
        if roll < 0.1 and link.startswith("h"):
            text = link + chance.choice(["", "."])
        elif roll < 0.45:
            text += f" {link}" + chance.choice(["", "", ".", f" PMID: {chance.randint(1, 10**8)}"])
        elif roll < 0.7 and n and after_names:
            role = chance.choice(_ROLES.split("|")) if chance.random() < 0.25 else ""
            text = (rule.rstrip("., ") + role if role else rule) + text[after_names.start() :]
        elif roll < 0.78 and (title := re.search(r"\d{4}\W{2,3}(?=[A-Z].{20})", text[:70])):
            text = f"{text[title.end() :].rstrip('.')}, {title[0][:4]}."
        changed.append(text)
    return changed
