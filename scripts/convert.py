"""Split a corpus in EXCITE's layout: unlabelled references to train on, labelled ones for dev."""

import hashlib
from pathlib import Path

import spacy
import typer
from spacy.tokens import DocBin

from spacy_authx.pipeline.gold import doc_of
from spacy_authx.training.corpora.excite import gold_files, read_excite_file
from spacy_authx.training.corpora.loading import read_papers


def split_of(paper: str) -> str:
    """By a hash of the paper's id. The test split is never used."""
    lot = int(hashlib.sha1(paper.strip().encode()).hexdigest(), 16) % 100
    return "test" if lot < 25 else "dev" if lot < 42 else "train"


def main(corpus: Path, output: Path) -> None:
    files = (file for file in corpus.glob("**/1-pdfs/*") if file.suffix.lower() in (".pdf", ".txt"))
    papers = {file.stem.strip(): file for file in sorted(files) if split_of(file.stem) == "train"}
    gold = {file.stem.strip(): file for file in gold_files(corpus) if split_of(file.stem) == "dev"}
    references = [text.text for text in read_papers(list(papers.values()))]
    nlp = spacy.blank("de")
    docs = [doc_of(nlp, text) for file in gold.values() for text in read_excite_file(file)]
    output.mkdir(parents=True, exist_ok=True)
    (output / "train.txt").write_text("\n".join(references), encoding="utf-8")
    DocBin(docs=docs, store_user_data=True).to_disk(output / "dev.spacy")
    print(f"{len(references):,} unlabelled references, and {len(docs):,} labelled ones for dev.")


if __name__ == "__main__":
    typer.run(main)
