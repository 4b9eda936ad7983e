"""What `review` shows of a reference."""

import typer

from ...plumbing.plain_text import printable
from ...records.labelled import Mark
from ...records.labels import COLORS
from .draft import PERSON, UNKNOWN, Draft, is_name, span_label

_SHOWN = {PERSON: "person", UNKNOWN: "not sure"}


def show(draft: Draft, work_type: str | None, readings: list[Draft], following: str | None) -> None:
    typer.echo(f"\n{_coloured(draft)}\n")
    for number, mark in enumerate(draft.names, 1):
        parts = (f"{_shown(own)}: {draft.printed(own)}" for own in draft.parts(mark))
        _row(f"name {number}  {_shown(mark):7}", " | ".join(parts) or draft.printed(mark))
    for mark in draft.wholes:
        if not is_name(mark):
            _row(_shown(mark), draft.printed(mark))
    if work_type:
        _row("type", work_type)
    typer.echo()
    for number, reading in enumerate(readings, 1):
        typer.echo(printable(f"  [{number}] {_differences(draft, reading) or 'as shown'}"))
    if following:
        typer.secho(printable(f"\n  Next in its list: {following[:80]}"), dim=True)


def _row(head: str, value: str) -> None:
    typer.echo(printable(f"  {head:15} {value}"))


def _differences(draft: Draft, reading: Draft) -> str:
    changes = [m for m in reading.marks if m not in draft.marks and m.label != "SUFFIX"]
    added = [f"{_shown(m)} {_shortened(draft.printed(m))!r}" for m in changes[:4]]
    lost = [m for m in draft.wholes if m not in reading.marks]
    return ", ".join(added or (f"without {_shortened(draft.printed(m))!r}" for m in lost))


def _shown(mark: Mark) -> str:
    if mark.label.startswith("CORPORATE"):
        return "body"
    return _SHOWN.get(mark.label, mark.label.lower())


def _coloured(draft: Draft) -> str:
    text, pieces, at = printable(draft.text), [], 0
    for mark in draft.wholes:
        red, green, blue = bytes.fromhex(COLORS.get(span_label(mark), "#cccccc")[1:])
        pieces += [
            text[at : mark.start],
            typer.style(text[mark.start : mark.end], fg="black", bg=(red, green, blue)),
        ]
        at = mark.end
    return "".join(pieces) + text[at:]


def _shortened(text: str) -> str:
    """Readings differ in where a span begins or ends, so both ends stay."""
    return text if len(text) <= 35 else f"{text[:16]}...{text[-16:]}"
