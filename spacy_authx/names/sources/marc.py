"""What the fields of a MARC 21 record say."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from ...records.reference import Name, WorkType
from ...words.particles import TRAILING_PARTICLES, particle_in
from .person_ids import gnd_in, orcid_in
from .record import Record, Role
from .written_names import names_in

_PERSONS, _BODIES = ("100", "700"), ("110", "710")
_FAMILY = "3"  # as in "Fugger, Familie"
# Codes of $4, and words of $e. Illustrators, supervisors and the like have no role of ours.
_RELATORS: dict[Role, re.Pattern[str]] = {
    "author": re.compile(r"(?:aut|cre|(?:joint )?author|auteur)$|verf(?:\b|asser(?:in)?$)|autor"),
    "editor": re.compile(
        r"(?:edt|edc|com|isb|ctb|oth|eds?|hg|red)$|editor|éditeur sc|hrsg|herausg|bearb|compil"
        r"|issuing|contributor|mitwirk|mitarb|sonstige|other"
    ),
    "translator": re.compile(r"trl?$|transl|übers|tradu"),
}
_NOT_SORTED_ON = re.compile("<<|>>|[\x98\x9c]")
_CLOSING_STOP = re.compile(r"(?<=[^\W\d_]{2})(?<!\b(?:Th|Ch|Ph|St))\.$")
_CLOSING_SIGNS = re.compile(r"(?:\s*[/:;=,]|(?<!\b[^\W\d_])(?<!\.)\.)+$")
_UNKNOWN = re.compile(r"s\. ?[ln]\b|o\. ?O\b|not identified|nicht ermittelbar", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:[.,/-]\d+)*|\b[IVXL]+\b")
# 773 $g is free text: "Vol. 32, no. 2 (2003), p. 101-120", "32(2003), 2, Seite 101-120".
_IN_HOST = {
    "volume": re.compile(r"(?:^|\b(?:volume|vol|bd|band|jg|jahrgang)[.:]? ?)(\d+)", re.I),
    "issue": re.compile(r"(?:\b(?:number|no|nr|heft|h|issue)[.:]? ?|\d\), ?)(\d+(?:/\d+)?)", re.I),
    "pages": re.compile(r"\b(?:pages?|pp?|seiten?|s)[.:]? ?(\d+(?: ?[-–] ?\d+)?)", re.I),
}
_RELATED_RESOURCE = "2"
_NOT_THE_WORK = re.compile(r"inhalts|contents|cover|verlags|klappen|description|rezension", re.I)


class MarcField(NamedTuple):
    tag: str
    first_indicator: str
    second_indicator: str
    subfields: list[tuple[str, str]]  # A control field has one, without a code.

    def values(self, *codes: str) -> list[str]:
        return [text for code, text in self.subfields if code in codes]


class _Fields(defaultdict[str, list[MarcField]]):
    """Those of one record, by their tags."""

    def texts(self, tag: str, code: str = "") -> list[str]:
        return [text for field in self[tag] for text in field.values(code)]

    def first(self, tag: str, code: str) -> str:
        return next(filter(None, map(_bare, self.texts(tag, code))), "")


def marc_record(fields: list[MarcField]) -> Record:
    record, by_tag = Record(), _Fields(list)
    for field in fields:
        by_tag[field.tag].append(field)
        if field.tag in _PERSONS or field.tag in _BODIES:
            _add_names(field, record)
    record.type = _type(by_tag)
    record.files = [
        address
        for field in by_tag["856"]
        if field.second_indicator != _RELATED_RESOURCE
        and not any(map(_NOT_THE_WORK.search, field.values("3")))
        for address in field.values("u")
    ]
    dois = [
        doi for field in by_tag["024"] if "doi" in field.values("2") for doi in field.values("a")
    ]
    series = "490" if by_tag["490"] else "830" if by_tag["830"] else "440"
    record.fields = {
        "record": "".join(by_tag.texts("001")[:1]),
        "edition": by_tag.first("250", "a"),
        "series": by_tag.first(series, "a"),
        "series_number": _number(by_tag.first(series, "v")),
        "isbn": " ; ".join(by_tag.texts("020", "a")),
        "doi": " ".join(dois or [file for file in record.files if "doi.org/" in file]),
        **_title(by_tag),
        **_imprint(by_tag),
    }
    if record.type in ("article", "chapter"):
        record.fields |= _host(by_tag)
    return record


def without_closing_signs(name: str) -> str:
    """The full stop that closes a field belongs to a name only after an initial."""
    return _CLOSING_STOP.sub("", _plain(name).rstrip(" ,"))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_NOT_SORTED_ON.sub("", text).split()))


def _bare(text: str) -> str:
    """Without the signs of ISBD: those that close it, and the brackets of what was supplied."""
    text = _CLOSING_SIGNS.sub("", _plain(text))
    return text.strip("[]") if "[" not in text[1:] and "]" not in text[:-1] else text


def _number(text: str) -> str:
    """The 2 of "Band 2"."""
    found = _NUMBER.search(text)
    return found[0] if found else text


def _type(fields: _Fields) -> WorkType | None:
    level = "".join(fields.texts("leader"))[7:8]
    if level in ("a", "b") or (fields["773"] and level not in ("m", "d")):
        is_in_book = fields.texts("773", "z") or fields.first("773", "7")[3:4] == "m"
        return "chapter" if is_in_book else "article"
    if fields["502"]:
        return "thesis"
    return "book" if level in ("m", "d") else "other" if level.strip() else None


def _title(fields: _Fields) -> dict[str, str]:
    parts = [part for field in fields["245"][:1] for part in field.values("a", "b", "p")]
    title = ": ".join(filter(None, (_CLOSING_SIGNS.sub("", _plain(part)) for part in parts)))
    return {"title": title, "volume": ",".join(_number(_bare(n)) for n in fields.texts("245", "n"))}


def _imprint(fields: _Fields) -> dict[str, str]:
    # The other 264s name the printer, the distributor, or the year of the copyright.
    stated = [field for field in fields["264"] if field.second_indicator in "1 "] + fields["260"]
    place, publisher, date = (
        next((_bare(text) for field in stated for text in field.values(code)), "") for code in "abc"
    )
    coded_year = "".join(fields.texts("008"))[7:11]
    return {
        "place": "" if _UNKNOWN.search(place) else place,
        "publisher": "" if _UNKNOWN.search(publisher) else publisher,
        "year": " ".join((date, coded_year, *fields.texts("264", "c"), *fields.texts("773", "g"))),
    }


def _host(fields: _Fields) -> dict[str, str]:
    host = {"container": fields.first("773", "t") or fields.first("773", "a")}
    for field, pattern in _IN_HOST.items():
        if found := next(filter(None, map(pattern.search, fields.texts("773", "g"))), None):
            host[field] = found[1]
    return host


def _add_names(field: MarcField, record: Record) -> None:
    if field.tag in _BODIES or field.first_indicator == _FAMILY:
        names = [Name(literal=". ".join(map(_bare, field.values("a", "b"))))]
    else:
        printed = [name for _, name in names_in(_personal_name(field))]
        record.counted += printed
        names = [Name(name.literal) if name.literal else name for name in printed]  # "Homer"
    # With a title, the field names another work.
    if (role := _role(field)) and not (field.tag.startswith("7") and field.values("t")):
        ids = " ".join(field.values("0", "1"))
        for name in names:
            name.gnd, name.orcid = gnd_in(ids), orcid_in(ids)
            record.names.append((role, name))


def _personal_name(field: MarcField) -> str:
    """$a is the name. $c holds titles, such as "Freiherr von", and their particle belongs to it."""
    name = without_closing_signs("".join(field.values("a")[:1]))
    if TRAILING_PARTICLES.search(name) or name[:1].islower():
        return name
    particles = (particle_in(without_closing_signs(title)) for title in field.values("c"))
    return name + next((f" {particle}" for particle in particles if particle), "")


def _role(field: MarcField) -> Role | None:
    relators = [_bare(text).lower().rpartition("/")[2] for text in field.values("4", "e")]
    for role, pattern in _RELATORS.items():
        if any(map(pattern.match, relators)):
            return role
    if field.tag.startswith("1"):
        return "author"
    return None if any(relators) else "editor"
