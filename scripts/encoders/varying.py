"""Small changes to a labelled reference that must not change how it is read."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from scripts.encoders.identifiers import identifier_tail
from scripts.encoders.legal_style import in_legal_style
from scripts.marked import cropped, joined, marked, spliced
from spacy_authx.records.labelled import LabelledText, Mark
from spacy_authx.records.labels import ROLE_LABELS

_SWAPPED = {
    "TITLE", "CONTAINER", "SERIES", "PUBLISHER", "PLACE", "FAMILY", "GIVEN", "CORPORATE_AUTHOR",
    "CORPORATE_EDITOR", "URL", "DOI", "GENRE", "ACCESSED", "DATE",
}  # fmt: skip
_NUMBERED = {"VOLUME", "ISSUE", "PAGES", "LOCATOR", "SERIES_NUMBER", "LABEL"}
_LINKS = {"URL", "DOI", "ACCESSED", "ISBN", "PMID", "ARXIV"}
_DEGREES = """Dr.|Dr.|Prof.|Prof. Dr.|Dr. med.|Dr. phil.|Dr. iur.|Dr. rer. nat.|Dr.-Ing.|PD Dr.|Mag.
|Prof. Dr. med.|Dr. med. dent.|Dr. h. c.|Dipl.-Ing.|Dipl.-Päd.|Dipl.-Kfm.|Sir|Rev.|Mme|Dott.|Dra."""
_LATE_DEGREES = ["PhD", "Ph.D.", "MD", "M.D.", "MSc", "LL.M.", "MPH", "S.J.", "Dr. med."]
_SUFFIXES = ["Jr.", "Jr.", "Jr", "Sr.", "II", "III", "IV", "IV", "3rd", "jun."]
_REPEATS = ["ders.", "ders.", "dies.", "dies.", "id.", "idem", "ead.", "derselbe", "eadem"]
_REPRINTS = ["Ndr.", "ND", "Nachdruck", "Nachdr.", "Neudruck", "repr.", "reprint", "rééd.", "rist."]
_ENGLISH = re.compile(r"\b(?:[Tt]he|of|and)\b")
_WORDS_AS_NAMES = """Mai März August November May March April Avril Winter Herbst Sommer
Berlin London Paris York Bremen Hamburg Page Press Law Case Book Band Report Brief Jahr
Ort Frank Kaiser Rat Bank Long Young Church Field Letter Post Reich Roman Stein Wald West
Zeit Blanc Petit Rossi""".split()
_DASHES = ["———", "—", "–", "---", "______"]
_BULLETS = ["Vgl. ", "vgl. ", "See ", "Voir ", "Cfr. ", "Siehe auch ", "• ", "- ", "* "]
_MEDIA = {
    "dataset": "Data set|Dataset|dataset|Data file|Datensatz|Jeu de données|Conjunto de datos",
    "software": "Computer software|Software|Computer program|Mobile app|Logiciel|Source code",
}
_QUOTES = ["“”", "„“", '""', "‘’", "''", ("« ", " »"), "«»", "»«"]
_MISREADINGS = dict(zip("elinuhcoaüöäBO", "cIlunbeaouoaRQ", strict=True))
_QUOTED = re.compile(r'[“„"‘«»] ?([^“„"‘«»”]{4,}?) ?[”“"’«»](?!\w)')
_SPACE_BY_SIGN = re.compile(r"(?<=[,.:;)]) | (?=[(\[])|(?<=[a-z]) (?=[A-Z])")
_WHOLE_NAME = re.compile(r"\w{3}(?<![A-Z]{3})|\w{4}")
_YEAR = re.compile("[12][0-9]{3}")
_SIGN = re.compile(r"(?<=\w)[,.:;/–-]")


class Varier:
    """It takes the values to swap in from the references, and further names from a list."""

    def __init__(self, texts: Iterable[LabelledText], people: Sequence[tuple[str, str]]) -> None:
        values, self._tails, self.people = defaultdict(set), [], people
        for text in texts:
            for mark in text.marks:
                if mark.label in _SWAPPED:
                    values[_sort_of(text, mark)].add(text.text[mark.start : mark.end])
            self._tails += _tail_of(text)
        for family, given in people:
            for label, name in (("FAMILY", family), ("FAMILY", family.upper()), ("GIVEN", given)):
                values[_sort_of(LabelledText(name), Mark(0, len(name), label))].add(name)
        self._values = {sort: sorted(own) for sort, own in values.items()}

    def __call__(self, text: LabelledText, chance: random.Random, swaps: float) -> LabelledText:
        """`swaps` is how often a reference has some of its values replaced."""
        changes = (
            (self.with_other_values, swaps), (_with_other_numbers, swaps),
            (_with_rare_name_form, 0.03), (in_legal_style, 0.06),
            (_with_degree, 0.025), (_with_suffix, 0.015), (_with_repeat, 0.03),
            (self._with_name_in_title, 0.025), (_with_original_year, 0.04), (_with_medium, 0.03),
            (self._with_tail, 0.06), (_with_identifiers, 0.04), (_with_key, 0.07),
            (_with_other_quotes, 0.2), (_in_other_case, 0.02), (_respaced, 0.15),
            (self._with_middle_name, 0.05), (self._with_reprint, 0.02), (_with_word_as_name, 0.015),
            (_with_broken_link, 0.15), (_misread, 0.06), (_with_other_end, 0.15),
        )  # fmt: skip
        for change, share in changes:
            if chance.random() < share:
                text = change(text, chance)
        return text

    def with_other_values(self, text: LabelledText, chance: random.Random) -> LabelledText:
        for mark in sorted(text.marks, reverse=True):
            if mark.label in _SWAPPED and chance.random() < 0.5:
                old = text.text[mark.start : mark.end]
                new = chance.choice(self._values.get(_sort_of(text, mark), [old]))
                text = spliced(text, mark.start, mark.end, new)
        return text

    def _with_name_in_title(self, text: LabelledText, chance: random.Random) -> LabelledText:
        for start, end, label in text.marks:
            if label == "TITLE":
                family, given = chance.choice(self.people)
                joint = chance.choice([", ", ", ", ": ", ". ", " und ", " and ", " et ", " – "])
                return spliced(text, start, end, f"{given} {family}{joint}{text.text[start:end]}")
        return text

    def _with_middle_name(self, text: LabelledText, chance: random.Random) -> LabelledText:
        """In English, a middle name often looks like a family name."""
        if not _ENGLISH.search(text.text):
            return text
        for start, end, label in sorted(text.marks, reverse=True):
            if label == "GIVEN" and chance.random() < 0.5:
                given = text.text[start:end]
                other_family, other_given = chance.choice(self.people)
                middle = (other_given if chance.random() < 0.5 else other_family).split()[-1]
                if given[-1] == "." or not given.isupper():
                    text = spliced(text, start, end, f"{given} {middle}")
        return text

    def _with_reprint(self, text: LabelledText, chance: random.Random) -> LabelledText:
        """Such as "(Ndr. Bonn 1990)" after the year. Its place and year are no fields."""
        start, end, label = max(text.marks, default=Mark(0, 0, ""))
        if label != "YEAR" or not _YEAR.fullmatch(text.text, start, end):
            return text
        place = chance.choice(self._values.get(("PLACE", 0, None), ["Bonn"]))
        year = int(text.text[start:end]) + chance.randint(5, 40)
        reprint = f"{chance.choice(_REPRINTS)} {place} {year}"
        return spliced(
            text, end, end, LabelledText(chance.choice([", {}", " ({})", " [{}]"]).format(reprint))
        )

    def _with_tail(self, text: LabelledText, chance: random.Random) -> LabelledText:
        return _appended(text, chance.choice(self._tails))


def _sort_of(text: LabelledText, mark: Mark) -> tuple:
    """Values of one sort can stand in each other's place."""
    value = text.text[mark.start : mark.end]
    # 0 for Latin, 1 for Greek to Arabic, and 2 for all later scripts of Unicode.
    script = min(ord(max(filter(str.isalpha, value), default="a")) // 0x370, 2)
    if mark.label in ("FAMILY", "GIVEN"):
        is_initials = mark.label == "GIVEN" and not _WHOLE_NAME.search(value)
        return (
            mark.label,
            script,
            value.isupper(),
            is_initials,
            value[-1] == ".",
            value.islower(),
        )
    depends_on_type = mark.label in ("TITLE", "CONTAINER", "GENRE", "SERIES", "PUBLISHER")
    return mark.label, script, text.types if depends_on_type else None


def _tail_of(text: LabelledText) -> list[LabelledText]:
    """What follows the last field that is no link, with its cue words."""
    end = max((mark.end for mark in text.marks if mark.label not in _LINKS), default=0)
    start = text.text.find(" ", end) + 1
    tail = cropped(text, start, len(text.text))
    return [tail] if end and start and tail.marks and tail.marks[0].start < 30 else []


def _appended(text: LabelledText, tail: LabelledText) -> LabelledText:
    if {mark.label for mark in text.marks} & {mark.label for mark in tail.marks}:
        return text
    return spliced(text, len(text.text), len(text.text), joined([" ", tail]))


def _with_identifiers(text: LabelledText, chance: random.Random) -> LabelledText:
    for _ in range(chance.choice([1, 1, 2, 3])):
        if text.text.endswith(".") and chance.random() < 0.4:
            text = spliced(text, len(text.text) - 1, len(text.text), chance.choice(",; "))
        text = _appended(text, identifier_tail(chance))
    return text


def _with_other_numbers(text: LabelledText, chance: random.Random) -> LabelledText:
    signs, shift = list(text.text), chance.randint(-12, 20)
    for start, end, label in text.marks:
        if label in _NUMBERED:
            for at in range(start + 1, end):
                if text.text[at - 1 : at + 1].isdecimal():
                    signs[at] = chance.choice("0123456789")
        elif label.endswith("YEAR") and _YEAR.match(text.text, start):
            signs[start : start + 4] = f"{min(int(text.text[start : start + 4]) + shift, 2040):4}"
    return replace(text, text="".join(signs))


def _with_original_year(text: LabelledText, chance: random.Random) -> LabelledText:
    years = [mark for mark in text.marks if mark.label.endswith("YEAR")]
    if len(years) != 1 or not text.types & {"book", "chapter"}:
        return text
    start, end, label = years[0]
    if label != "YEAR" or not _YEAR.fullmatch(text.text, start, end):
        return text
    year = text.text[start:end]
    parts = {"Y": marked(year, "YEAR")}
    parts["O"] = marked(
        str(int(year) - chance.randint(4, chance.choice([40, 200]))), "ORIGINAL_YEAR"
    )
    form = chance.choice(["O/Y", "O/Y", "Y/O", "Y [O]", "Y [O]", "[O] Y", "Y (O)", "Y[O]"])
    return spliced(text, start, end, joined(parts.get(sign, sign) for sign in form))


def _with_medium(text: LabelledText, chance: random.Random) -> LabelledText:
    """Make a data set or a program of a work that is like one. Labelled ones are few."""
    titles = [mark for mark in text.marks if mark.label == "TITLE"]
    if not titles or not text.types & {"webpage", "report", *_MEDIA}:
        return text
    work_type, end = chance.choice(list(_MEDIA)), titles[0].end
    version = chance.choice(["", "", f" (Version {chance.randint(1, 9)}.{chance.randint(0, 9)})"])
    medium = marked(chance.choice(_MEDIA[work_type].split("|")), "GENRE|OTHER")
    text = spliced(text, end, end, joined([version, " [", medium, "]"]))
    return replace(text, types=frozenset([work_type]))


def _persons(text: LabelledText) -> list[tuple[Mark, dict[str, str]]]:
    """Those with just a family and a given name, the last first. An initial takes its stop."""
    persons = []
    for mark in sorted(text.marks, reverse=True):
        if mark.label not in ROLE_LABELS:
            continue
        end = mark.end + (text.text[mark.end - 1].isupper() and text.text[mark.end :][:1] == ".")
        inside = [part for part in text.marks if part != mark and mark.start <= part.start < end]
        if sorted(part.label for part in inside) == ["FAMILY", "GIVEN"]:
            parts = {label: text.text[a:b] for a, b, label in inside}
            is_initial = parts["GIVEN"][-1].isupper()
            parts["GIVEN"] += "." * is_initial
            persons.append((mark._replace(end=end), parts))
    return persons


def _printed(form: str, role: str, parts: dict[str, str]) -> LabelledText:
    """A form is such as "FAMILY, GIVEN"."""
    pieces = (marked(parts[p], p) if p in parts else p for p in re.split("([A-Z]+)", form))
    return marked(joined(pieces), role)


def _with_rare_name_form(text: LabelledText, chance: random.Random) -> LabelledText:
    """In forms that few styles of the CSL project have."""
    form = chance.choice(["FAMILY (GIVEN)", "FAMILY (GIVEN)", "FAMILY GIVEN"])
    case = chance.choice([str.upper, str])
    for mark, parts in _persons(text):
        parts["FAMILY"] = case(parts["FAMILY"])
        text = spliced(text, mark.start, mark.end, _printed(form, mark.label, parts))
    return text


def _with_degree(text: LabelledText, chance: random.Random) -> LabelledText:
    for mark, parts in _persons(text)[-chance.choice([1, 1, 2]) :]:
        degree = chance.choice(_DEGREES.split("|")).strip()
        if text.text.startswith(parts["FAMILY"] + ", ", mark.start) and chance.random() < 0.6:
            person = _printed("FAMILY, DEGREE GIVEN", mark.label, parts | {"DEGREE": degree})
            text = spliced(text, mark.start, mark.end, person)
        elif chance.random() < 0.75:
            text = spliced(text, mark.start, mark.start, degree + " ")
        elif text.text.endswith(parts["FAMILY"], 0, mark.end):
            text = spliced(text, mark.end, mark.end, ", " + chance.choice(_LATE_DEGREES))
    return text


def _with_suffix(text: LabelledText, chance: random.Random) -> LabelledText:
    if not (persons := _persons(text)):
        return text
    (start, end, role), parts = chance.choice(persons)
    suffix = joined([chance.choice([", ", " "]), marked(chance.choice(_SUFFIXES), "SUFFIX")])
    person = cropped(text, start, end)
    person = LabelledText(person.text, tuple(mark for mark in person.marks if mark.label != role))
    is_inverted = person.text.startswith(parts["FAMILY"] + ",")
    at = len(parts["FAMILY"]) if is_inverted and chance.random() < 0.3 else len(person.text)
    return spliced(text, start, end, marked(spliced(person, at, at, suffix), role))


def _with_word_as_name(text: LabelledText, chance: random.Random) -> LabelledText:
    families = [mark for mark in text.marks if mark.label == "FAMILY"]
    if not families:
        return text
    start, end, _ = chance.choice([min(families), *families])
    return spliced(text, start, end, chance.choice(_WORDS_AS_NAMES))


def _with_repeat(text: LabelledText, chance: random.Random) -> LabelledText:
    """Only in the place of one name, so that the words between names can stay."""
    persons = [mark for mark in text.marks if mark.label in ROLE_LABELS]
    if not persons:
        return text
    start, end, role = chance.choice([min(persons)] * 3 + persons)
    if start == 0 and chance.random() < 0.3:
        return spliced(text, start, end, LabelledText(chance.choice(_DASHES)))
    word = chance.choice([str, str.capitalize])(chance.choice(_REPEATS))
    end += text.text[end : end + 1] == "."
    return spliced(text, start, end, marked(word, f"REPEATED_{role}"))


def _with_key(text: LabelledText, chance: random.Random) -> LabelledText:
    if not text.text[:1].isalpha():
        return text
    if chance.random() < 0.2:
        return spliced(text, 0, 0, chance.choice(_BULLETS))
    number, word = str(chance.randint(1, chance.choice([30, 300]))), re.match(r"\w+", text.text)[0]
    a, b, c = chance.choices("ABCDEFGHKLMNPRSTW", k=3)
    year = str(chance.randint(1950, 2025))
    keys = [
        f"{a}-{b}", f"{a}{b}", f"{a}{b}{c}{year[2:]}", f"{a}{number}", f"{a}{b}+{year[2:]}",
        f"{a}-{b}-{c}", f"{word[:3]}{year[2:]}", f"{word} {year}", word[:2], f"{a}.{b}.", a,
    ]  # fmt: skip
    key, forms = number, ["[]", "[]", ("", "."), ("", "."), "()", ("", ")"), ("", "")]
    if chance.random() < 0.45:
        key, forms = chance.choice(keys), ["[]"]
    elif text.marks and chance.random() < 0.25:  # The short form by which the text cites it.
        families = [text.text[a:b] for a, b, label in text.marks if label == "FAMILY"] or [word]
        year = next((text.text[a:b] for a, b, label in text.marks if label == "YEAR"), year)
        names = chance.choice([families[0], ", ".join(families[:2]), f"{families[0]} et al."])
        key = f"{names} {year}"
        forms = [("", closing) for closing in ("", "", " =", " :", ":", " –")]
    opening, closing = chance.choice(forms)
    return spliced(text, 0, 0, joined([opening, marked(key, "LABEL"), closing, " "]))


def _with_other_quotes(text: LabelledText, chance: random.Random) -> LabelledText:
    if found := _QUOTED.search(text.text):
        opening, closing = chance.choice(_QUOTES)
        text = spliced(text, found.end(1), found.end(), closing)
        return spliced(text, found.start(), found.start(1), opening)
    return text


def _in_other_case(text: LabelledText, chance: random.Random) -> LabelledText:
    start, end, _ = chance.choice([*text.marks, *[Mark(0, len(text.text), "")] * 3])
    new = chance.choice([str.upper, str.lower, str.title])(text.text[start:end])
    return _overwritten(text, start, new) if len(new) == end - start else text


def _respaced(text: LabelledText, chance: random.Random) -> LabelledText:
    """As PDFs lose and gain spaces."""
    loses = chance.random() < 0.7
    places = [found.start() for found in (_SPACE_BY_SIGN if loses else _SIGN).finditer(text.text)]
    for at in sorted(chance.sample(places, min(len(places), chance.choice([1, 1, 2, 9]))))[::-1]:
        text = spliced(text, at, at + loses, "" if loses else " ")
    return text


def _with_broken_link(text: LabelledText, chance: random.Random) -> LabelledText:
    for start, end, label in text.marks:
        if label in ("URL", "DOI") and end - start > 12:
            places = [at for at in range(start + 4, end - 1) if text.text[at - 1] in "./-?=&_"]
            at = chance.choice([*places, chance.randrange(start + 8, end - 1)])
            return spliced(text, at, at, " ")
    return text


def _misread(text: LabelledText, chance: random.Random) -> LabelledText:
    for at in chance.choices(range(len(text.text)), k=5):
        text = _overwritten(text, at, _MISREADINGS.get(text.text[at], text.text[at]))
    return text


def _with_other_end(text: LabelledText, chance: random.Random) -> LabelledText:
    end = len(text.text)
    return spliced(text, end - text.text.endswith("."), end, chance.choice(["", "", ".", ";", ","]))


def _overwritten(text: LabelledText, at: int, new: str) -> LabelledText:
    return replace(text, text=text.text[:at] + new + text.text[at + len(new) :])
