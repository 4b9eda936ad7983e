"""The CSL records to print: real works, with their numbers drawn anew and rare fields added."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from scripts.corpora.locating import PHRASES, ROLES, Record, words_of
from scripts.corpora.wild import read_items
from spacy_authx.export.csl import TYPES
from spacy_authx.plumbing.plain_text import read_text
from spacy_authx.records.labelled import LabelledText
from spacy_authx.records.reference import PARTS_OF_WORKS

_OURS = {theirs: ours for ours, theirs in TYPES.items()}
_SHARES = {
    "article": 28, "book": 25, "chapter": 18, "conference-paper": 7, "thesis": 6, "report": 6,
    "webpage": 5, "newspaper": 3, "software": 1, "dataset": 1,
}  # fmt: skip
_NAME_PARTS = {"family", "given", "suffix"}
_FUNCTION_WORDS = {
    "en": "the of and for on to with from", "de": "der die das und für im zur von ein eine zum",
    "fr": "le les des du et dans une sur au aux", "es": "el los las y del una por",
    "pt": "do da dos das em uma os ao no na", "it": "il di della e nel dei delle tra degli nella",
    "nl": "het van een en voor naar",
}  # fmt: skip
_SCRIPTS = {"ru": re.compile("[а-я]"), "zh": re.compile("[一-鿿]")}
_UNCLEAN = re.compile(r"[<>{}\\*_@]|\b(?:1[5-9]|20)\d\d\.|\w{3}: \w+$")


def language_of(title: str) -> str:
    words = set(words_of(title))
    scripts = (language for language, letters in _SCRIPTS.items() if letters.search(title))
    return next(scripts, None) or max(
        _FUNCTION_WORDS, key=lambda own: len(words.intersection(_FUNCTION_WORDS[own].split()))
    )


def read_records(folder: Path) -> Iterator[Record]:
    """Language Science Press's bibliographies, and the German books of TIB's catalogue."""
    records = read_items(folder / "records/langsci.csl.jsonl.gz")
    for note in read_items(folder / "records/note-templates.jsonl.gz"):
        records += note["slots"]
    catalogue = json.loads(read_text(folder / "index/catalogue-excite-tib.csl.json.gz"))
    books = [record for record in catalogue if record.get("type") == "book"]
    records += [book for book in books if language_of(book.get("title", "")) == "de"][::3]
    for record in records:
        # Their literal names are as often persons as bodies.
        names = [name for role in ROLES for name in record.get(role, ())]
        if names and all(name.get("family") and name.keys() <= _NAME_PARTS for name in names):
            yield record


def record_of(text: LabelledText) -> Record:
    """Of a reference with all its labels."""
    record: Record = {"type": TYPES[min(text.types)]}
    keys = {label: key for key, label in (PHRASES | ROLES).items()}
    for start, end, label in text.marks:
        printed, key = text.text[start:end], keys.get(label.removeprefix("CORPORATE_"))
        if key in PHRASES:
            record.setdefault(key, printed)
        elif key:
            inside = (mark for mark in reversed(text.marks) if start <= mark.start < end)
            parts = {own.lower(): text.text[a:b] for a, b, own in inside}
            name = {part: words for part, words in parts.items() if part in _NAME_PARTS}
            if name.get("given", "").isalpha() and name["given"].isupper():
                name["given"] = ". ".join(name["given"][:3]) + "."
            record.setdefault(key, []).append(name if "family" in name else {"literal": printed})
    return record


class Shelf:
    """Records by language and type."""

    def __init__(self, records: Iterable[Record], chance: random.Random) -> None:
        self._chance, self._records, self._values = chance, defaultdict(list), defaultdict(list)
        for record in filter(_is_whole, map(_essentials, records)):
            language = language_of(record["title"])
            self._records[language, _OURS[record["type"]]].append(record)
            for key, value in record.items():
                self._values[language, key].append(value)

    def draw(self, language: str) -> tuple[str, Record]:
        """A type and a record of it, most often in that language."""
        chance = self._chance
        work_type = chance.choices(list(_SHARES), list(_SHARES.values()))[0]
        if chance.random() < 0.3:
            language = chance.choice(["en", "en", "de"])
        if len(self._records[language, work_type]) < 3:
            language = "en"
        record = dict(chance.choice(self._records[language, work_type]))
        for key, share in _added(work_type).items():
            if key not in record and chance.random() < share:
                borrowed = "editor" if key in ROLES else key
                record[key] = chance.choice(
                    self._values[language, borrowed] or self._values["en", borrowed]
                )
        if "container-author" in record:
            record.pop("editor", None)
        return work_type, record | self._numbers(work_type, record)

    def _numbers(self, work_type: str, record: Record) -> Record:
        """They all differ, so that each can be found where it is printed."""
        chance = self._chance
        edition = chance.choice([2, 2, 2, 3, 3, 4, 5, 6, 9])
        issue, month, read_month = chance.sample([n for n in range(1, 13) if n != edition], 3)
        small = {edition, issue, month, read_month}
        day, read_day = chance.sample([n for n in range(1, 29) if n not in small], 2)
        free = [n for n in range(1, chance.choice([40, 130])) if n not in (*small, day, read_day)]
        volume, number, page = chance.sample(free, 3)
        page += chance.choice([0, 130, 130, chance.randint(130, 1400)])
        year = chance.randint(chance.choice([1850, 1960, 1995, 1995]), 2025)
        is_book, is_dated = work_type in ("book", "chapter"), work_type in ("newspaper", "webpage")

        def date(*parts: int) -> Record:
            return {"date-parts": [list(parts)]}

        choices = {
            "issued": (date(year, month, day) if is_dated and day % 3 else date(year), 0.98),
            "page": (f"{page}-{page + chance.randint(1, 40)}", 0.9 * (work_type in PARTS_OF_WORKS)),
            "volume": (volume, 0.95 if work_type == "article" else 0.06 * is_book),
            "issue": (issue, 0.65 * (work_type == "article")),
            "edition": (edition, 0.15 * is_book),
            "collection-number": (number, 0.7 * ("collection-title" in record)),
            "original-date": (date(year - chance.randint(5, 90)), 0.08 * is_book),
            "accessed": (date(year + 1, read_month, read_day), 0.7 * ("URL" in record)),
        }
        return {key: value for key, (value, share) in choices.items() if chance.random() < share}


def _added(work_type: str) -> dict[str, float]:
    """How often a record borrows a field from another."""
    if work_type == "book":
        return {"collection-title": 0.06, "translator": 0.06, "ISBN": 0.04, "publisher-place": 0.6}
    if work_type == "chapter":
        return {"collection-title": 0.05, "translator": 0.03, "container-author": 0.05}
    return {"DOI": 0.15 * (work_type == "article"), "URL": 1 if work_type == "webpage" else 0.08}


def _essentials(record: Record) -> Record:
    kept = {key: record[key] for key in ("type", *PHRASES, *ROLES) if record.get(key)}
    if kept.get("type") == "article-journal":
        return {key: kept[key] for key in kept if key not in ("publisher", "editor", "genre")}
    return kept


def _is_whole(record: Record) -> bool:
    work_type = _OURS.get(record.get("type"))
    return (
        work_type in _SHARES
        and 3 < len(record.get("title", "")) < 160
        and not _UNCLEAN.search(record["title"] + record.get("publisher", ""))
        and (
            work_type == "webpage" or ("container-title" in record) == (work_type in PARTS_OF_WORKS)
        )
        and (work_type not in ("book", "thesis") or "publisher" in record)
        and sum(len(record.get(role, ())) for role in ROLES) < 12
    )
