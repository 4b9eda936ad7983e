"""The material of the judges of persons and of authority records."""

import random
from collections import Counter
from collections.abc import Hashable, Iterator

import numpy as np

from scripts.index.fitting import Examples
from scripts.index.material import NO_FOLD, Material, evened
from scripts.index.sets import LabelledSet, first_names, indexed
from spacy_authx.index.linking.authority import headings_in, named_blocks, sifted
from spacy_authx.index.linking.authority_evidence import (
    Authority,
    candidates_for,
    evidence_on,
    persons_among,
)
from spacy_authx.index.matching.model import IndexModel, as_matrix
from spacy_authx.index.persons.marks import marks_of
from spacy_authx.index.persons.person_clusters import comparable
from spacy_authx.index.persons.person_evidence import FEATURES, PersonEvidence
from spacy_authx.index.store.clusters import signatures_in
from spacy_authx.index.store.database import column
from spacy_authx.names.sources.gnd import read_authority

N_NAMESAKES = 4000


def of_persons(labelled: LabelledSet, model: IndexModel) -> Material:
    with indexed(labelled.results(), model) as changes:
        database = changes.database
        row_of = first_names(database, len(labelled.rows))
        signatures, forms = signatures_in(database, named_blocks(database))
    rows = [_keyed_rows(labelled, row_of, [own], "person") for own in signatures]
    persons = np.array([labelled.rows[own[0]]["person"] if own else -1 for own in rows])
    folds = np.array([labelled.folds[own[0]] if own else NO_FOLD for own in rows])
    evidence = PersonEvidence(signatures, forms, model)
    pairs = np.array(comparable(evidence, marks_of(signatures)))
    pairs = pairs[:, (persons[pairs] >= 0).all(axis=0)]
    weights = evened(persons, pairs)
    return Material(Examples(evidence(*pairs), np.equal(*persons[pairs]), weights), folds[pairs])


def of_namesakes(real: Material) -> Material:
    """Real pairs under common names, of which the sets have too few to show how little they say.

    A pair of strangers weighs as much as the odds that two who have the name are strangers.
    """
    chance, examples = np.random.default_rng(0), real.examples
    is_same = chance.random(N_NAMESAKES) < 0.5
    rows = np.empty(N_NAMESAKES, int)
    for label in (True, False):
        weights = examples.weights * (examples.are_same == label)
        size = np.count_nonzero(is_same == label)
        rows[is_same == label] = chance.choice(len(weights), size, p=weights / weights.sum())
    evidence = examples.evidence[rows].view(FEATURES)[:, 0]
    for name in FEATURES.names:
        if "second" in name or name in (
            "one_is_compound",
            "agree_with_initials",
            "spellings_differ",
        ):
            evidence[name] = 0
    # Else a missing venue would only say which set a pair is from.
    lacks_venue = chance.random(N_NAMESAKES) < 0.35
    evidence["container"][lacks_venue] = evidence["imprint"][lacks_venue] = 0
    family, given = chance.uniform(5, 8, N_NAMESAKES), chance.uniform(4, 9, N_NAMESAKES)
    evidence["whole_names"], evidence["rivals"] = (0, 0, 1), 0
    evidence["family_rarity"] = (family - 9) / 3
    evidence["given_rarity"] = np.outer((given - 7) / 3, (0, 1))
    odds = np.exp(1.5 * (7 - family) + 0.7 * (5 - given))
    weights = np.where(is_same, 1, odds) / (1 + odds)
    return Material(Examples(as_matrix(evidence), is_same, weights), real.folds[:, rows])


def _keyed_rows(labelled: LabelledSet, row_of: dict[int, int], signatures, key: str) -> list[int]:
    """The rows that have this key, and whose first name belongs to one of the signatures."""
    rows = (row_of.get(name.id) for own in signatures for name in own.occurrences)
    return [row for row in rows if row is not None and key in labelled.rows[row]]


def of_authorities(labelled: LabelledSet, model: IndexModel) -> Iterator[Material]:
    """As the set has its records, and again as the GND itself tends to have them."""
    with indexed(labelled.results(), model) as changes:
        database = changes.database
        row_of, blocks = first_names(database, len(labelled.rows)), named_blocks(database)
        signatures, forms = signatures_in(database, blocks)
    with sifted(read_authority(labelled.path.with_suffix(".ttl.gz")), blocks) as records:
        headings = headings_in(records, column(records, "SELECT DISTINCT block FROM headings"))
    with_key = [
        (person, rows)
        for person in persons_among(signatures)
        if (rows := _keyed_rows(labelled, row_of, person.signatures, "gnd"))
    ]
    persons = [person for person, _ in with_key]
    truths: list[Counter[Hashable]] = [
        Counter(gnd for row in rows for gnd in labelled.rows[row]["gnd"]) for _, rows in with_key
    ]
    chance = random.Random(0)
    aged = {
        block: [
            own._replace(authority=new) for own in theirs for new in _aged(own.authority, chance)
        ]
        for block, theirs in headings.items()
    }
    for own, share in ((headings, 1), (aged, 0.3)):
        found = candidates_for(persons, own)
        are_same = [
            truths[n][heading.authority.gnd] / len(with_key[n][1]) for n, heading, _ in found
        ]
        folds = np.array([labelled.folds[with_key[n][1][0]] for n, _, _ in found])
        evidence, weights = evidence_on(found, persons, forms, model), np.full(len(found), share)
        yield Material(Examples(evidence, np.array(are_same), weights), np.array([folds, folds]))


def _aged(authority: Authority, chance: random.Random) -> Iterator[Authority]:
    """With invented life dates for its years of activity, fewer titles, and maybe a namesake."""
    born = min(authority.active, default=2000) - round(chance.triangular(24, 75, 33))
    for gnd, year in ((authority.gnd, born), (f"{authority.gnd}+", chance.randint(1700, 1995))):
        died = year + chance.randint(55, 95)
        is_dated = chance.random() < 0.7
        yield Authority(
            gnd,
            authority.titles[:2] if gnd == authority.gnd and chance.random() < 0.6 else [],
            born=year if is_dated else None,
            died=died if is_dated and died < 2020 else None,
        )
        if chance.random() < 0.7:
            return
