"""Closed classes of words that references are built with. A model weighs them; none is a rule."""

from enum import IntEnum
from functools import cache

import numpy as np

from ..plumbing.hashing import HashIndex
from ..plumbing.jit import kernel
from .characters import DIGIT, LOWER, UPPER
from .particles import PARTICLES
from .tokens import Tokens


class Kind(IntEnum):
    """What a token looks like, or the class that it belongs to."""

    CAPITALISED = 0
    INITIAL = 1
    FEW_CAPITALS = 2
    CAPITALS = 3
    LOWER_CASE = 4
    LETTER = 5
    NUMBER = 6
    YEAR = 7
    PARTICLE = 8
    AND = 9
    OTHERS = 10
    IN = 11
    EDITED = 12
    TRANSLATED = 13
    FUNCTION = 14
    REPEATED = 15
    DEGREE = 16
    SUFFIX = 17
    PAGES = 18
    VOLUME = 19
    ISSUE = 20
    EDITION = 21
    MONTH = 22
    LINK = 23
    BODY = 24
    PUBLISHER = 25
    JOURNAL = 26
    COLLECTION = 27
    REPORT = 28
    CITY = 29


KIND_RANGE = 32  # A multiple of this can be added to a kind, and both still be told apart.

_WORDS = {
    Kind.PARTICLE: " ".join(PARTICLES - {"al", "das"}),
    Kind.AND: "and und et och og и και",
    Kind.OTHERS: "al alii others andere др ua",
    Kind.IN: "in dans em",
    Kind.EDITED: """hrsg hg hgg hrsgg hrg hrsgb hersg herausg hginnen hrsginnen herausgeber
        herausgegeben ed eds editor editors edited éd éds dir dirs coord coords org orgs red bearb
        cura editores ред""",
    Kind.TRANSLATED: """trans transl translated translation translator übers übersetzt übersetzung
        trad traduit traducción tradução пер vorwort foreword preface einleitung nachwort""",
    Kind.FUNCTION: """the of for on to with from by an at as is are its their between die das des
        dem ein eine einer eines für im mit über auf aus bei nach als am oder durch zwischen les
        pour sur une dans para con sobre""",
    Kind.REPEATED: "ders dies derselbe dieselbe dieselben idem id eadem ead eidem ebd ebda ibid",
    Kind.DEGREE: "dr prof dipl phd sir mr mrs ms phil habil",
    Kind.SUFFIX: "jr sr jun jnr ii iii iv",
    Kind.PAGES: "pp ss seite seiten pages page ff sp págs",
    Kind.VOLUME: "vol vols volume bd bde band jg jahrgang jahrg tome tomo",
    Kind.ISSUE: "no nr heft issue number num núm nummer",
    Kind.EDITION: "aufl auflage edition edn ausgabe nachdruck reprint reprinted rev revised",
    Kind.MONTH: """jan january januar feb february februar mar march märz apr april may mai june
        juni jul july juli aug august sep sept september oct okt october oktober nov november dec
        dez december dezember""",
    Kind.LINK: """http https www doi url urn html htm pdf isbn issn arxiv online retrieved accessed
        available zugriff abgerufen verfügbar""",
    Kind.BODY: """institut institute instituto university universität université universidad
        ministerium ministry ministerio ministère bundesministerium bundesamt landesamt amt
        bundesanstalt bundesagentur bundesinstitut bundeszentrale bundesregierung bundestag
        statistisches kommission commission committee komitee ausschuss council rat
        sachverständigenrat wissenschaftsrat association verein verband bundesverband society
        organization organisation foundation stiftung agency agentur office bureau department centre
        center zentrum group gruppe arbeitsgruppe arbeitskreis arbeitsgemeinschaft consortium
        konsortium collaboration team bank union nations government parliament parlament academy
        akademie board service network gmbh inc ltd corporation oecd unesco eurostat statistics""",
    Kind.PUBLISHER: """verlag verl press publishers publisher publishing publications books éditions
        editions editora editorial presses springer suhrkamp routledge sage wiley campus elsevier
        blackwell nomos juventa beltz gruyter budrich macmillan palgrave kluwer erlbaum""",
    Kind.JOURNAL: """journal zeitschrift review quarterly bulletin letters lett annals revue revista
        rivista transactions magazine zeitung blätter hefte archiv jahrbuch yearbook mitteilungen
        acta phys chem biol sci res am int""",
    Kind.COLLECTION: """proceedings proc conference conf symposium workshop congress kongress tagung
        handbook handbuch encyclopedia lexikon wörterbuch companion festschrift""",
    Kind.REPORT: """report bericht paper papers working discussion thesis dissertation diss
        diplomarbeit manuscript manuskript unpublished unveröffentlichtes mimeo preprint series
        reihe schriftenreihe arbeitspapier""",
    Kind.CITY: """berlin münchen frankfurt hamburg köln stuttgart wiesbaden opladen weinheim bonn
        göttingen tübingen leipzig heidelberg bielefeld münster darmstadt düsseldorf mannheim
        nürnberg bremen freiburg hannover reinbek konstanz baden wien zürich bern basel london
        oxford cambridge york chicago boston washington princeton berkeley philadelphia paris
        amsterdam dordrecht brussels geneva madrid barcelona roma milano moscow toronto tokyo""",
}


def kind_bits(*groups: list[Kind]) -> np.ndarray:
    """A table from a kind to one bit for each group that it is in."""
    table = np.zeros(len(Kind), np.int64)
    for bit, group in enumerate(groups):
        table[group] |= 1 << bit
    return table


def listed_words() -> list[str]:
    return [word for words in _WORDS.values() for word in sorted(words.split())]


def kinds_of(tokens: Tokens) -> np.ndarray:
    """The `Kind` of each token."""
    index, classes = _classes()
    kinds = classes[index.find(tokens.words)]
    _add_looks(tokens.characters, tokens.starts, tokens.ends, kinds)
    return kinds


@kernel
def _add_looks(
    characters: np.ndarray, starts: np.ndarray, ends: np.ndarray, kinds: np.ndarray
) -> None:
    """For the tokens that are in no class. "ED" and "JR" are more often initials than cues."""
    for t in range(len(kinds)):
        first, length = characters[starts[t]], ends[t] - starts[t]
        is_upper = first == UPPER and characters[ends[t] - 1] == UPPER
        if is_upper and (length == 2 or (length == 3 and kinds[t] != Kind.AND)):
            kinds[t] = Kind.FEW_CAPITALS
        elif kinds[t]:
            continue
        elif is_upper:
            kinds[t] = Kind.INITIAL if length == 1 else Kind.CAPITALS
        elif first == LOWER:
            kinds[t] = Kind.LETTER if length == 1 else Kind.LOWER_CASE
        elif first == DIGIT:
            kinds[t] = Kind.NUMBER


@cache
def _classes() -> tuple[HashIndex, np.ndarray]:
    classes = {word: kind for kind, words in _WORDS.items() for word in words.split()}
    classes |= {str(year): Kind.YEAR for year in range(1450, 2100)}
    keys, firsts = np.unique(Tokens(list(classes)).words, return_index=True)
    # The extra 0 is what a missing word's row, -1, points at.
    return HashIndex(keys), np.append(np.array(list(classes.values()))[firsts], 0)
