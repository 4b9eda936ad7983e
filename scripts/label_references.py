"""Choose real references for labelling, and store the labels. See docs/contributing.md."""

import random
from pathlib import Path

import typer

from scripts.corpora.data import Data
from scripts.corpora.measured import letters_of
from scripts.labelling.markup import parse_markup
from scripts.labelling.store import store
from spacy_authx.extraction.extractor import Extractor
from spacy_authx.extraction.parsing import parse

# The very least sure are mostly no references, so the choice is drawn from this many times more.
POOL = 3
SHORTEST, LONGEST = 35, 340

app = typer.Typer()


@app.command()
def choose(folder: Path, size: int = 400) -> None:
    """Print references that have no full labels, and of which the packaged model is unsure."""
    data = Data(folder)
    labelled = {letters_of(item["text"]) for item in data.wild + data.own}
    distinct = {letters_of(own.text): own.text for own in data.real if own.text.isprintable()}
    texts = [
        t for key, t in distinct.items() if key not in labelled and SHORTEST < len(t) < LONGEST
    ]
    works = (own for own in parse(Extractor.load().tagger, texts) if own.confidence and own.year)
    doubtful = sorted(works, key=lambda own: own.confidence)
    for reference in random.Random(0).sample(doubtful[: POOL * size], size):
        print(reference.text)


@app.command()
def keep(folder: Path, labelled: Path, notes: bool = False) -> None:
    """Store the lines of a file in our markup. Nothing is stored if one is faulty."""
    data, items = Data(folder), []
    known = set(data.notes) if notes else {own.text for own in data.real}
    for number, line in enumerate(labelled.read_text(encoding="utf-8").splitlines(), 1):
        try:
            items.append(parse_markup(line))
        except ValueError as error:
            raise SystemExit(f"Line {number}: {error}.") from None
        if items[-1]["text"] not in known:
            raise SystemExit(f"Line {number}: without its tags, it is no text of the data.")
    store(items, "note" if notes else "entry")


if __name__ == "__main__":
    app()
