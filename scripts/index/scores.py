"""Index a labelled set, and count for each row what was right, given and wanted."""

from collections import Counter
from pathlib import Path

import numpy as np

from scripts.index.sets import LabelledSet, catalogue_of, indexed, labelled_set
from spacy_authx.index.linking.authority import link_authority
from spacy_authx.index.linking.catalogue import link_catalogue
from spacy_authx.index.matching.model import IndexModel
from spacy_authx.index.store.annotated import Links
from spacy_authx.index.store.database import Database, column
from spacy_authx.names.sources.catalogues import Entry
from spacy_authx.names.sources.gnd import read_authority

Counts = dict[str, np.ndarray]  # for each measure, [rows, 3]

WORKS = "works-excite", "works-dhd", "works-cora"
CATALOGUES = "catalogue-excite-tib", "catalogue-dblp-scholar"
PERSONS = "persons-excite", "persons-tib", "persons-orcid", "persons-aminer"


def count(folder: Path, name: str, model: IndexModel) -> Counts:
    labelled = labelled_set(folder, name)
    with indexed(labelled.results(), model) as changes:
        database, counts = changes.database, {}
        works = column(database, "SELECT work FROM refs WHERE position ORDER BY id")
        if name in WORKS:
            # Less one, since a row makes no pair with itself.
            return {f"{name}, pairs": _clustered(labelled, "work", works) - 1}
        if name in CATALOGUES:
            entries = (Entry(record, ()) for record in catalogue_of(folder, name))
            link_catalogue(changes, entries, name)
            links = Links(database).records
            return {name: _linked(labelled, "record", [links.get(own) for own in works])}
        persons = _first_persons(database)
        both, given, wanted = _clustered(labelled, "person", persons).T
        is_keyed = np.array(["person" in row for row in labelled.rows])
        counts[f"{name}, B-cubed"] = np.array([both / given, both / wanted, np.ones(len(both))]).T
        counts[f"{name}, B-cubed"] *= is_keyed[:, None]
        if (authority := labelled.path.with_suffix(".ttl.gz")).exists():
            link_authority(database, read_authority(authority), name, model)
            links = Links(database).persons
            counts[f"{name}, GND"] = _linked(labelled, "gnd", [links.get(own) for own in persons])
        return counts


def figures_of(measure: str, counts: np.ndarray) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    first, second, third = counts.sum(axis=0)
    if measure.endswith("B-cubed"):
        precision, recall = first / third, second / third
    else:
        precision, recall = first / second, first / third
    return precision, recall, 2 * precision * recall / (precision + recall)


def figures(measure: str, counts: np.ndarray) -> str:
    return "{:28} P {:.3f}  R {:.3f}  F1 {:.3f}".format(measure, *figures_of(measure, counts))


def _first_persons(database: Database) -> list[int]:
    first = "SELECT person FROM names WHERE ref = refs.id ORDER BY id LIMIT 1"
    return column(database, f"SELECT ({first}) FROM refs WHERE position ORDER BY id")


def _clustered(labelled: LabelledSet, key: str, given: list[int]) -> np.ndarray:
    """[rows, 3]: the sizes of the overlap, our cluster and the true one. Without the key, 1."""
    labels = [
        (own, row[key]) if key in row else (-n, -n)
        for n, (row, own) in enumerate(zip(labelled.rows, given, strict=True), 1)
    ]
    both, ours, theirs = Counter(labels), *map(Counter, zip(*labels, strict=True))
    return np.array([(both[label], ours[label[0]], theirs[label[1]]) for label in labels])


def _linked(labelled: LabelledSet, key: str, links: list) -> np.ndarray:
    return np.array(
        [
            (bool(link) and link.id in row[key], bool(link), bool(row[key]))
            if key in row
            else (0, 0, 0)
            for row, link in zip(labelled.rows, links, strict=True)
        ]
    )
