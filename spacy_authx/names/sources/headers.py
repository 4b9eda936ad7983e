"""What the header of a table says about its columns."""

import re
import unicodedata
from typing import NamedTuple

from ...errors import ReadError
from .record import Role

_PERSON = "creator|contributor|author|editor|autor|auteur|verfasser|herausgeber|person"
_OF_PERSON = rf"(des|der|of|del?|du|l)*({_PERSON})(s|en|in|innen|e)?"
_FAMILY = (
    "(family|last|sur|nach|familien|zu|achter)(name|naam)?|lname|nomdefamille|apellido|cognome"
    "|sobrenome"
)
_GIVEN = "(given|first|fore|vor|ruf|voor|christian)(name|naam)?|fname|pr[eé]nom"
# A cell is matched by its letters alone, so "Author 2: first name" is "authorfirstname".
_HEADERS = {
    "family": rf"({_OF_PERSON})?({_FAMILY})[sn]?({_OF_PERSON})?",
    "given": rf"({_OF_PERSON})?({_GIVEN})[sn]?({_OF_PERSON})?",
    "count": r"count|n|freq|frequency|anzahl|häufigkeit|haeufigkeit",
    "particle": r"namenszusatz|(name)?(prefix|präfix|particle)|partikel|tussenvoegsel",
    "persons": rf"(dc|dcterms|main|first|last|added|haupt|weitere)?({_PERSON})+"
    r"(s|en|in|innen|str|names?|fullnames)?(de|en\w*)?|(full)?name[ns]?|nom|nome|nombre|naam",
}
# Of several columns for one field, the earliest word here that has a value is taken.
_FIELDS = {
    "record": "id recordid record key citationkey citekey bibtexkey ppn idn mmsid eid itemid "
    "katalogid datensatzid identifier kennung nr lfdnr signatur",
    "type": "itemtype documenttype dokumententyp dokumenttyp publikationstyp referencetype "
    "type typ",
    "title": "title titel documenttitle articletitle haupttitel hauptsachtitel sachtitel titre "
    "booktitle buchtitel",
    "subtitle": "subtitle untertitel titelzusatz zusatz",
    "year": "publicationyear year jahr erscheinungsjahr jahrermittelt yearderived pubyear "
    "dateissued issued publicationdate erscheinungsdatum date datum année",
    "container": "publicationtitle sourcetitle containertitle container journal journaltitle "
    "zeitschrift zeitschriftzeitung periodical journalbook booktitle buchtitel sammelwerk "
    "erschienenin übergeordnetertitel parentreference in relationispartof venue",
    "volume": "volume vol band bandnr jahrgang",
    "issue": "issue heft heftnummer heftnr",
    "pages": "pages page seiten seitenvonbis pagerange seitenbereich",
    "first_page": "pagestart startpage firstpage",
    "last_page": "pageend endpage lastpage",
    "publisher": "publisher verlag verlage publishers",
    "place": "place ort verlagsort verlagsorte erscheinungsort placeofpublication publisherplace",
    "series": "series seriestitle reihe reihentitel schriftenreihe relationispartofseries",
    "series_number": "seriesnumber reihennummer bandnrderreihe",
    "edition": "edition auflage",
    "doi": "doi identifierdoi doilink",
    "isbn": "isbn identifierisbn",
}
_FILES = re.compile(
    r"(pdf)?(file|datei)(s|en|names?|namen?|paths?|pfad|attachments)?|pdfs?|paths?|pfade?"
    r"|pdf(name|path|pfad)|attachments?|anhang|anhänge|lokaledateien|localfiles"
)
_TRANSLATORS = re.compile(r"(contributor)?translators?|(ü|ue)bersetzer(in|innen)?")
_EDITORS = re.compile(r"editor|herausgeber|contributor(?!author)")
# Names that a list of names has no header for.
_OTHER_NAMES: dict[str, Role] = {
    "hrsg": "editor", "hg": "editor", "institution": "editor", "körperschaft": "editor",
    "autorherausgeberoderinstitution": "author", "authoreditorororganization": "author",
}  # fmt: skip
# DSpace writes "dc.title[de_DE]".
_AROUND_FIELD = re.compile(r"^dc(?:terms)?[.:]|\[.*\]$")


class WorkColumns(NamedTuple):
    fields: dict[str, list[int]]
    files: list[int]
    roles: dict[int, Role]  # of the columns with names
    full_names: int | None  # Scopus has the authors twice.
    width: int

    def count_known(self) -> int:
        return len(self.fields) + len(self.files) + len(self.roles)


class Columns(NamedTuple):
    parts: tuple[tuple[int, int], ...] = ()  # the family and the given name of each person
    counts: int | None = None
    persons: tuple[int, ...] = ()  # "Family, Given"
    particles: int | None = None  # "von", for the first person


def columns_of(row: list[str]) -> Columns | None:
    """None if the row is no header."""
    names = list(map(_letters, row))
    family, given, counts, particles, persons = (
        [n for n, name in enumerate(names) if re.fullmatch(pattern, name)]
        for pattern in _HEADERS.values()
    )
    # "First author" is a person, and no given name.
    family, given = ([n for n in part if n not in persons] for part in (family, given))
    count = counts[0] if counts else None
    particle = particles[0] if particles else None
    if family and given:
        return Columns(tuple(zip(family, given, strict=False)), count, particles=particle)
    if persons and (family or given):  # Beside a column for one part, "Name" is the other.
        parts = (family or persons)[0], (given or persons)[0]
        return Columns((parts,), count, particles=particle)
    if counts and (family or given):
        raise ReadError("unreadable", 'Its header needs both a "family" and a "given" column.')
    return Columns(counts=count, persons=tuple(persons)) if persons else None


def work_columns_of(row: list[str], columns: Columns) -> WorkColumns | None:
    """None if the row is no header of titles or files. `columns` are those of its persons."""
    names = [_letters(_AROUND_FIELD.sub("", cell.lower())) for cell in row]
    fields = {
        field: [n for word in words.split() for n, name in enumerate(names) if name == word]
        for field, words in _FIELDS.items()
    }
    # "Book title" is the container only beside another title.
    if titles := [n for n in fields["title"] if n not in fields["container"]]:
        fields["title"] = titles
    fields["container"] = [n for n in fields["container"] if n not in fields["title"]]
    files = [n for n, name in enumerate(names) if _FILES.fullmatch(name)]
    if not (fields["title"] or files):
        return None
    roles: dict[int, Role] = {}
    for n, name in enumerate(names):
        if _TRANSLATORS.fullmatch(name):
            roles[n] = "translator"
        elif name in _OTHER_NAMES:
            roles[n] = _OTHER_NAMES[name]
        elif n in columns.persons or any(n == family for family, _ in columns.parts):
            roles[n] = "editor" if _EDITORS.search(name) else "author"
        elif re.fullmatch(_HEADERS["persons"], name) and _EDITORS.search(name):
            roles[n] = "editor"  # Only the authors are in parts.
    full_names = names.index("authorfullnames") if "authorfullnames" in names else None
    fields = {field: found for field, found in fields.items() if found}
    return WorkColumns(fields, files, roles, full_names, len(row))


def _letters(cell: str) -> str:
    return re.sub(r"[\W\d_]", "", unicodedata.normalize("NFC", cell).lower())
