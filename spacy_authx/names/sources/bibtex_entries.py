"""BibTeX and biblatex, some entries at a time."""

import logging
import re
from collections.abc import Iterable, Iterator

import bibtexparser
from bibtexparser.middlewares import names as bibtex_names
from bibtexparser.model import Entry, ParsingFailedBlock, String

from ...plumbing.streamed_text import lines_of
from ...records.reference import Name
from .attachments import bibtex_files
from .genres import work_type
from .latex import plain
from .record import Record, Role
from .skipped import Skipped

# Of two fields for the same thing, the first is taken.
_FIELDS = {
    "title": "title", "subtitle": "subtitle", "year": "year", "date": "year",
    "journal": "container", "journaltitle": "container", "booktitle": "container",
    "volume": "volume", "issue": "issue", "pages": "pages", "publisher": "publisher",
    "school": "publisher", "institution": "publisher", "address": "place", "location": "place",
    "series": "series", "edition": "edition", "isbn": "isbn",
}  # fmt: skip
_ROLES: dict[str, Role] = {"author": "author", "editor": "editor", "translator": "translator"}
_BLOCK = re.compile(r"\s*@\w+\s*[{(]")
_MARK = re.compile(r'\\.|[{}"#]')
_ESCAPE = re.compile(r"\\(?=[_%&#])|[{}]")
LINES_AT_ONCE = 5000

# Bad entries are counted here, so the library need not log each one.
logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)


def read_bibtex(pieces: Iterator[str], skipped: Skipped) -> Iterator[Record]:
    strings: dict[str, str] = {}
    for first_line, text in _whole_blocks(lines_of(pieces)):
        for block in bibtexparser.parse_string(text, parse_stack=[]).blocks:
            if isinstance(block, ParsingFailedBlock):
                if block.ignore_error_block is None:
                    skipped.add(f"line {first_line + (block.start_line or 0)}")
                    continue
                block = block.ignore_error_block  # Only a repeated key is at fault.
            if isinstance(block, String):
                strings[block.key.lower()] = _value(block.value, strings)
            elif isinstance(block, Entry):
                yield _record(block, strings, skipped)


def _whole_blocks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    first_line, held = 1, list[str]()
    for line in lines:
        if len(held) >= LINES_AT_ONCE and _BLOCK.match(line):
            yield first_line, "".join(held)
            first_line, held = first_line + len(held), []
        held.append(line)
    yield first_line, "".join(held)


def _value(written: str, strings: dict[str, str]) -> str:
    """The library expands no @string across texts, in a repeated entry, or beside a "#"."""
    parts = map(str.strip, _concatenated(written) if "#" in written else [written])
    return "".join(
        part[1:-1] if part[:1] in ('"', "{") else strings.get(part.lower(), part) for part in parts
    )


def _concatenated(written: str) -> Iterator[str]:
    start, depth, is_quoted = 0, 0, False
    for mark in _MARK.finditer(written):
        depth += (mark[0] == "{") - (mark[0] == "}")
        is_quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not is_quoted:
            yield written[start : mark.start()]
            start = mark.end()
    yield written[start:]


def _record(entry: Entry, strings: dict[str, str], skipped: Skipped) -> Record:
    values = {field.key.lower(): _value(str(field.value), strings) for field in entry.fields}
    fields = {"record": entry.key, "doi": _ESCAPE.sub("", values.get("doi", ""))}
    for key, field in _FIELDS.items():
        if values.get(key) and field not in fields:
            fields[field] = plain(values[key])
    record = Record(fields, work_type(entry.entry_type), files=bibtex_files(values.get("file", "")))
    if record.type == "book" and "container" in fields:  # It is there for its chapters to inherit.
        fields.setdefault("title", fields.pop("container"))
    if number := values.get("number"):
        is_issue = record.type == "article" or ("volume" in fields and "series" not in fields)
        fields["issue" if is_issue else "series_number"] = plain(number)
    for key, role in _ROLES.items():
        for name in _names(values[key], skipped) if key in values else ():
            record.names.append((role, name))
            if name.given and role != "translator":
                record.counted.append(name)
    return record


def _names(value: str, skipped: Skipped) -> Iterator[Name]:
    for printed in bibtex_names.split_multiple_persons_names(" ".join(value.split())):
        try:
            parts = bibtex_names.parse_single_name_into_parts(printed)
        except bibtex_names.InvalidNameError:
            skipped.add(printed)
            continue
        family, given, suffix = (
            plain(" ".join(words)) for words in (parts.von + parts.last, parts.first, parts.jr)
        )
        if not parts.first and printed.startswith("{") and printed.endswith("}"):
            yield Name(literal=family)
        elif printed != "others":
            yield Name(family, given, suffix or None)
