"""Our labels of real references and notes are stored as offsets, beside a hash of the text."""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from scripts.corpora.wild import Item, read_items
from scripts.labelling.markup import parse_markup

OWN = Path(__file__).with_name("model-labelled.jsonl")
INVENTED = {"entry": OWN.with_name("invented.txt"), "note": OWN.with_name("invented-notes.txt")}


def own_items(texts: Iterable[str], kind: str) -> list[Item]:
    """Those of the texts that we have labelled, with their labels."""
    known = {_hash(text): text for text in texts}
    rows = (
        row for row in read_items(OWN) if row["hash"] in known and row.get("kind", "entry") == kind
    )
    return [row | {"text": known[row["hash"]], "kind": kind} for row in rows]


def invented_items() -> list[Item]:
    return [
        parse_markup(line) | {"kind": kind}
        for kind, file in INVENTED.items()
        for line in file.read_text(encoding="utf-8").splitlines()
    ]


def store(items: Iterable[Item], kind: str) -> None:
    rows = {row["hash"]: row for row in read_items(OWN)}
    for item in items:
        row = {"hash": _hash(item["text"]), "citations": item["citations"]}
        rows[row["hash"]] = row if kind == "entry" else row | {"kind": kind}
    lines = (json.dumps(row, separators=(",", ":")) + "\n" for _, row in sorted(rows.items()))
    OWN.write_text("".join(lines), encoding="utf-8")


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
