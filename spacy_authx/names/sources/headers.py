"""What the header of a table says about its columns."""

import re
import unicodedata
from typing import NamedTuple

from ...errors import ReadError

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


class Columns(NamedTuple):
    parts: tuple[tuple[int, int], ...] = ()  # the family and the given name of each person
    counts: int | None = None
    persons: tuple[int, ...] = ()  # "Family, Given"
    particles: int | None = None  # "von", for the first person


def columns_of(row: list[str]) -> Columns | None:
    """None if the row is no header."""
    names = [re.sub(r"[\W\d_]", "", unicodedata.normalize("NFC", cell).lower()) for cell in row]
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
