"""The figures for notes and mentions in whole documents, in docs/accuracy.md.

python -m benchmarks.documents ../shared [--model large]
"""

import importlib
import json
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import typer

from scripts.corpora.wild import read_items
from spacy_authx.batch.job import Job
from spacy_authx.batch.outcome import Source
from spacy_authx.extraction.model_files import choose_model


def figures(shared: Path, model: str | None = None) -> dict[str, float]:
    sys.path.append(str(shared))
    scorer, data = importlib.import_module("score_records"), shared / "data"
    documents, found = data / "documents", {}

    def results(files: Iterable[Path], input: str = "auto") -> dict[str, dict]:
        job = Job(choose_model(model), input)
        return {own.stem: json.loads(job.run(Source(own.name, own), None).line) for own in files}

    pdfs = results([*documents.glob("law/dev/*.pdf"), *data.glob("excite/dev/**/*.pdf")])
    counts = scorer.in_pdfs(read_items(data / "wild/dev.jsonl"), pdfs)
    found |= {
        f"notes in PDFs: {key}": scorer.f1(*counts["notes", key]) for key in ("found", "core")
    }
    for name in ("notes-only", "mentions"):
        key, papers = (
            read_items(documents / name / "key.jsonl"),
            results(documents.glob(f"{name}/*.pdf")),
        )
        counts = scorer.works(key, papers) | scorer.mentions(key, papers)
        found |= {
            f"{name}, {group}: {measure}": scorer.f1(*row)
            for (group, measure), row in counts.items()
        }
    chapters = results(documents.glob("chapters/*.txt"), "notes")
    counts = scorer.note_works(read_items(documents / "chapters/key.jsonl"), chapters)
    found["chapters: resolved"] = scorer.f1(*counts["all", "resolved"])
    for name, result in results(sorted(documents.glob("others/physics-*.pdf"))).items():
        found[f"{name}: entries"] = sum(own["origin"] == "list" for own in result["references"])
    twins = [results(documents.glob(f"word/*.{suffix}")) for suffix in ("docx", "pdf")]
    for name in sorted(twins[0]):
        word, pdf = (
            Counter(
                scorer.plain(own["title"]) for own in twin[name]["references"] if "title" in own
            )
            for twin in twins
        )
        found[f"word, {name}: titles"] = scorer.f1((word & pdf).total(), word.total(), pdf.total())
    return found


def main(shared: Path, model: str | None = None) -> None:
    for name, figure in figures(shared, model).items():
        print(f"{name:55}{figure:.3f}".removesuffix(".000"))


if __name__ == "__main__":
    typer.run(main)
