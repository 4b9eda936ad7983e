"""Everything that the segmenter learns from."""

import random
import re
import textwrap
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from scripts.corpora.stock import language_of
from scripts.invent.lookalikes import SUBHEADINGS, invent_lookalikes, invent_series, made_odd
from scripts.invent.papers import Manuscript, invent_news, invent_paper, invent_paragraph
from scripts.invent.plain import type_out
from scripts.invent.stock import Stock
from scripts.invent.typeset import can_typeset, typeset
from spacy_authx.errors import ReadError
from spacy_authx.features import line_labels
from spacy_authx.readers.dispatch import read_document
from spacy_authx.readers.read_options import ReadOptions
from spacy_authx.training.corpora.excite import gold_files, read_excite_file
from spacy_authx.training.segmenter.line_labelling import (
    FIRST,
    LATER,
    OTHER,
    LabelledDocument,
    label_gold,
    label_typeset,
)
from spacy_authx.training.segmenter.variants import as_text, excerpts, from_rows, rows_of, unwrapped

# The notes of this paper are mostly unlabelled, and would teach that they cite nothing.
MOSTLY_UNLABELLED = {"4930"}
INVENTED_WEIGHT = 0.5
_CITES_FIRST = re.compile(r"[^()]{3,35}\(\d{4}[^()]{0,12}\),? [a-z]")


def gold_papers(folder: Path) -> dict[str, LabelledDocument]:
    pdfs, papers = {pdf.stem.strip(): pdf for pdf in folder.rglob("*.pdf")}, {}
    for file in gold_files(folder):
        if (name := file.stem.strip()) in pdfs and name not in MOSTLY_UNLABELLED:
            try:
                paper = read_document(pdfs[name], ReadOptions())
            except ReadError:
                continue
            papers[name] = label_gold(
                paper, read_excite_file(file), "footnote" in file.parent.parent.name
            )
    return papers


def sentences(papers: Sequence[LabelledDocument]) -> Iterator[str]:
    for paper in papers:
        prose = " ".join(text for text, allowed in unwrapped(rows_of(paper)) if allowed == OTHER)
        found = re.findall(
            r"(?<=[a-z)]\. )[A-Z][a-zäöü]+[ /,](?:[^.|]|al\.){30,250}[a-z)]\.(?= [A-Z])", prose
        )
        yield from (text for n, text in enumerate(found) if n < 150 or _CITES_FIRST.match(text))


def with_variants(
    papers: Sequence[LabelledDocument], chance: random.Random
) -> list[LabelledDocument]:
    texts = [as_text(paper, chance) for paper in papers]
    return [*papers, *texts, *(piece for paper in papers for piece in excerpts(paper, chance, 5))]


def _vary(paper: Manuscript, stock: Stock, notes: Sequence[str], chance: random.Random) -> None:
    """Give it some of the real `notes`, odd entries, or a list that has no references."""
    if chance.random() < 0.6:
        paper.notes = chance.sample(notes, len(paper.notes))
    if chance.random() < 0.35:
        paper.references = made_odd(paper.references, chance)
    if (roll := chance.random()) < 0.06:
        # With more, the model ends real lists too early. The finder takes out what it lets in.
        invent = invent_lookalikes if roll < 0.03 else invent_series
        paper.back_heading, paper.back_matter = invent(stock, chance, chance.randint(3, 12))


def typeset_papers(
    stock: Stock, lists: Sequence[list[str]], real_notes: Sequence[str], count: int
) -> list[LabelledDocument]:
    """Half of them print one of the real `lists`."""

    def invent(seed: int) -> tuple[Manuscript, bytes]:
        chance = random.Random(seed)
        notes = chance.choice([0, 0, 3, 15])
        size = chance.randint(8, 50)
        if notes == 15 and chance.random() >= 0.4:
            size = 0  # It cites only in its notes.
        paper = invent_paper(stock, chance, chance.randint(12, 30), size, notes)
        if seed % 2:
            paper.references = chance.choice(lists)[:size]
        _vary(paper, stock, real_notes, chance)
        paper.references = list(filter(can_typeset, paper.references))
        paper.notes = list(filter(can_typeset, paper.notes))
        return paper, typeset(paper, chance)

    with ThreadPoolExecutor() as pool:
        invented = list(pool.map(invent, range(count)))
    labelled = (
        label_typeset(read_document(pdf, ReadOptions()), m.references, m.notes)
        for m, pdf in invented
    )
    return [replace(paper, weight=INVENTED_WEIGHT) for paper in labelled if paper]


def typed_papers(
    stock: Stock,
    lists: Sequence[list[str]],
    real_notes: Sequence[str],
    chance: random.Random,
    count: int,
) -> Iterator[LabelledDocument]:
    for _ in range(count):
        notes = chance.choice([0, 0, 0, 0, 2, 3, 8])
        size = chance.choice([1, 2, 2, 3, 4, 6, 15])
        if notes and chance.random() >= 0.2:
            size = 0
        paper = invent_paper(stock, chance, chance.randint(bool(notes), 2), size, notes)
        if chance.random() < 0.3:
            paper.references = chance.choice(lists)[:size]
        _vary(paper, stock, real_notes, chance)
        if chance.random() < 0.1:  # As in Markdown.
            paper.label = chance.choice("--*")
        rows = type_out(paper, chance)
        firsts = [n for n, (_, label) in enumerate(rows) if label == line_labels.FIRST]
        if len(firsts) > 3 and chance.random() < 0.2:
            for n in sorted(chance.sample(firsts, 2), reverse=True):
                heading = [("", line_labels.OTHER), (chance.choice(SUBHEADINGS), line_labels.OTHER)]
                rows[n:n] = heading[chance.randint(0, 1) :]
        if chance.random() < 0.1:  # An edited volume.
            rows += type_out(invent_paper(stock, chance, 2, 3, 0), chance)
        outside = (line_labels.OTHER, line_labels.INTERRUPTION)
        yield from_rows([(text, OTHER if label in outside else 1 << label) for text, label in rows])


def wrapped_references(
    references: Sequence[str], chance: random.Random, count: int
) -> Iterator[LabelledDocument]:
    for text in chance.sample(references, count):
        lines = textwrap.wrap(text, chance.randint(30, 90))
        yield from_rows([(line, LATER if n else FIRST) for n, line in enumerate(lines)])


def prose_lines(
    papers: Sequence[LabelledDocument], stock: Stock, chance: random.Random
) -> Iterator[str]:
    """What a user may give to `nlp` that is no reference: paragraphs, sentences and headings."""
    for paper in papers:
        rows = unwrapped(rows_of(paper))
        # The ends of a paper hold cover sheets and lists that the gold standard leaves out.
        body = [
            text for text, allowed in rows[len(rows) // 10 : len(rows) * 3 // 4] if allowed == OTHER
        ]
        long = [text for text in body if len(text) > 100]
        yield from chance.sample(long, min(len(long), 90)) + chance.sample(body, min(len(body), 15))
    # Prose that begins as a reference does is the hardest to tell from one.
    for text in [t for texts in stock.prose.values() for t in texts if _CITES_FIRST.match(t)] * 3:
        rest = invent_paragraph(stock, chance, language_of(text), chance.choice([0, 1, 3]))
        yield f"{text} {rest}".strip()
    for _ in range(400):
        yield from invent_lookalikes(stock, chance, 5)[1]
    yield from (invent_news(stock, chance) for _ in range(1500))
    for _ in range(8000):
        yield invent_paragraph(
            stock, chance, chance.choice(["de", "en"]), chance.choice([1, 1, 2, 4])
        )
