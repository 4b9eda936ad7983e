"""An invented collection, with the names that a search or a count could get wrong."""

from spacy_authx import Mention, Result
from tests.helpers import REFERENCES
from tests.index_helpers import paper, record

VILLAGE = "Rauen, Christa (1999): Das Dorf im Umbruch. Ulm: Beck."
SENTENCE = "Das Dorf hat sich gewandelt (Rauen 1999: 12)."
MARKUP = '</script><img src="x" onerror="document.title = 1"> & <b>mehr</b>'
NAMES = ["Andreß, Hans", "Sørensen, Aage", "O’Reilly, Jacqueline", "Dvořák, Jiří", "Толстой, Лев"]


def collection():
    first = paper(
        "Archiv/dorf.pdf",
        VILLAGE,
        *REFERENCES,
        "Kardorff, Ernst von (1995): Forschung im Feld. Weinheim: Beltz.",
        "Ost, Uta (2001): Frauen und Vertrauen. Opladen: Campus.",
        by="Lindner, Paul",
        title="Leben auf dem Land",
        year="2016",
    )
    first.mentions = [Mention("Rauen 1999: 12", 4, None, "12", 0, context=SENTENCE)]
    second = paper(
        "Archiv/stadt.pdf",
        "Rauen, C. 1999: Das Dorf im Umbruch, Ulm.",
        "E. v. Kardorff, Forschung im Feld, Weinheim 1995.",
        "Lindner, Paul (2016): Leben auf dem Land. Bonn: Dietz.",
        "Stenographisches Protokoll, 21. Sitzung, zit. als Prot.",
        *(record(name, 2000 + n, f"Studie über {'abcde'[n] * 5}") for n, name in enumerate(NAMES)),
        record("West, Udo", 1990, MARKUP),
        by="Zeller, Ina",
        title="Wohnen in der Stadt",
    )
    second.references[3].confidence = 0.4  # One is doubtful, whatever the weights are.
    second.mentions = [Mention("Rauen, Dorf", 9, "31", reference=0, context="Vgl. Rauen, Dorf.")]
    many = (record(f"Nord{n}, Nina", 1900 + n, f"Bericht Nummer {n}") for n in range(40))
    partly = paper("Archiv/teil.pdf", *many)
    partly.unread_pages, partly.message = [2, 3], "No usable text on page 2-3."
    return [first, second, partly, Result("Archiv/scan.pdf", "encrypted", "It needs a password.")]
