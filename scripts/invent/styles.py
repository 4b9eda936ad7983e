"""Citation styles, as templates.

In a template, {A} is the authors, {E} the editors, {H} the word for editors, {Y} the year, {T} the
title, {C} the container, {V} the volume, {I} the issue, {P} the pages, {U} the publisher, {L} the
place, {D} the DOI, {W} the URL and {X} a translator. <a|b> is a choice that a style makes once.
"""

import random
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from scripts.invent.names import NameStyle
from scripts.invent.works import Work
from scripts.marked import joined, marked
from spacy_authx.records.labelled import LabelledText
from spacy_authx.training.corpora.excite import BASIC_LABELS


class Family(NamedTuple):
    language: str
    forms: str
    separators: str
    opening: str
    article: str
    chapter: str
    book: str


_INVERTED = "Wolf, Anna|Wolf, Anna|Wolf, A. B.|Wolf, A.B."
_GERMAN_IMPRINT = "<{L}: {U}|{L}|{U}, {L}>"
FAMILIES = {
    "german": Family(
        "de", f"{_INVERTED}|{_INVERTED}|Wolf, Anna>Anna Wolf|Wolf, Anna>Anna Wolf|Wolf, A.B.>A.B. Wolf|Anna Wolf|Wolf",
        "/|/| / |; |; |, > und |; > und |, > & |, |, > u. ", "{A}< ({Y}): | ({Y}): |, {Y}: | {Y}: | ({Y}). | ({Y}), >",
        "{T}<. In: |, in: |. >{C}< {V}|, Jg. {V}, H. {I}| {V} ({I})|, {V}. Jg., Nr. {I}><, S. |: |, >{P}.",
        "{T}<. In: |, in: >{E} ({H})<:|,> {C}<.|,> " + _GERMAN_IMPRINT + "<, S. |: |, >{P}.",
        "{T}<.|,> " + _GERMAN_IMPRINT + "<.|.|>",
    ),
    "german-late": Family(
        "de", f"{_INVERTED}|Wolf, Anna>Anna Wolf", "/|; |, > und ", "{A}<: |: |, >",
        "{T}<. In: |, in: >{C} {V} ({Y})<, S. |, H. {I}, S. |, >{P}.",
        "{T}<. In: |, in: ><{E} ({H}): {C}|{C}, hrsg. von {E}|{C}. Hg. v. {E}><.|,> {L} {Y}, S. {P}.",
        "{T}<.|,> <{L} {Y}|{L}: {U}, {Y}|{L}: {U} {Y}>.",
    ),
    "german-note": Family(
        "de", "Anna Wolf|Anna Wolf|A. B. Wolf|Wolf, Anna", "/|/|, > und |, > u. ", "{A}<, |, |: >",
        "{T}, in: {C} {V} ({Y}), <S. |>{P}.",
        "{T}, in: <{E} ({H}), {C}|{E} ({H}): {C}|{C}, hg. von {E}>, {L} {Y}, <S. |>{P}.",
        "{T}, {L} {Y}<.|, S. {P}.>",
    ),
    "apa": Family(
        "en", "Wolf, A. B.|Wolf, A. B.|Wolf, A.B.", ", >, & |, > & |, > and ", "{A} ({Y})<. |. | |, >",
        "{T}. {C}, {V}<({I})|| ({I})>, {P}.",
        "{T}. In {E} ({H}), {C} (pp. {P}). <{L}: |>{U}.", "{T}. <{L}: |>{U}.",
    ),
    "harvard": Family(
        "en", "Wolf, A.B.|Wolf, A. B.|Wolf A.B.|Wolf, A.B.>A.B. Wolf|Wolf, AB",
        ", > and |, > & |, |; ", "{A}< ({Y}) |, {Y}. | {Y}. | {Y}, >",
        "<‘{T}’,|{T}.> {C}<,|> <{V}({I})|{V}|vol. {V}, no. {I}><, pp. |: |, >{P}.",
        "<‘{T}’, in|{T}. In:> {E} ({H})<|,> {C}. <{L}: {U}|{U}, {L}>, pp. {P}.",
        "{T}<.|,> <{L}: {U}|{U}, {L}>.",
    ),
    "chicago": Family(
        "en", "Wolf, Anna>Anna Wolf", ", >, and |, > and ", "{A}<. {Y}. |. {Y}. | ({Y}). |, {Y}, >",
        "<“{T}.”|{T}.> {C} {V}< ({I})|({I})|, no. {I}|>: {P}.",
        "“{T}.” <In {C}, edited by {E}, {P}|Pp. {P} in {C}, edited by {E}|In {C}, ed. {E}>. {L}: {U}.",
        "{T}. {L}: {U}.",
    ),
    "mla": Family(
        "en", "Wolf, Anna>Anna Wolf", ", >, and ", "{A}. ",
        "“{T}.” {C}< {V}, no. {I} ({Y}): |, vol. {V}, no. {I}, {Y}, pp. | {V} ({Y}): >{P}.",
        "“{T}.” <In |>{C}<, edited by|. Ed.> {E}. {L}: {U}, {Y}. {P}.", "{T}. <{L}: |>{U}, {Y}.",
    ),
    "english-note": Family(
        "en", "Anna Wolf|Anna Wolf|A.B. Wolf", ", > and |, >, and ", "{A}, ",
        "<“{T},”|‘{T}’,> {C} {V}<|, no. {I}> ({Y})<:|, pp.> {P}.",
        "<“{T},”|‘{T}’,> in <{C}, ed. {E}|{E} ({H}), {C}> ({L}: {U}, {Y}), {P}.",
        "{T} (<{L}: {U}|{L}>, {Y})<.|, {P}.>",
    ),
    "vancouver": Family(
        "en", "Wolf AB", ", ", "{A}<. |. |: >", "{T}. {C}<.|> {Y}<;|;|; |, >{V}<({I})|>:<| >{P}.",
        "{T}. In: {E}, {H}. {C}. {L}: {U}; {Y}. p. {P}.", "{T}. {L}: {U}; {Y}.",
    ),
    "springer": Family(
        "en", "Wolf AB", ", |, |, > and |, > & ", "{A}< ({Y}) | ({Y}) |. {Y}. | ({Y}). >",
        "{T}. {C} {V}<({I})|>:<| >{P}<.|>", "{T}. In: {E} ({H}) {C}. {U}, {L}, pp {P}", "{T}. {U}, {L}",
    ),
    "ieee": Family(
        "en", "A. B. Wolf", ", >, and |, > and ", "{A}, ", "“{T},” {C}, vol. {V}, <no. {I}, |>pp. {P}, {Y}.",
        "“{T},” in {C}, {E}, {H} {L}: {U}, {Y}, pp. {P}.", "{T}<.|,> {L}: {U}, {Y}.",
    ),
    "plain": Family(
        "en", "Anna Wolf|Anna Wolf|A. B. Wolf", ", >, and |, > and ", "{A}<. |. |, >",
        "{T}<.|,> {C}<, {V}({I}):{P}, {Y}| {V} ({Y}), no. {I}, {P}| {V} ({Y}) {P}>.",
        "{T}. In {E}, {H}, {C}, pages {P}. {U}, {Y}.", "{T}<.|,> {U}, {L}, {Y}.",
    ),
    "acm": Family(
        "en", "Anna Wolf", ", >, and ", "{A}. {Y}. ", "{T}. {C} {V}, {I}, {P}.",
        "{T}. In {C}, {E} ({H}). {U}, {L}, {P}.", "{T}. {U}, {L}.",
    ),
    "science": Family(
        "en", "Wolf, A. B.|Wolf, A.B.|Wolf A. B.|WOLF, A. B.", "; |, > & |, |, >, AND ", "{A}< |: | >",
        "{T}. {C} <{Y}, {V}, {P}|{V}, {P} ({Y})|{V}, {I} ({Y}), {P}>.",
        "{T}. In {C}; {E}, {H}; {U}: {L}, {Y}; pp. {P}.", "{T}<; {U}: {L}, {Y}| ({U}, {Y})>.",
    ),
    "physics": Family(
        "en", "A. B. Wolf|A.B. Wolf|Anna Wolf", ", >, and |, > and |, ", "{A}, ", "{C} {V}<, {P} ({Y})| ({Y}) {P}>.",
        "in {C}, edited by {E} ({U}, {L}, {Y}).", "{T} ({U}, {L}, {Y}).",
    ),
    "romance": Family(
        "en", "WOLF Anna|WOLF Anna|WOLF, Anna|Wolf, Anna|Wolf Anna|WOLF, A. B.", ", > et |, > y |; |, > e ",
        "{A}<, | ({Y}), | ({Y}). |. >", "<« {T} »|{T}>, {C}, <vol. {V}, n° {I}|v. {V}, n. {I}>, p. {P}.",
        "<« {T} »|{T}>, in {E} (<dir.|éd.|coord.|Org.>), {C}, {L}, {U}, p. {P}.", "{T}, {L}, {U}<, {Y}|>.",
    ),
    "russian": Family(
        "en", "Wolf A. B.|Wolf A.B.|Wolf, A. B.", ", ", "{A} ", "{T} // {C}. {Y}. № {I}. С. {P}.",
        "{T} // {C} / Под ред. {E}. {L}, {Y}. С. {P}.", "{T}. {L}: {U}, {Y}.",
    ),
}  # fmt: skip
_FIELDS = {
    "Y": "YEAR", "T": "TITLE", "C": "CONTAINER", "V": "VOLUME", "I": "ISSUE", "P": "PAGES",
    "U": "PUBLISHER", "L": "PLACE", "D": "DOI", "W": "URL",
}  # fmt: skip
_EDITED = {
    "de": ["Hrsg.", "Hrsg.", "Hg.", "Hgg.", "eds."],
    "en": ["Eds.", "eds.", "Ed.", "ed.", "eds", "editors"],
}
_REPEATED = {"de": ["ders.", "dies.", "Ders.", "Dies."], "en": ["idem", "Idem", "id.", "eadem"]}
_WEB = {
    "de": "{T}. <Online unter: |URL: |Verfügbar unter |>{W}<.| (Zugriff am 3.5.2019).| [12.01.2012].>",
    "en": "{T}. <Retrieved from |Available at: |>{W}<.| (accessed 3 May 2019).|>",
}
_CONTRIBUTORS = {
    "de": ["Übersetzt von {X}", "Aus dem Englischen von {X}", "Hrsg. von {E}", "Hg. v. {E}", "Hrsg. von {E}. Übersetzt von {X}", "Mit einem Vorwort von {X}",
           "Herausgegeben von {E}. Übers. von {X}", "2. Aufl", "3., überarbeitete Auflage"],
    "en": ["Translated by {X}", "Trans. {X}", "Edited by {E}", "Foreword by {X}", "2nd ed"],
}  # fmt: skip
_REPRINTS = {
    "de": [" Wieder abgedruckt in: {E} ({H}), S. {P}.", " Auch in {E}: {C}."],
    "en": [" Reprinted in {E}, {C}, {U}.", " Also in {E}, pages {P}."],
}
_LINKS = [" https://doi.org/{D}", " doi:{D}", " DOI: {D}.", " doi: {D}"]


