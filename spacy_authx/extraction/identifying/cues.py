"""The words by which a first page labels what is no title."""

import re


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_SECTION = r"""abstracts?|summary|zusammenfassung|kurzfassung|r[ée]sum[ée]|resum(?:en|o)|riassunto
    |key\ ?words|schl(?:ag|üssel)(?:w[öo]rter?|begriffe)|mots[- ]cl[ée]s|palabras\ clave
    |palavras-chave|impressum|imprint|acknowledge?ments?|danksagung"""
_CONTENTS = r"""(?:table\ of\ )?contents|inhalt(?:sverzeichnis|sübersicht)?|gliederung|sommaire
    |somm?ario|sum[aá]rio|table\ des\ matières|[ií]ndice(?:-sommario)?"""
_OPENING = r"introduction|einleitung|einführung|introdu(?:cción|ção|zione)|vorwort|vorbemerkung"
_KIND = r"""(?:(?:original|research|review|regular|short|brief|special|clinical|case|full|book
    |accepted|author's|invited|open)\ ){0,3}(?:articles?|papers?|research|reviews?|reports?|study
    |communications?|manuscript|access|commentary|essays?|notes?|editorial|letters?|forum|focus)
    |(?:kurz|original|forschungs)?(?:beitr[aä]ge?|berichte?|artikel|arbeit(?:en)?|projekt)
    |aufs[aä]tze?|abhandlung(?:en)?|rezension(?:en)?|(?:buch)?besprechung(?:en)?
    |schwerpunkt(?:thema)?|section|contributions?|special\ issue
    |(?:master|bachelor|diplom|magister|haus|seminar)arbeit|dissertation|(?:\w+'?s?\ )?thesis
    |(?:ab)?schlussbericht|endbericht|art[ií]c[uo]los?|artigos?(?:\ original)?|dossier|aktuell
    |(?:chapter|kapitel)\ \w+|authors?|autor(?:en|in)?|title|titel|seite|page|by|von|par|por"""
# A whole row, perhaps in two languages.
LABEL = _any_of(rf"(?:\W*(?:{_SECTION}|{_KIND})\b){{1,3}}\W*")
# What stands below this is the paper's text.
SECTION = _any_of(rf"\W*(?:{_SECTION})\s*(?:[:.–—▪-]|$)")
CONTENTS = _any_of(rf"\W*(?:{_CONTENTS})\W*")
ENTRY_OF_CONTENTS = re.compile(r"(?:\.\ ?){5}\W*\d+$|\ p\.\ \d+$")
OPENING = _any_of(rf"(?:[\dIA]\.?\s+)?(?:{_OPENING})\W*")
NUMBERED = re.compile(r"(?:\d(?:\.\d)*\.?|[IV]{1,3}\.)\s+[^\W\d]")
END_OF_TEXT = _any_of(
    r"""\W*(?:references|literatur\w*|bibliogra\w+|works\ cited|r[ée]f[ée]r[eê]nc\w+|notes
    |anmerkungen|quellen\w*)\W*"""
)

# No title has any of these.
APPARATUS = _any_of(
    r"""\bis[sb]n\b|\bdoi\b|\borcid\b|https?:|www\.|\burn:                   # identifiers
    |\w@[\w-]+\.|\btel\b\.?:?\ [+\d]|\bpostfach\b|\b\d{5}\ (?-i:[A-Z][a-z])  # addresses
    |©|\bcopyright\W+\d|creative\ commons|all\ rights                        # rights
    |\bpage\ \d|\d:\d\d\ [ap]m|\.{5}|(?:\.\ ){5}                             # proofs and leaders
    |\b(?:vol|volume|jg|jahrgang|heft|nummer|issue|band)\b\.?\ ?\d           # volumes and issues
    |\b\d+\.\ ?(?:jg|jahrg)|^\W*(?:nr|no|n°)\b\.?\ ?\d
    |\d\),\ \d+[–-]\d|\b\d\d?/\d{4}$|\(\d{4}\)[\ ,:]*\d|\d\ ?\(\d{4}\)"""
)
# The name of a series, a journal or an institution. A title may speak of these, but later on.
MASTHEAD = _any_of(
    r"""(?:\S+[\ -]){0,3}?(?:
        (?:working|discussion|research|occasional|policy|conference)[\ -]papers?\b
        |\w*(?:arbeits|diskussions|forschungs)(?:papier|bericht|beitr[aä]g)e?\b|methodenbericht
        |\w*reihe\b(?!\ (?:von|der)\b)|series(?=\ (?:of|no)\b|\W*\d|$)|(?:nr|no)\b\.?\ ?\d
        |journal\ (?:of|for|für|de)\b|journal$|zeitschrift\ für|revue\ d|revista\b|rivista\b
        |proceedings\ of|\w+-(?:report|information|studie)\ \d|\|
    )|(?:(?!(?:the|die|das|der|an|at|in|im|of|for|für|and|und|als|as)\ )\S+\ ){0,2}?(?:
        \S*universi(?:ty|tät|té|dad|dade|tà)\b(?!\ (?:and|und|in|im|as|als)\b)(?:\ (?-i:[A-Z])
            |\ (?:of|de|di|zu|des|für)\b|,|$)
        |\S*(?:institut[eo]?|zentrum|cent(?:er|re)|hochschule|stiftung|akademie|organi[sz]ation)
            \ (?:für|for|of|de|zur)\b
        |(?:department|faculty|school)\ of|école\ (?:nat|norm|des|sup)
        |fakultät|fachbereich|lehrstuhl|forschungsstelle
    )"""
)
INSTITUTION = _any_of(r"universi|institut|college|school|department|faculty|verlag|gmbh|press$")
JOURNAL = _any_of(r"\b(?:journal|zeitschrift|revue|revista|rivista|jahrgang)\b")
# Those who are named after this, or before that, did not write the paper.
OTHERS_FOLLOW = _any_of(
    r"""\b(?:herausge\w+|hrsg|hg\.|edit(?:ors?|ed)|redaktion|layout|translat\w+|übersetz\w+|auftrag
    |\w*betreu(?:er\w*|t)|\w*gutachter\w*|supervis\w+|advisors?|la\ direction|direct(?:eur|rice)
    |reviewers?|referees|board|beirat|comit\w+(?:\ \w+)?|kontakt\w*|contact
    )(?:\ (?:von|by|de))?\W*$"""
)
OTHERS_PRECEDE = _any_of(
    r"""\((?:hrsg|hgg?|eds?|dir|coord|org)s?\b\.?\)
    |\(\d{4}[a-z]?\)|,\ [“„]|\d\ ?(?:pp\.|pages|seiten)  # of a work that is cited or reviewed"""
)
