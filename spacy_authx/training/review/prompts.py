"""From a key of `review`, and what the user then types, to corrections."""

import re
from collections.abc import Callable

import typer

from ...errors import AuthxError
from ...plumbing.plain_text import printable
from ...records.labelled import Mark
from ...records.reference import WORK_TYPES
from . import keyboard
from .corrections import LABELS, Correction
from .draft import UNKNOWN, Draft

_ROLES = {"a": "AUTHOR", "e": "EDITOR", "b": "CORPORATE"}


def _name_changes(draft: Draft) -> list[Correction]:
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
        return [Correction("mark", name.start, name.end, _ROLES.get(key, UNKNOWN))]
    if key == "x":
        return [Correction("swap", name.start)]
    unmark = Correction("unmark", name.start, name.end)
    if key == "t":
        return [unmark, *_typed_name(draft.minus([name]))]
    return [unmark] if key == "d" else []


def _typed_name(draft: Draft) -> list[Correction]:
    """At the first place that is not just that name already."""
    printed = keyboard.line("The whole name, as printed")
    label = _ROLES.get(keyboard.key("a author   e editor   b body"), "AUTHOR")
    given = "" if label == "CORPORATE" else keyboard.line("Its given names, as printed")
    places = _places(draft.text, printed)
    start, end = next((own for own in places if Mark(*own, label) not in draft.marks), places[0])
    corrections = [Correction("mark", start, end, label)]
    if label != "CORPORATE":  # All of it is the family name, but for what is then marked.
        corrections.append(Correction("mark", start, end, "FAMILY"))
    if given:
        first, last = _places(printed, given)[-1 if "," in printed else 0]
        corrections.append(Correction("mark", start + first, start + last, "GIVEN"))
    return corrections


def _stretch(draft: Draft) -> list[Correction]:
    printed = keyboard.line("The stretch, as printed; its middle may be ...")
    start, end = _place(draft.text, printed)
    typer.secho(f"{', '.join(LABELS).lower()}, or none", dim=True)
    label = keyboard.line("It is").upper().replace(" ", "_")
    return [Correction("unmark" if label == "NONE" else "mark", start, end, label)]


def _type(draft: Draft) -> list[Correction]:
    typer.secho(", ".join(WORK_TYPES), dim=True)
    typed = keyboard.line("Its type, or how that begins").lower()
    if len(types := [own for own in WORK_TYPES if own.startswith(typed)]) != 1:
        raise AuthxError(f"Type one of {', '.join(types or WORK_TYPES)}.")
    return [Correction("type", type=types[0])]


def _split(draft: Draft) -> list[Correction]:
    printed = keyboard.line("The second reference begins with")
    return [Correction("split", _place(draft.text, printed, after=1)[0])]


def _place(text: str, printed: str, after: int = 0) -> tuple[int, int]:
    places = _places(text, printed)
    places = [own for own in places if own[0] >= after] or places
    if len(places) == 1:
        return places[0]
    for number, (start, end) in enumerate(places, 1):
        around = f"{text[max(start - 20, 0) : start]}[{text[start:end]}]{text[end : end + 20]}"
        typer.echo(printable(f"  {number}  {around}"))
    chosen = keyboard.line("Which of these")
    if not (chosen.isdecimal() and 1 <= int(chosen) <= len(places)):
        raise AuthxError(f"Type a number from 1 to {len(places)}.")
    return places[int(chosen) - 1]


def _places(text: str, printed: str) -> list[tuple[int, int]]:
    """Where it stands as whole words, or else where it stands at all."""
    head, gap, tail = (printed, "", "") if printed in text else printed.partition("...")
    pattern = re.escape(head.strip()) + (".*?" if gap else "") + re.escape(tail.strip())
    for own in (rf"(?<!\w){pattern}(?!\w)", pattern) if head.strip() else ():
        if places := [found.span() for found in re.finditer(own, text)]:
            return places
    raise AuthxError("Type it exactly as it is printed.")


KEYS: dict[str, Callable[[Draft], list[Correction]]] = {
    "c": _name_changes,
    "+": _typed_name,
    "m": _stretch,
    "t": _type,
    "/": _split,
    "j": lambda _: [Correction("join")],
    "r": lambda _: [Correction("reject")],
}
