"""Write assets/sample: invented papers in EXCITE's layout. The PDFs need pdflatex."""

import random
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import typer

from scripts.convert import split_of
from scripts.invent.papers import invent_paper
from scripts.invent.plain import type_out
from scripts.invent.references import print_list
from scripts.invent.stock import Stock
from scripts.invent.styles import Style
from scripts.invent.typeset import typeset
from spacy_authx.records.labelled import LabelledText

STYLES = ["german", "apa", "german", "german-late", "chicago", "german", "harvard", "vancouver"]
N_PAPERS, N_REFERENCES = 40, 25
_TAGS = {
    "AUTHOR": "author", "FAMILY": "surname", "GIVEN": "given-names", "EDITOR": "editor",
    "CORPORATE_AUTHOR": "editor", "CORPORATE_EDITOR": "editor", "YEAR": "year", "TITLE": "title",
    "CONTAINER": "source", "PUBLISHER": "publisher", "PLACE": "other", "VOLUME": "volume",
    "ISSUE": "issue", "PAGES": "fpage", "URL": "url", "DOI": "identifier",
}  # fmt: skip


def markup(reference: LabelledText) -> str:
    editors = [mark for mark in reference.marks if mark.label == "EDITOR"]
    marks = [
        mark
        for mark in reference.marks
        if mark.label in _TAGS
        and (mark in editors or not any(e.start <= mark.start < e.end for e in editors))
    ]
    pieces = list(reference.text)
    for start, end, label in reversed(marks):  # A name's parts come after it, and go inside it.
        pieces[start] = f"<{_TAGS[label]}>{pieces[start]}"
        pieces[end - 1] += f"</{_TAGS[label]}>"
    return "".join(pieces)


def main(folder: Path) -> None:
    chance = random.Random(0)
    stock = Stock.invented(chance, 700)
    papers, labels = folder / "1-pdfs", folder / "5-References"
    for subfolder in (papers, labels):
        subfolder.mkdir(parents=True, exist_ok=True)
    ids = (name for n in count(1) if split_of(name := f"paper-{n:02}") != "test")
    for number, name in enumerate(islice(ids, N_PAPERS)):
        style = Style.choose(STYLES[number % len(STYLES)], chance)
        references = print_list(stock, chance, style, N_REFERENCES)
        paper = replace(
            invent_paper(stock, chance, 4, 0, 0, style),
            references=[text.text for text in references],
        )
        paper.heading = {"de": "Literatur", "en": "References"}[style.language]
        if number % 9 == 0:
            (papers / f"{name}.pdf").write_bytes(typeset(paper, chance))
        else:
            (papers / f"{name}.txt").write_text(
                "\n".join(row for row, _ in type_out(paper, chance)), encoding="utf-8"
            )
        (labels / f"{name}.xml").write_text(
            "".join(markup(text) + "\n" for text in references), encoding="utf-8"
        )
    rows = sorted(f"{family}\t{given}\t1\n" for family, given in set(stock.people[:550]))
    (folder / "names.tsv").write_text("family\tgiven\tcount\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
