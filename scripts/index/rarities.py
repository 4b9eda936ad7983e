"""Count the words of titles and references, and the parts of names."""

import gzip
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from scripts.corpora.wild import read_items
from scripts.index.sets import catalogue_of
from spacy_authx.index.matching.model import STEPS, Rarity
from spacy_authx.index.matching.phrases import Phrases
from spacy_authx.names.knowledge_base import KnowledgeBase
from spacy_authx.names.persons import family_word, given_names
from spacy_authx.words.spelling import spelled, without_umlauts


def count_rarities(folder: Path) -> dict[str, Rarity]:
    texts = list(_texts(folder))
    words = Counter(
        word for text in texts for word in set(without_umlauts(spelled(text)).decode().split())
    )
    # A name counts once however often it was listed: what matters is how many people have it.
    names = {
        (family_word(family), given_names(given).first)
        for family, given, _ in KnowledgeBase.build([folder / "names"])
    }
    names = {(family, given) for family, given in names if family and len(given) > 1}
    return {
        "words": _rarity(words, len(texts), least=4),
        "families": _rarity(Counter(family for family, _ in names), len(names), least=2),
        "givens": _rarity(Counter(given for _, given in names), len(names), least=2),
    }


def _texts(folder: Path) -> Iterator[str]:
    for record in catalogue_of(folder, "catalogue-excite-tib"):
        yield f"{record.title} {record.publisher or ''}"
    for item in read_items(folder / "records/langsci.csl.jsonl.gz"):
        yield f"{item.get('title', '')} {item.get('container-title', '')}"
    for file in sorted((folder / "unlabelled").iterdir()):
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            yield from filter(str.strip, lines)


def _rarity(counts: Counter[str], total: int, least: int) -> Rarity:
    kept = [word for word, count in counts.items() if count >= least]
    hashes = Phrases.of(kept).hashes
    order = np.argsort(hashes)
    shares = np.append(np.array([counts[word] for word in kept])[order], least / 2) / total
    return Rarity(hashes[order], np.round(-np.log(shares) * STEPS).astype(np.uint8))
