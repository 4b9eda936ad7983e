"""Digests of what attributes say about a fixed text.

A model's weights fit its attributes only as they were when it was trained. It stores their digests,
and is refused if one has changed. So the texts here must not change either.
"""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

import numpy as np

from ..chain.templates import Attributes, Templates
from ..errors import AuthxError
from ..readers.document import Document
from ..readers.text import document_from_text
from ..words.kinds import listed_words
from .hindsight import Hindsight
from .line_attributes import LineAttributes
from .line_labels import FIRST, LATER, OTHER
from .lines import Lines
from .wording import SENTENCE_WORDS

_REFERENCES = (
    "Ahlers, Jörg/von Beyme, K.-H. u.a. (1998a): „Arbeit“ im Dorf? In: ders. (Hrsg.): Stadt.",
    "Brandt MK, de Vries J, et al. Sleep [in 3 ports]. J Occup Med. 2019 Jan;61(4):300-7.",
    "Max Weber & Ann O'Lee, eds., The City, trans. E. Ost, 2nd ed. (York: Sage, 1990), pp. 5–9.",
    "——— 2003. OECD-Bericht Nr. 7, https://doi.org/10.1000/a_1 (Zugriff: 3.1.2021)",
    "Иванов И. И. Село // Вестник. М., 1975. С. 12.",
)
_PAPER = """Einleitung
Das ist ein alter Befund,1 und er wurde oft von anderen bestätigt (Ahlers 1998), wie
sich auch in den neueren Arbeiten zeigt.2 Brandt (2019) hat dies aber nicht so gesehen.
1 Vgl. {2}
2 Ebd., S. 14.
\f7
Literatur

[1] {0}
    Opladen: Campus, S. 3-19.
[2] {1}
• {3}
{4}

Anhang
Weitere Arbeitspapiere
"""


def probe_texts() -> list[str]:
    """With every listed word, so that a change to a list shows."""
    return [*_REFERENCES, " ".join(listed_words()), " ".join(SENTENCE_WORDS.split())]


def probe_documents() -> list[Document]:
    """One paper as plain text, and as a PDF whose numbered lines are in small type."""
    text = document_from_text(_PAPER.format(*_REFERENCES))
    lines = text.lines.copy()
    lines["page_width"] = 595
    lines["size"][[text.text[start].isdigit() for start in lines["start"]]] = 8
    return [text, Document(text.text, lines), document_from_text("\n".join(probe_texts()))]


def line_digests(names: Iterable[str], documents: list[Document]) -> dict[str, str]:
    """Of attributes of lines, in either pass."""
    lines = Lines(documents)
    attributes = LineAttributes(lines)
    guessed = np.select([attributes.looks_first, attributes.clues > 0], [FIRST, LATER], OTHER)
    return digests(names, Hindsight(attributes, guessed), lines.offsets)


def digests(names: Iterable[str], attributes: Attributes, offsets: np.ndarray) -> dict[str, str]:
    templates = Templates(sorted(names))
    hashes = templates.hashes(attributes, offsets).astype("<u8")
    return {
        name: blake2b(column.tobytes(), digest_size=6).hexdigest()
        for name, column in zip(templates.templates, hashes.T, strict=True)
    }


def require_unchanged(stored: Mapping[str, object], current: Mapping[str, object]) -> None:
    if changed := [name for name, digest in stored.items() if current.get(name) != digest]:
        raise AuthxError(
            f"The model was trained with another meaning of {', '.join(changed)}. "
            "Use the release of spacy-authx that saved it, or train it again."
        )
