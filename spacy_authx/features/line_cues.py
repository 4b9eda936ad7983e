"""Headings, and the numbers, keys and bullets that begin an entry. A model weighs them."""

import re
from enum import IntEnum


class Heading(IntEnum):
    NONE = 0
    REFERENCES = 1
    NOTES = 2
    BACK_MATTER = 3
    SERIES = 4
    CHAPTER = 5


_HEADINGS = {
    Heading.REFERENCES: r"""\w{0,30}(
        literatur(e|a|verzeichnis|liste|hinweise?|angaben|nachweise?|e?cited|undquellen\w*|auswahl
        |übersicht)?|bibliogra(ph|f)[iyí]\w{0,16}|quellen(verzeichnis|angaben)?
        |r[eé]f[eéê]r[eêé]n[czt]\w{0,18}|(works|sources)(cited|consulted)|(primary|secondary)sources
        |furtherreadings?|schrifttum|литератур[аы]|источник\w+|библиография|βιβλιογραφία|参考文献)""",
    Heading.NOTES: r"(end|foot|fu(ß|ss))?note[sn]|anmerkungen|примечания",
    Heading.BACK_MATTER: r"""(appendi|anhang|anlage|annex|abstract|zusammenfassung|summary|résumé
        |acknowledg|danksagung|(zu|über)(den|die|dem|r|m)(autor|verfasser|person)|abouttheauthor
        |author(s|bio|contrib|details)|autor(en|in)|biogra|korrespondenz|anschrift|kontakt
        |supplementary|tab(le|elle)|fig(ure)?$|abbildung|index|register|inhalt|contents
        |impressum)\w*""",
    Heading.SERIES: r"""\w*(erschienen|veröffentlichungen|publikationen|publications|papers|series
        |reihe|lieferbar|arbeitspapiere|bestell)\w*""",
    Heading.CHAPTER: r"""(kapitel|chapter|einleitung|introduction|fazit|conclusion|schluss
        |discussion)\w*""",
}
_HEADING = re.compile(
    "|".join(f"(?P<{heading.name}>{pattern})" for heading, pattern in _HEADINGS.items()), re.VERBOSE
)
_NOT_LETTERS = re.compile(r"^[IVX]+\.? |[\W\d_]+")
MAX_HEADING = 60


class Marker(IntEnum):
    """What may begin an entry or a note. Each but the first and last is that group of `MARKER`."""

    NONE = 0
    IN_BRACKETS = 1
    KEY = 2
    WITH_STOP = 3
    IN_PARENTHESES = 4
    BARE = 5
    GLUED = 6
    RAISED = 7
    BULLET = 8
    ASTERISK = 9
    LINE_BEFORE = 10  # a number that stood alone on the line before


MARKER = re.compile(
    r"""(?: \[(\d{1,4})\]\.?
      | \[([^\W\d]\S{0,14}?[ ]?\d{2,4}[a-z]?|[A-Z][A-Za-z]{0,4}\+?\d?)\](?=\s*[^\W\d])
      | (\d{1,4})\.(?=\s|[^\W\d]|$)(?<!1[4-9]\d\d\.)(?<!20\d\d\.)
      | \(?(\d{1,3})\)
      | (\d{1,3})(?=\s+[^\d\s]|$)
      | (\d{1,3})(?=[A-ZÄÖÜ„“"‘])
      | ([⁰¹²³⁴-⁹]{1,3})\)?
      | ([•·▪■●○◦‣►➢\uf0a7\uf0b7])
      | ([*†‡]+)\)?
    )\s*""",
    re.VERBOSE,
)
# No marker, since most such lines continue a sentence: "7 42 U.S.C. § 1983".
LOOSE_NUMBER = re.compile(r"(\d{1,4})(?:\s+(?=\S)|(?=[a-z§]))")
# How a publisher's list begins an item: "Band 12", "WP 04/2", "SP III 2005-101".
SERIAL = re.compile(
    r"(?:[A-Z][\w-]+ ){0,2}(?:(?:Nr|No|Bd|Band|Vol|Heft|Paper|Papier)\.? ?\d+(?: ?[:(A-ZÄÖÜ]|$)"
    r"|\d\d(?:\d\d)?[-/]\d{1,3}[a-z]?(?: [A-ZÄÖÜ]|$))"
)
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def heading_of(line: str) -> Heading:
    """Only letters count, so numbering and letter-spacing do no harm."""
    if len(line) > MAX_HEADING or line[:1].islower() or line[-1:] in ",;-":
        return Heading.NONE
    if line.endswith(".") and " " in line:
        return Heading.NONE
    found = _HEADING.fullmatch(_NOT_LETTERS.sub("", line).lower())
    if not found or (line[-1].isdigit() and found.lastgroup in ("REFERENCES", "NOTES")):
        return Heading.NONE  # With a page number, it is an entry in the table of contents.
    return Heading[found.lastgroup or "NONE"]


def number_of(marker: re.Match[str]) -> int:
    """0 for a key or a bullet."""
    printed = marker[marker.lastindex or 0].translate(SUPERSCRIPTS)
    return int(printed) if printed.isdecimal() else 0
