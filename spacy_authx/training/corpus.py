"""Read references for training: unlabelled ones, papers, and spans in Prodigy's JSONL."""

import gzip
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ..errors import AuthxError
from ..labelled import ALL_LABELS, LabelledText, Mark
from ..reading.text import decode, paper_from_text
from ..segmenting.segmenter import Segmenter
from .supervision import report_dropped


def files_in(path: Path) -> list[Path]:
    """A file, standard input, or every visible file below a folder."""
    if path.is_dir():
        found = (file for file in path.rglob("*") if file.is_file())
        return sorted(f for f in found if not any(p.startswith(".") for p in f.relative_to(path).parts))
    if not path.exists() and str(path) != "-":
        raise AuthxError(f"There is no file or folder {path}.")
    return [path]


def read_text(path: Path) -> str:
    content = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    if content.startswith(b"%PDF"):
        raise AuthxError(f"{path} is a PDF. Give it as a paper, not as references or labels.")
    return decode(gzip.decompress(content) if path.suffix.lower() == ".gz" else content)


def read_references(path: Path) -> Iterator[LabelledText]:
    """From text with one reference on each line, or from saved results."""
    from ..export.jsonl import read_results

    for file in files_in(path):
        if file.suffix.lower() == ".jsonl":
            texts = [r.text for result in read_results(file) for r in result.references]
        else:
            found = Segmenter.packaged().segment(paper_from_text(read_text(file)), "references")
            texts = [citation.text for citation in found.citations]
        yield from map(LabelledText, texts)


def read_spans(path: Path) -> list[LabelledText]:
    """Rejected and ignored tasks are passed over."""
    texts = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            task = json.loads(line)
            if task.get("answer", "accept") == "accept":
                texts.append(_labelled(task["text"], task.get("spans") or []))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise AuthxError(
                f'{path}, line {number}: expected JSON with "text" and "spans", each span with '
                f'"start", "end" and "label" ({error!r}).'
            ) from None
    return completed(texts)


def _labelled(text: str, spans: list[dict]) -> LabelledText:
    marks = tuple(Mark(int(span["start"]), int(span["end"]), span["label"].upper()) for span in spans)
    if any(not 0 <= start <= end <= len(text) for start, end, _ in marks):
        raise ValueError("a span lies outside its text")
    return LabelledText(text, marks, ALL_LABELS)


def completed(texts: Iterable[LabelledText]) -> list[LabelledText]:
    """Settle what a source marks: a label that it never uses is unknown there, not absent."""
    texts = list(texts)
    foreign = [t.text[m.start : m.end] for t in texts for m in t.marks if not m.is_known]
    report_dropped(foreign, f"gold spans whose label is none of {', '.join(sorted(ALL_LABELS))}")
    used = {label for text in texts for mark in text.marks for label in mark.labels}
    return [
        replace(text, marks=tuple(m for m in text.marks if m.is_known), complete=text.complete & used)
        for text in texts
    ]
