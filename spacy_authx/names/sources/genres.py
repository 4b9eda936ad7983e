"""Our type of a work, from what any format or program calls it. Their words do not clash."""

import re
from functools import lru_cache

from ...records.reference import WorkType

# Each by its letters alone: CSL, Crossref, OpenAlex, BibTeX, RIS, Zotero, Scopus, DSpace, Citavi.
_WORDS: dict[WorkType, str] = {
    "article": """article articlejournal articlemagazine journalarticle magazinearticle review
        reviewbook bookreview editorial letter note shortsurvey erratum jour ejour mgzn jfull inpr
        zeitschriftenaufsatz zeitschriftenartikel aufsatz artikel wissenschaftlicherartikel""",
    "chapter": """chapter bookchapter booksection bookpart partofabook referenceentry entry
        entryencyclopedia entrydictionary encyclopediaarticle dictionaryentry incollection inbook
        inreference chap echap encyc contribution contributionin beitrag beitragin buchkapitel
        kapitel sammelwerksbeitrag sammelbandbeitrag buchbeitrag teileinesbuches""",
    "book": """book monograph editedbook referencebook bookset collection mvbook mvcollection
        proceedings booklet reference ebook edbook bookedited buch monographie monografie
        buchmonographie buchmonografie buchsammelwerk sammelwerk sammelband tagungsband
        conferenceproceedings""",
    "conference-paper": """paperconference conferencepaper proceedingsarticle inproceedings
        conference conferenceobject cpaper conf konferenzbeitrag konferenzveröffentlichung""",
    "thesis": """thesis dissertation phdthesis mastersthesis masterthesis doctoralthesis
        bachelorthesis thes hochschulschrift habilitation masterarbeit diplomarbeit""",
    "report": """report techreport technicalreport workingpaper rprt bericht arbeitspapier
        forschungsbericht graueliteraturberichtreport""",
    "webpage": """webpage post postweblog blogpost online electronic www elec web blog
        internetdokument internetdocument webseite""",
    "newspaper": "articlenewspaper newspaperarticle newspaper news zeitungsartikel",
    "dataset": "dataset data datensatz forschungsdaten",
    "software": "software computerprogram comp",
    "case": "legalcase case jurisdiction gerichtsentscheid",
    "law": "legislation law statute bill stat gesetzverordnung",
    "archival": "manuscript archival manscpt archivgut",
}
_TYPES = {word: kind for kind, words in _WORDS.items() for word in words.split()}


@lru_cache(1024)
def work_type(word: str) -> WorkType | None:
    letters = re.sub(r"[\W\d_]", "", word.lower().removeprefix("info:eu-repo/semantics/"))
    return _TYPES.get(letters, "other") if letters else None
