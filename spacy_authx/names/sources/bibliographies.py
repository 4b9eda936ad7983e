"""The authors and editors in BibTeX, RIS and CSL-JSON."""

import json
import logging
import re
from collections.abc import Iterator

import bibtexparser
import rispy
from bibtexparser.middlewares import names as bibtex_names
from pylatexenc.latex2text import LatexNodes2Text

from ...errors import ReadError
from .counted_names import CountedName, Skipped, inverted_names

_RIS_TAG = re.compile(r"^\s*([A-Z][A-Z\d])\s+[-–]\s*")
_RIS_PERSONS = ("authors", "first_authors", "secondary_authors", "tertiary_authors", "editors")

# Bad entries are counted here, so the library need not log each one.
logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)


def read_bibtex(text: str, skipped: Skipped) -> Iterator[CountedName]:
    library, latex = bibtexparser.parse_string(text), LatexNodes2Text()

    def plain(words: list[str]) -> str:
        joined = " ".join(words)
        return latex.latex_to_text(joined) if set(joined) & set("\\{~") else joined

    fields = [(field.key, str(field.value)) for entry in library.entries for field in entry.fields]
    for block in library.failed_blocks:
        if isinstance(entry := block.ignore_error_block, bibtexparser.model.Entry):
            # Only its key is at fault. Its values still have their quotes or braces.
            fields += [(field.key, str(field.value)[1:-1]) for field in entry.fields]
        else:
            skipped.add(f"line {(block.start_line or 0) + 1}")
    for names in (value for key, value in fields if key.lower() in ("author", "editor")):
        for printed in bibtex_names.split_multiple_persons_names(" ".join(names.split())):
            try:
                name = bibtex_names.parse_single_name_into_parts(printed)
            except bibtex_names.InvalidNameError:
                skipped.add(printed)
                continue
            if name.first:  # A body has none, and nor has "others".
                yield plain(name.von + name.last), plain(name.first), 1


def read_ris(text: str, skipped: Skipped) -> Iterator[CountedName]:
    mapping, list_tags = {**rispy.TAG_KEY_MAPPING, "ED": "editors"}, [*rispy.LIST_TYPE_TAGS, "ED"]
    # The library takes a tag that is spaced in any other way for more of the line before.
    lines = (_RIS_TAG.sub(r"\1  - ", line) for line in text.splitlines())
    for record in rispy.loads("\n".join(lines), mapping=mapping, list_tags=list_tags):
        for key in _RIS_PERSONS:
            yield from inverted_names(";".join(record.get(key, ())), skipped)


def read_csl(text: str, skipped: Skipped) -> Iterator[CountedName]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ReadError(
            "unreadable", f"This is not valid JSON ({error}). Export it again."
        ) from None
    if isinstance(items, dict):
        items = items.get("items", [items])
    for item in items if isinstance(items, list) else [items]:
        try:
            for name in [*item.get("author", ()), *item.get("editor", ())]:
                if name.get("family"):
                    parts = (
                        name.get(key)
                        for key in ("dropping-particle", "non-dropping-particle", "family")
                    )
                    given = "".join(name.get("given") or "").partition(",")[0]  # Without "Jr."
                    yield " ".join(filter(None, parts)), given, 1
        except (AttributeError, TypeError):
            skipped.add(str(item))
