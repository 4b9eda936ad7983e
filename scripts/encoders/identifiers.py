"""Invented identifiers, as they are added to the end of a reference. Labelled ones are few."""

import random
import re

from scripts.marked import joined, marked
from spacy_authx.records.labelled import LabelledText

# For each label, its values and the frames around them. A bar divides choices. In a value, each 9
# but a leading one is any digit. "OTHER" is no field of ours.
_FORMS = {
    "ARXIV": (
        "1909.99999|2109.99999|0809.9999|2309.99999v2|hep-ph/9909999|math/0309999"
        "|astro-ph/0109999|cond-mat/9809999v1|quant-ph/0509999",
        "arXiv:{}|arXiv:{}|arXiv: {}|[arXiv:{}]|arXiv:{} [hep-ex]|arXiv:{} [cs.CL]|[{}]"
        "|arXiv preprint arXiv:{}|e-Print: {}",
    ),
    "ISBN": (
        "978-3-999-99999-9|9789999999999|3-999-99999-X|0-99-999999-9|978-0-9999-9999-9",
        "ISBN {}|ISBN: {}|(ISBN {})|ISBN-13: {}",
    ),
    "PMID": ("99999999|9999999", "PMID: {}|PMID:{}|[PMID: {}]|[PubMed: {}]|PubMed PMID: {}"),
    "DOI": (
        "10.1999/j.abcd.2019.09.999|10.9999/s19999-099-9999-9|10.1103/PhysRevD.99.999999"
        "|10.9999/0999-9999(99)99999-X|10.99999/ABCD9999|10.9999/abc/xyz999|10.1088/1999-9999/9/09/099"
        "|10.1140/epjc/s19999-019-9999-y|10.1007/JHEP09(2019)999|10.9999/978-3-999-99999-9_9",
        "doi:{}|doi: {}|DOI: {}|DOI {}|https://doi.org/{}|http://dx.doi.org/{}|{}|[doi:{}]",
    ),
    "OTHER": (
        "ISSN 9999-9999|PMCID: PMC9999999|[CrossRef] [PubMed]|[INSPIRE]|[Google Scholar]|Print"
        "|(in Russian)|Epub 2019 Jan 9|[Medline]|999 p",
        "{}",
    ),
}


def identifier_tail(chance: random.Random) -> LabelledText:
    label = chance.choice(list(_FORMS))
    value, frame = (chance.choice(choices.split("|")) for choices in _FORMS[label])
    value = re.sub("(?<!^)9", lambda _: chance.choice("0123456789"), value)
    before, after = frame.split("{}")
    end = chance.choice(["", ".", "."])
    return joined([before, value if label == "OTHER" else marked(value, label), after, end])
