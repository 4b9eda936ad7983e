"""Print citations as the notes of CSL's styles have them: in full, and then again."""

import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from lxml import html

from scripts.corpora.fields import clean
from scripts.corpora.locating import Record
from scripts.render.records import Shelf
from scripts.render.styles import Style, labelled, pandoc
from spacy_authx.plumbing.progress import progress
from spacy_authx.records.labelled import LabelledText


def render_notes(shelf: Shelf, styles: list[Style], per_style: int) -> Iterator[LabelledText]:
    """A short citation has no marks and no type."""
    chance, drawn = random.Random(0), []
    for style in styles:
        works = [shelf.draw(style.locale[:2]) for _ in range(per_style)]
        # Above 130, so that a locator differs from the record's volume and other small numbers.
        places = (chance.choice([{}, {"locator": str(chance.randint(131, 600))}]) for _ in works)
        drawn.append(
            [(kind, own | place) for (kind, own), place in zip(works, places, strict=True)]
        )
    with ThreadPoolExecutor(2) as pool, progress("Rendering", len(styles), logged=True) as advance:
        pages = pool.map(pandoc, styles, drawn, map(_citing_twice, drawn))
        for style, works, page in zip(styles, drawn, pages, strict=True):
            notes = html.fromstring(page or "<p/>").xpath("//li[starts-with(@id, 'fn')]")
            for (work_type, record), first, again in zip(
                works, notes, notes[per_style:], strict=False
            ):
                for note in (first, again):
                    for link in note.find_class("footnote-back"):
                        link.drop_tree()
                short = clean(" ".join(again.text_content().split()))
                if len(short) < 0.6 * len(first.text_content()):
                    yield LabelledText(short)
                    yield from filter(None, [labelled(first, work_type, record)])
            advance(style.file.stem)


def _citing_twice(works: list[tuple[str, Record]]) -> str:
    places = (f", p. {record['locator']}" if "locator" in record else "" for _, record in works)
    return "".join(f"A [@{n}{place}].\n\n" for n, place in enumerate(places)) * 2
