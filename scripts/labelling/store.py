"""Our labels of real references are stored as offsets, beside a hash of the text."""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from scripts.corpora.wild import Item, read_items
from scripts.labelling.markup import parse_markup

OWN = Path(__file__).with_name("model-labelled.jsonl")
INVENTED = Path(__file__).with_name("invented.txt")


def own_items(texts: Iterable[str]) -> list[Item]:
    """Those of the texts that we have labelled, with their labels."""
    known = {_hash(text): text for text in texts}
    return [row | {"text": known[row["hash"]]} for row in read_items(OWN) if row["hash"] in known]


def invented_items() -> list[Item]:
    return list(map(parse_markup, INVENTED.read_text(encoding="utf-8").splitlines()))


def store(items: Iterable[Item]) -> None:
    rows = {row["hash"]: row["citations"] for row in read_items(OWN)}
    rows |= {_hash(item["text"]): item["citations"] for item in items}
    lines = (
        json.dumps({"hash": key, "citations": citations}, separators=(",", ":")) + "\n"
        for key, citations in sorted(rows.items())
    )
    OWN.write_text("".join(lines), encoding="utf-8")


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
