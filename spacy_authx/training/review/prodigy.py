"""The queue of `review` as tasks for Prodigy, which wants tokens, and spans on their boundaries."""

from bisect import bisect_left
from itertools import pairwise
from typing import Any

from ...plumbing.json_text import json_line
from ...records.reference import Reference
from ...words.pieces import PIECE


def to_task(reference: Reference, margin: float) -> bytes:
    tokens = _tokens(reference)
    starts = [token["start"] for token in tokens]
    spans = []
    for start, end, label in reference.spans:
        first, last = tokens[bisect_left(starts, start)], tokens[bisect_left(starts, end) - 1]
        place = {"start": first["start"], "end": last["end"]}
        spans.append(place | {"token_start": first["id"], "token_end": last["id"], "label": label})
    meta = {"margin": round(margin, 4)}
    task = {"text": reference.text, "spans": spans, "tokens": tokens, "meta": meta}
    return json_line(task)


def _tokens(reference: Reference) -> list[dict[str, Any]]:
    text, tokens = reference.text, list[dict[str, Any]]()
    edges = {edge for start, end, _ in reference.spans for edge in (start, end)}
    for piece in PIECE.finditer(text):
        if piece[1].isspace():
            continue
        first, last = piece.span(1)
        cuts = [first, *(at for at in range(first + 1, last) if at in edges), last]
        for start, end in pairwise(cuts):
            token = {"text": text[start:end], "start": start, "end": end, "id": len(tokens)}
            tokens.append(token | {"ws": text[end : end + 1] == " "})
    return tokens
