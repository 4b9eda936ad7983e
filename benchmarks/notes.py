"""Footnotes, as lines of text and in Word files."""

import subprocess
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measure import OURS, Setting, measure
from scripts.corpora.data import Data

SENTENCE = "Darüber ist viel geschrieben worden, und nicht alles davon hält einer Prüfung stand."


def notes(setting: Setting) -> None:
    every = list(dict.fromkeys(Data(setting.data).notes))
    for size in (1, 2000, 20_000):
        own = list(islice(cycle(every), size))
        lines = setting.write("notes.txt", [f"{n} {note}" for n, note in enumerate(own, 1)])
        measure(f"parse --notes, {size:,} notes", *OURS, "parse", "--notes", lines)
        measure(f"extract, a Word file with {size:,} notes", *OURS, "extract", _word(setting, own))


def _word(setting: Setting, own: list[str]) -> Path:
    """Made by pandoc, with a paragraph of prose for each note."""
    escaped = ("".join(c if c.isalnum() or c == " " else f"&#{ord(c)};" for c in n) for n in own)
    source = setting.write("book.md", [f"{SENTENCE * 3}^[{note}]\n" for note in escaped])
    subprocess.run(["pandoc", source, "-o", source.with_suffix(".docx")], check=True)
    return source.with_suffix(".docx")
