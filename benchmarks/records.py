"""The figures for whole records in docs/accuracy.md, from the scorer beside the data.

python -m benchmarks.records ../shared [--model large]
"""

import importlib
import sys
import time
from pathlib import Path

import numpy as np
import typer

from scripts.corpora.data import Data
from scripts.corpora.wild import Item, read_items
from scripts.encoders.material import Material
from spacy_authx.extraction.extractor import Extractor
from spacy_authx.extraction.model_files import choose_model
from spacy_authx.readers.text import document_from_text
from spacy_authx.records.jsonl import mention_record, to_record

MEASURES = ("core", "whole", "authors", "title", "container", "type")
OF_NOTES = ("found", *MEASURES, "short")
RESAMPLES, BINS = 1000, 10


class Records:
    def __init__(self, shared: Path, model: str | None) -> None:
        sys.path.append(str(shared))
        self.scorer = importlib.import_module("score_records")
        self.extractor = Extractor.load(choose_model(model))

    def results(self, items: list[Item]) -> dict[str, dict]:
        """As `parse` or, if an item says so, `extract` gives them."""
        results = {}
        for command, input in (("parse", "references"), ("extract", "auto"), ("notes", "notes")):
            own = [item for item in items if item.get("command", "parse") == command]
            self.extractor.input = input
            found = self.extractor.extract([document_from_text(i["text"] + "\n") for i in own])
            for item, extraction in zip(own, found, strict=True):
                results[item["id"]] = {
                    "references": list(map(to_record, extraction.references)),
                    "mentions": list(map(mention_record, extraction.mentions)),
                }
        return results

    def entries(self, title: str, items: list[Item]) -> None:
        items = [item for item in items if item["kind"] == "entry"]
        start, results = time.perf_counter(), self.results(items)
        print(f"{title}: {len(items)} entries in {time.perf_counter() - start:.1f} s")
        self._with_intervals(items, results, "entries", MEASURES)
        self.confidence(items, results)

    def notes(self, title: str, items: list[Item]) -> None:
        items = [item | {"command": "notes"} for item in items if item["kind"] == "note"]
        start, results = time.perf_counter(), self.results(items)
        print(f"{title}: {len(items)} notes in {time.perf_counter() - start:.1f} s")
        self._with_intervals(items, results, "notes", OF_NOTES)

    def _with_intervals(
        self, items: list[Item], results: dict[str, dict], kind: str, measures: tuple[str, ...]
    ) -> None:
        counts = [self.scorer.wild([item], results) for item in items]
        draws = np.random.default_rng(0).integers(len(items), size=(RESAMPLES, len(items)))
        for measure in measures:
            table = np.array([own[kind, measure] for own in counts])
            resampled = [self.scorer.f1(*sums) for sums in table[draws].sum(axis=1)]
            low, high = np.percentile(resampled, [2.5, 97.5])
            print(f"  {measure:12}{self.scorer.f1(*table.sum(axis=0)):.4f} ({low:.3f}-{high:.3f})")
        for (group, measure), row in sorted(self.scorer.wild(items, results).items()):
            if "/" in group and measure == "core":
                print(f"  {group:22}core {self.scorer.f1(*row):.3f} of {row[2]}")

    def confidence(self, items: list[Item], results: dict[str, dict]) -> None:
        scorer, rows = self.scorer, []
        for item in items:
            for gold, found in scorer.pairs(item, results[item["id"]]["references"]):
                if found:
                    wrong = scorer.wrong_keys(gold, found) if gold else []
                    right = (
                        gold and scorer.is_right(gold, wrong, keys)
                        for keys in (scorer.CORE, scorer.WHOLE)
                    )
                    rows.append((found["confidence"], *map(bool, right)))
        confidence, core, whole = np.array(sorted(rows, key=lambda row: row[0])).T
        bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
        for name, right in (("core", core), ("whole", whole)):
            error = abs(np.bincount(bins, confidence - right)).sum() / len(right)
            print(f"  {name}: surest half {right[len(right) // 2 :].mean():.3f}, error {error:.4f}")
        for least in (0.5, 0.8, 0.9):
            sure = confidence >= least
            print(
                f"  at least {least}: {sure.mean():.0%} of records, {whole[sure].mean():.0%} whole"
            )

    def cases(self, path: Path) -> None:
        cases = read_items(path)
        failed = self.scorer.failed_fields(cases, self.results(cases))
        print(f"{len(cases) - len(failed)} of {len(cases)} field cases. Wrong: {failed}")


def main(shared: Path, model: str | None = None) -> None:
    records = Records(shared, model)
    records.cases(shared / "field-cases.jsonl")
    sets = {
        "The fold of train that was left out": Material(Data(shared / "data")).held_out,
        "dev": read_items(shared / "data/wild/dev.jsonl"),
    }
    for title, items in sets.items():
        records.entries(title, items)
        records.notes(title, items)


if __name__ == "__main__":
    typer.run(main)
