"""Type a manuscript as plain text, with the label of every line."""

import random
import re
import textwrap

from scripts.invent.papers import Manuscript
from spacy_authx.features.line_labels import (
    FIRST,
    INTERRUPTION,
    LATER,
    NOTE_FIRST,
    NOTE_LATER,
    OTHER,
)

Row = tuple[str, int]
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BLANK = ("", OTHER)


def type_out(paper: Manuscript, chance: random.Random) -> list[Row]:
    width = chance.choice([10_000, 10_000, chance.randint(32, 80), chance.randint(60, 110)])
    hanging = " " * chance.choice([0, 0, 0, 2, 4])

    def block(text: str, first: int, later: int, indent: str = "") -> list[Row]:
        # Pasted text often breaks where the original did, in no regular place.
        narrowed = width - chance.randint(0, 25)
        own_width = narrowed if chance.random() < 0.15 else width
        parts = (
            re.split(r"(?<=[.:&,]) ", text) if width < 1000 and chance.random() < 0.25 else [text]
        )
        cut = chance.randint(1, len(parts))
        # These breaks are rare by chance, and the line after each looks like a first one.
        misleading = re.search(r" (?=\d+\.,? (?:Aufl|über|Jg))|(?<=[&/]) | (?<=In: )", text)
        if misleading and width < 1000 and chance.random() < 0.3:
            parts, cut = [text[: misleading.start()], text[misleading.end() :]], 1
        lines = textwrap.wrap(" ".join(parts[:cut]), own_width, subsequent_indent=indent)
        lines += textwrap.wrap(
            " ".join(parts[cut:]), own_width, initial_indent=indent, subsequent_indent=indent
        )
        if (
            len(lines) > 1
            and chance.random() < 0.2
            and (word := re.match(r"\w{3}(?=[a-z]{3})", lines[1]))
        ):
            lines[:2] = f"{lines[0]} {word[0]}-", lines[1][3:]
        return [(line, later if n else first) for n, line in enumerate(lines)]

    rows: list[Row] = []
    first_note, paragraphs = chance.choice([1, 1, 1, 17]), paper.paragraphs.copy()
    n_note_marks = len(paper.notes) if chance.random() < 0.7 else 0
    for n in range(n_note_marks):
        paragraphs[-1] += f"{first_note + n} {paper.paragraphs[0].partition('. ')[0].rstrip('.')}."
    if paragraphs and chance.random() < 0.4:
        paragraphs.insert(0, paper.title)
    for paragraph in paragraphs:
        rows += [*block(paragraph, OTHER, OTHER), _BLANK]
    if paper.notes:
        if chance.random() < 0.4:
            rows.append(({"de": "Anmerkungen", "en": "Notes"}[paper.language], OTHER))
        pattern = chance.choice(["{} ", "{} ", "{}. ", "{}) ", "{}\n"])
        raised = chance.random() < 0.2
        for n, note in enumerate(paper.notes, first_note):
            number = f"{n} ".translate(_SUPERSCRIPTS) if raised else pattern.format(n)
            if number.endswith("\n"):
                rows += [(str(n), OTHER), *block(note, NOTE_FIRST, NOTE_LATER)]
            else:
                rows += block(number + note, NOTE_FIRST, NOTE_LATER)
        rows.append(_BLANK)
    rows += [(paper.heading, OTHER)] + [_BLANK] * chance.randint(0, 1)
    spaced, first_listed = chance.random() < 0.25, len(rows)
    for label, reference in zip(paper.labels(), paper.references, strict=True):
        rows += block(f"{label} {reference}".strip(), FIRST, LATER, hanging)
        if spaced:
            rows.append(_BLANK)
    if len(rows) - first_listed > 3 and chance.random() < 0.4:
        at, page = chance.randint(first_listed + 1, len(rows) - 2), chance.randint(2, 400)
        inside = [n for n in range(first_listed + 1, len(rows) - 1) if rows[n][1] == LATER]
        at = chance.choice(inside) if inside and chance.random() < 0.5 else at
        short_title = " ".join(paper.title.split()[:4])
        heads = [f"{page} {paper.author}: {short_title}", f"{short_title} {page}", paper.author,
                 f"{short_title} {page % 40} ({page % 4 + 1})", f"{short_title}, Vol. {page % 40} (2010) {page}"]  # fmt: skip
        foot = [_BLANK, (str(page - 1), INTERRUPTION)] * chance.randint(0, 1)
        if foot and page % 3 == 0:
            foot.append(
                (f"Downloaded from example.org/{page} on {page % 28 + 1} June 2021", INTERRUPTION)
            )
        rows[at:at] = [*foot, _BLANK, ("\f" + chance.choice(heads), INTERRUPTION), _BLANK]
    rows += [_BLANK, (paper.back_heading, OTHER)] + [_BLANK] * chance.randint(0, 1)
    return rows + [row for text in paper.back_matter for row in block(text, OTHER, OTHER)]
