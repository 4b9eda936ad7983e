"""The dialogue of `review`: show a reference, and act on a key."""

from collections.abc import Iterator

import typer

from ...errors import AuthxError
from ...extraction.parsing import parse
from ...extraction.tagging.tagger import Tagger
from ...plumbing.plain_text import printable
from ...records.labelled import LabelledText
from ...records.labels import COLORS, PART_LABELS
from ..corpora.tasks import Task
from . import keyboard
from .answers import Answers
from .doubts import Doubt
from .draft import PERSON, Draft

READINGS = 5
_KEYS = (
    "Enter or a accept   n accept names only   1-5 other reading   c correct a name\n"
    "+ add a name   s skip   u undo   q quit"
)
_ROLES = {"a": "AUTHOR", "e": "EDITOR", "b": "CORPORATE"}
_SHOWN = {PERSON: "person", "CORPORATE": "body"}


def review(tagger: Tagger, queue: Iterator[Doubt], answers: Answers) -> None:
    done: list[Doubt] = []
    again: list[Doubt] = []
    while doubt := again.pop() if again else next(queue, None):
        typer.echo(f"\nReference {len(answers) + 1}, margin {doubt.margin:.2f}")
        match _ask(tagger, doubt.text, can_undo=bool(done)):
            case "quit":
                return
            case "undo":
                answers.undo()
                again += [doubt, done.pop()]
            case Task() as task:
                answers.add(task)
                done.append(doubt)
    typer.echo("\nThere are no more references to review.")


def _ask(tagger: Tagger, text: str, can_undo: bool) -> Task | str:
    readings = [Draft.of(r, tagger.scheme) for r in parse(tagger, [text], READINGS)[0].readings]
    readings = list(dict.fromkeys(readings))
    drafts = readings[:1]
    while True:
        draft = drafts[-1]
        _show(draft, readings)
        key = keyboard.key(_KEYS)
        if key in ("\r", "\n", "a", "n"):
            return Task((draft.names_only() if key == "n" else draft).labelled())
        if key == "s":
            return Task(LabelledText(text), "ignore")
        if key in ("q", ""):
            return "quit"
        if key == "u" and len(drafts) > 1:
            drafts.pop()
        elif key == "u" and can_undo:
            return "undo"
        elif key.isdecimal() and 1 <= int(key) <= len(readings):
            drafts.append(readings[int(key) - 1])
        elif key in ("c", "+"):
            try:
                drafts.append(_corrected(draft) if key == "c" else _with_typed_name(draft))
            except AuthxError as error:
                typer.secho(str(error), fg="red")


def _corrected(draft: Draft) -> Draft:
    names = draft.names
    if len(names) <= 1:
        number = "1"
    else:
        number = keyboard.key("Which name?") if len(names) < 10 else keyboard.line("Which name")
    if not (number.isdecimal() and 1 <= int(number) <= len(names)):
        raise AuthxError("There is no such name. Add one with +.")
    name = names[int(number) - 1]
    key = keyboard.key(
        "a author   e editor   b body   x swap family and given   t type it   d no name   ? "
        "not sure"
    )
    if key in _ROLES or key == "?":
        return draft.relabelled(name, _ROLES.get(key, "UNKNOWN"))
    if key == "x":
        return draft.swapped(name)
    if key in ("d", "t"):
        draft = draft.without(name.start, name.end)
    return _with_typed_name(draft) if key == "t" else draft


def _with_typed_name(draft: Draft) -> Draft:
    printed = keyboard.line("The whole name, as printed")
    label = _ROLES.get(keyboard.key("a author   e editor   b body"), "AUTHOR")
    return draft.with_name(
        printed, "" if label == "CORPORATE" else keyboard.line("Its given names, as printed"), label
    )


def _show(draft: Draft, readings: list[Draft]) -> None:
    typer.echo(f"\n{_coloured(draft)}\n")
    for number, mark in enumerate(draft.names, 1):
        parts = " | ".join(
            f"{part.lower()}: {draft.part(mark, part)}"
            for part in PART_LABELS
            if draft.part(mark, part)
        )
        label = _SHOWN.get(mark.label, mark.label.lower())
        typer.echo(
            printable(f"  name {number}  {label:7} {parts or draft.text[mark.start : mark.end]}")
        )
    for mark in draft.wholes:
        if mark not in draft.names:
            typer.echo(printable(f"  {mark.label.lower():16}{draft.text[mark.start : mark.end]}"))
    typer.echo()
    for number, reading in enumerate(readings, 1):
        changes = [m for m in sorted(reading.marks) if m not in draft.marks and m.label != "SUFFIX"]
        differences = [
            f"{_SHOWN.get(m.label, m.label.lower())} {_shortened(reading.text[m.start : m.end])!r}"
            for m in changes[:4]
        ]
        differences = differences or [
            f"without {_shortened(draft.text[m.start : m.end])!r}"
            for m in draft.wholes
            if m not in reading.marks
        ]
        typer.echo(printable(f"  [{number}] {', '.join(differences) or 'as shown'}"))


def _coloured(draft: Draft) -> str:
    text, pieces, at = printable(draft.text), [], 0
    for mark in draft.wholes:
        red, green, blue = bytes.fromhex(COLORS.get(mark.labels[0], "#cccccc")[1:])
        pieces += [
            text[at : mark.start],
            typer.style(text[mark.start : mark.end], fg="black", bg=(red, green, blue)),
        ]
        at = mark.end
    return "".join(pieces) + text[at:]


def _shortened(text: str) -> str:
    """Readings differ in where a span begins or ends, so both ends stay."""
    return text if len(text) <= 35 else f"{text[:16]}...{text[-16:]}"
