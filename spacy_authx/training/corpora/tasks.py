"""Span JSONL in Prodigy's format. The answers of `review` are the same, with a few keys more."""

import io
import json
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import BAD_RECORD, AuthxError
from ...plumbing.json_text import json_line
from ...plumbing.plain_text import read_text
from ...records.labelled import LabelledText, Mark
from ...records.labels import ALL_LABELS
from ...records.reference import WORK_TYPES

VERSION = 1
_INSIDE_WORD = re.compile(r"[\w\u0300-\u036f]{2}")


class Task(NamedTuple):
    labelled: LabelledText
    answer: str = "accept"
    is_ours: bool = True  # It says itself which labels are complete.
    instead: tuple[str, ...] = ()  # the texts that a split or a join has made of this one

    def to_line(self) -> bytes:
        record: dict[str, Any] = {
            "text": self.labelled.text,
            "spans": [mark._asdict() for mark in self.labelled.marks],
            "answer": self.answer,
            "complete": sorted(self.labelled.complete),
            "version": VERSION,
        }
        if len(self.labelled.types) == 1:
            [record["type"]] = self.labelled.types
        if self.instead:
            record["instead"] = self.instead
        return json_line(record)

    @staticmethod
    def from_line(line: bytes | str) -> "Task":
        try:
            return _task(json.loads(line))
        except BAD_RECORD as error:
            raise AuthxError(
                'expected JSON with "text" and "spans", each span with "start", "end" and "label" '
                f"({type(error).__name__}: {error})."
            ) from None


def read_tasks(path: Path) -> list[Task]:
    tasks = []
    for number, line in enumerate(io.StringIO(read_text(path), newline=None), 1):
        try:
            if line.strip():
                tasks.append(Task.from_line(line))
        except AuthxError as error:
            raise AuthxError(f"{path}, line {number}: {error}") from None
    return tasks


def _task(record: dict[str, Any]) -> Task:
    if "references" in record and "text" not in record:
        raise ValueError("these are results, not labels; `review` makes labels of them")
    is_ours, text = "complete" in record, record["text"]
    if not isinstance(text, str):
        raise TypeError('"text" is no string')
    if is_ours and record.get("version", VERSION) > VERSION:
        raise ValueError("it was written by a later release; upgrade spacy-authx")
    marks = tuple(_mark(span) for span in record.get("spans") or () if _answer(span) != "reject")
    # An editor may have decomposed the accents after the offsets were counted.
    text = min(text, unicodedata.normalize("NFC", text), key=lambda form: _misfits(form, marks))
    if any(not 0 <= start <= end <= len(text) for start, end, _ in marks):
        raise ValueError("a span lies outside its text")
    complete = frozenset(record["complete"]) if is_ours else ALL_LABELS
    # Other programs have keys of these names too, with their own meanings.
    types = frozenset(own for own in WORK_TYPES if own == record.get("type"))
    instead = tuple(map(str, record.get("instead") or ())) if is_ours else ()
    return Task(LabelledText(text, marks, complete, types=types), _answer(record), is_ours, instead)


def _misfits(text: str, marks: tuple[Mark, ...]) -> int:
    """How many of the marks' edges lie past the text, or inside a word."""
    edges = (edge for mark in marks for edge in (mark.start, mark.end))
    return sum(
        edge > len(text) or (edge > 0 and bool(_INSIDE_WORD.match(text, edge - 1)))
        for edge in edges
    )


def _mark(span: dict[str, Any]) -> Mark:
    label = span["label"].strip().upper() if _answer(span) == "accept" else "UNKNOWN"
    return Mark(int(span["start"]), int(span["end"]), label)


def _answer(record: dict[str, Any]) -> str:
    """Of a task or of one span."""
    answer = (record.get("answer") or "accept").strip().lower()
    if answer not in ("accept", "reject", "ignore"):
        raise ValueError(f"the answer {answer!r} is none of accept, reject and ignore")
    return answer