@dataclass(frozen=True)
class Style:
    language: str
    authors: NameStyle
    editors: NameStyle
    edited: str
    opening: str
    templates: dict[str, str]

    @classmethod
    def choose(cls, name: str, chance: random.Random) -> "Style":
        def settled(template: str) -> str:
            return re.sub("<(.*?)>", lambda choice: chance.choice(choice[1].split("|")), template)

        family = FAMILIES[name]
        authors = NameStyle.choose(family.forms, family.separators, chance)
        editors = authors.direct() if chance.random() < (0.9 if name == "apa" else 0.4) else authors
        templates = {
            kind: settled(getattr(family, kind)) for kind in ("article", "chapter", "book")
        }
        templates |= {"web": settled(_WEB[family.language]), "edited": templates["book"]}
        if chance.random() < 0.15:
            templates["article"] += chance.choice(_LINKS)
        edited = chance.choice(_EDITED[family.language])
        return cls(family.language, authors, editors, edited, settled(family.opening), templates)

    def print(self, work: Work, chance: random.Random, repeated: str = "") -> LabelledText:
        """`repeated` is a word or a dash that stands for the authors."""
        template, opening = self.templates[work.kind], self.opening
        if work.kind == "book" and chance.random() < 0.2:
            template = template.replace(
                "{T}", "{T}. " + chance.choice(_CONTRIBUTORS[self.language])
            )
        if work.kind == "edited":
            opening = opening.replace("{A}", chance.choice(["{A} ({H})", "{A} ({H})", "{A}, {H}"]))
            if chance.random() < 0.1:
                opening = "{A} ({Y}) ({H}): "
        elif "{T}" in template and not repeated and chance.random() < 0.015:
            opening, template = "{T}. ({Y}). ", "{C}, {P}."
        elif not repeated and chance.random() < 0.006:
            opening = opening.replace(
                "{A}", chance.choice(["o. V.", "O.V.", "N.N.", "o. A.", "Anon."])
            )
        elif chance.random() < 0.05:
            template = template.replace(" ({H}):", ":")
        if work.kind == "article" and chance.random() < 0.04:
            template += chance.choice(_REPRINTS[self.language])
        if chance.random() < 0.02:
            opening = (
                chance.choice(["Vgl. ", "Vgl. dazu ", "See ", "Siehe auch ", "12. ", "[7] "])
                + opening
            )

        values: dict[str, str | LabelledText] = {
            key: marked(work.fields[label], label) for key, label in _FIELDS.items()
        }
        role, leading = (
            ("EDITOR", work.editors) if work.kind == "edited" else ("AUTHOR", work.authors)
        )
        values["A"] = self.authors.print(leading, role, self.language, chance)
        if repeated:
            values["A"] = (
                marked(repeated, f"REPEATED_{role}") if repeated[0].isalpha() else repeated
            )
            if chance.random() < 0.2:
                others = self.authors.direct().print([work.translator], role, self.language, chance)
                values["A"] = joined(
                    [values["A"], self.authors.before_last.replace(", and", " and"), others]
                )
        values["E"] = self.editors.print(work.editors, "EDITOR", self.language, chance)
        if "{E} (" in template and chance.random() < 0.08:
            values["E"] = marked(self.repeat_word(chance).lower(), "REPEATED_EDITOR")
        values["X"] = f"{work.translator.given} {work.translator.family}"
        values["H"] = self.edited
        if chance.random() < 0.06 and "{Y}" in opening:
            values["Y"] = joined([values["Y"], marked(chance.choice("abc"), "YEAR|OTHER")])
        return _filled(opening + template, values)

    def repeat_word(self, chance: random.Random) -> str:
        return chance.choice(_REPEATED[self.language])


def _filled(template: str, values: dict[str, str | LabelledText]) -> LabelledText:
    pieces: list[str | LabelledText] = []
    for number, part in enumerate(re.split(r"\{(\w)\}", template)):
        last = pieces[-1] if pieces else ""
        if number % 2:
            pieces.append(values[part])
        elif getattr(last, "text", last).endswith((".", "?", "!")):
            pieces.append(part.removeprefix("."))
        else:
            pieces.append(part)
    return replace(joined(pieces), complete=BASIC_LABELS)
