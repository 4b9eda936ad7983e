"""Put other citations into a labelled note, so that its commentary is seen beside many."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass

from scripts.encoders.varying import Varier
from scripts.marked import marked, spliced
from spacy_authx.records.labelled import LabelledText

_QUOTE = re.compile("(?<=[,.:] )[“„«‘]")
_QUOTED = re.compile(r"(.{6,}?)[,.]?([”“»’])(?!\w)")
_CAPITALISED = re.compile(r"\b[A-ZÄÖÜ][a-zäöüßé]{3,}\b")
# Of a short citation, these are no names.
_POINTERS = re.compile(r"Eb[de]|Ibid|Idem|Ders|Dies|Anm|Fuß|Seite|Supra|Band")


@dataclass
class NoteVarier:
    varier: Varier
    full: Sequence[Sequence[LabelledText]]  # Each of these pools is drawn from as often.
    short: Sequence[str]

    def __call__(self, note: LabelledText, chance: random.Random, swaps: float) -> LabelledText:
        if chance.random() >= swaps:
            return note
        # Some notes have all their citations in one terse form.
        [terse] = chance.choices([None, self._unsigned, self._linked], [86, 8, 6])
        for start, end, label in sorted(note.marks, reverse=True):
            if label == "SLOT" or (label in ("FULL", "SHORT") and chance.random() < 0.7):
                is_full = label != "SHORT" if chance.random() < 0.75 else chance.random() < 0.6
                text = terse(is_full, chance) if terse else ""
                text = text or (self._full(chance) if is_full else self._short(chance))
                text = text.rstrip(".,; ") + "." * (note.text[end - 1] == ".")
                note = spliced(note, start, end, marked(text, "FULL" if is_full else "SHORT"))
        if note.text.endswith(".") and chance.random() < 0.15:
            return spliced(note, len(note.text) - 1, len(note.text), "")
        return note

    def _draw(self, chance: random.Random) -> LabelledText:
        return chance.choice(chance.choice(self.full))

    def _full(self, chance: random.Random) -> str:
        reference = self._draw(chance)
        reference = self.varier.with_other_values(reference, chance)
        key_end = max((end for _, end, label in reference.marks if label == "LABEL"), default=0)
        links = [reference.text[a:b] for a, b, label in reference.marks if label == "URL"]
        if links and chance.random() < 0.2:
            titles = [reference.text[a:b] for a, b, label in reference.marks if label == "TITLE"]
            return " ".join([*titles[: chance.randint(0, 1)], links[0]])
        if chance.random() < 0.15 and (text := _from_quote(reference)):
            return text
        return reference.text[key_end:].lstrip("]).:=–—_- ") or reference.text

    def _unsigned(self, is_full: bool, chance: random.Random) -> str:
        """News without authors, where only a semicolon parts a bare title from the next."""
        drawn = (self._draw(chance) for _ in range(60))
        text = next(filter(None, map(_from_quote, drawn)), "")
        if is_full:
            return text
        title = _QUOTED.match(text)
        return title[1] + title[2] if title else ""

    def _linked(self, is_full: bool, chance: random.Random) -> str:
        """A body or a title, and its link. Empty for a short citation."""
        drawn = [self._draw(chance) for _ in range(60 * is_full)]
        name, link = (
            next(
                (own.text[a:b] for own in drawn for a, b, label in own.marks if label in kinds), ""
            )
            for kinds in (chance.choice([["CORPORATE_AUTHOR"], ["TITLE"], ["CONTAINER"]]), ["URL"])
        )
        return name and link and name + chance.choice([" ", " ", ": ", ", "]) + link

    def _short(self, chance: random.Random) -> str:
        if chance.random() < 0.25:
            return _shortened(self._draw(chance), chance) or "Ibid."
        text = chance.choice(self.short)
        name = _CAPITALISED.match(text)
        if name and not _POINTERS.match(text) and chance.random() < 0.6:
            return chance.choice(self.varier.people)[0] + text[name.end() :]
        return text


def _from_quote(reference: LabelledText) -> str:
    """An article without its authors."""
    quote = _QUOTE.search(reference.text, 0, 120)
    is_article = reference.types & {"newspaper", "webpage", "article"}
    return reference.text[quote.start() :] if quote and is_article else ""


def _shortened(reference: LabelledText, chance: random.Random) -> str:
    """Its first name, its title or the start of that, and perhaps a page."""
    values = {label: reference.text[start:end] for start, end, label in reversed(reference.marks)}
    name, title = values.get("FAMILY") or values.get("CORPORATE_AUTHOR"), values.get("TITLE")
    if not title:
        return ""
    title = " ".join(re.split("[:.]", title)[0].split()[: chance.choice([2, 4, 12])])
    if not name or not reference.types & {"book", "report", "thesis"}:
        title = chance.choice(["“{}”", "“{}”", "‘{}’", "„{}“", "« {} »"]).format(title)
    page = chance.choice(["", "", ", {}", ", p. {}", ", S. {}"]).format(chance.randint(2, 400))
    return f"{name}, {title}{page}" if name and chance.random() < 0.7 else title + page
