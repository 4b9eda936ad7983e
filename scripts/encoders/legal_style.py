"""Print a labelled book or chapter as German lawyers do: without a place or a publisher."""

import random
from dataclasses import replace

from scripts.marked import joined, marked
from spacy_authx.records.labelled import LabelledText

Pieces = list[str | LabelledText]


def in_legal_style(text: LabelledText, chance: random.Random) -> LabelledText:
    values = {label: marked(text.text[a:b], label) for a, b, label in reversed(text.marks)}
    parts = chance.choice([["FAMILY"], ["GIVEN", "FAMILY"]])
    authors, editors = _names(text, "AUTHOR", parts), _names(text, "EDITOR", ["FAMILY"])
    is_chapter = text.types == {"chapter"} and editors and "CONTAINER" in values
    is_book = text.types == {"book"}
    if not (authors and {"TITLE", "YEAR"} <= values.keys() and (is_chapter or is_book)):
        return text
    pieces: Pieces = [*authors, ", ", values["TITLE"], ", "]
    if is_chapter:
        cue = chance.choice(["", "", " (Hrsg.)"])
        pieces += [chance.choice(["in: ", "in: ", "in "]), *editors, cue, ", "]
        pieces += [values["CONTAINER"], ", "]
    if chance.random() < 0.15:
        pieces += ["Bd. ", marked(str(chance.randint(1, 9)), "VOLUME"), ", "]
    if chance.random() < 0.3:
        pieces += [marked(str(chance.randint(2, 19)), "EDITION"), ". Aufl. "]
    pieces += [values["YEAR"], chance.choice([", S. ", ", S. ", ", "])]
    first = chance.randint(1, 600)
    pages = chance.choice([f"{first}", f"{first} ff.", f"{first}–{first + chance.randint(1, 25)}"])
    new = joined([*pieces, marked(pages, "PAGES|LOCATOR" if is_chapter else "LOCATOR")])
    return replace(text, text=new.text, marks=new.marks)


def _names(text: LabelledText, role: str, parts: list[str]) -> Pieces:
    names = []
    for start, end, _ in (mark for mark in text.marks if mark.label == role):
        own = {label: text.text[a:b] for a, b, label in text.marks if start <= a < b <= end}
        if set(parts) <= own.keys():
            words = [marked(_with_stop(own[part]), part) for part in parts]
            names.append(marked(joined(_between(" ", words)), role))
    return _between("/", names[:3])


def _with_stop(name: str) -> str:
    return name + "." * (name[-1].isupper() and not name[-2:-1].isalpha())


def _between(joint: str, pieces: list[LabelledText]) -> Pieces:
    return [own for piece in pieces for own in (joint, piece)][1:]
