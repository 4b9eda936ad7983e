"""The pairs that the index would compare, each with its evidence and its truth."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.fuzz import partial_ratio
from rapidfuzz.process import cpdist

from scripts.index.fitting import Examples
from scripts.index.numbered import numbered_works
from scripts.index.sets import LabelledSet, catalogue_of, first_names, indexed
from scripts.index.versions import Manner, Versions
from spacy_authx import parse
from spacy_authx.index.linking.authority import headings_in, named_blocks, sifted
from spacy_authx.index.linking.authority_evidence import (
    Authority,
    candidates_for,
    evidence_on,
    persons_among,
)
from spacy_authx.index.linking.record_search import RecordSearch
from spacy_authx.index.matching.model import IndexModel, as_matrix
from spacy_authx.index.matching.pairs import Pairs
from spacy_authx.index.persons.marks import marks_of
from spacy_authx.index.persons.person_clusters import comparable
from spacy_authx.index.persons.person_evidence import FEATURES, PersonEvidence
from spacy_authx.index.store.changes import Changes
from spacy_authx.index.store.clusters import signatures_in
from spacy_authx.index.store.database import column
from spacy_authx.index.works.blocking import keyed
from spacy_authx.index.works.forms import Form, form_of
from spacy_authx.index.works.work_clusters import candidates
from spacy_authx.index.works.work_evidence import WorkEvidence
from spacy_authx.names.sources.catalogues import read_catalogue
from spacy_authx.names.sources.gnd import read_authority
from spacy_authx.records.reference import Reference
from spacy_authx.records.result import Result
from spacy_authx.words.spelling import plain

NO_FOLD = -1
N_NAMESAKES = 4000


class Material(NamedTuple):
    examples: Examples
    folds: np.ndarray  # [2, pairs]

    def times(self, weight: float) -> "Material":
        return self._replace(
            examples=self.examples._replace(weights=weight * self.examples.weights)
        )

    def without(self, fold: int | None) -> Examples:
        return self.examples.where((self.folds != fold).all(axis=0))


class Invented(NamedTuple):
    cited: list[Reference]  # as parsed
    works: list[int]  # of each
    records: list[Reference]  # of each work, and then all the real ones


def invent(folder: Path, manner: Manner) -> Invented:
    chance = random.Random(0)
    listed = [entry.reference for entry in read_catalogue(folder / "records/langsci.csl.jsonl.gz")]
    catalogued = catalogue_of(folder, "catalogue-excite-tib")
    records = listed + chance.sample(catalogued, manner.n_catalogued)
    kinds = "article", "chapter", "conference-paper", "book", "thesis", "report"
    records = [own for own in records if own.type in kinds and own.title and own.year]
    records = [own for own in records if own.authors or own.editors]
    # The bibliographies repeat each other, so one work of an author is all that is safe.
    chance.shuffle(records)
    by_first = {(own.authors or own.editors)[0].family: own for own in records}
    by_title = {own.title[:12].lower(): own for own in by_first.values()}
    versions = Versions(records, chance, manner)
    chosen = chance.sample(list(by_title.values()), manner.n_works)
    works = [work for own in chosen for work in versions.works_like(own)]
    numbers = [n for n in range(len(works)) for _ in range(chance.randint(1, 4))]
    texts = [versions.cited(versions.edition_of(works[n])) for n in numbers]
    families = [family for family in by_first if family]
    untitled = (own for _ in range(manner.n_untitled) for own in numbered_works(chance, families))
    for number, citations in enumerate(untitled, len(works)):
        texts += citations
        numbers += [number] * len(citations)
    return Invented(parse(texts), numbers, [*map(versions.catalogued, works), *listed, *catalogued])


def of_works(labelled: LabelledSet, model: IndexModel) -> Material:
    truth, papers = {}, defaultdict(set)
    for row, reference, fold in zip(
        labelled.rows, labelled.references, labelled.folds, strict=True
    ):
        if "work" in row:
            truth[form := form_of(reference)] = row["work"], fold
            papers[form].add(row["paper"])
    forms, evidence, pairs = _work_pairs(list(truth), model)
    works, folds = np.array([truth[form] for form in forms]).T
    together = [not papers[forms[one]].isdisjoint(papers[forms[other]]) for one, other in pairs.T]
    examples = Examples(evidence(*pairs, together), np.equal(*works[pairs]), _evened(works, pairs))
    return Material(examples, folds[pairs])


def of_invented_works(invented: Invented, model: IndexModel) -> Material:
    truth = dict(zip(map(form_of, invented.cited), invented.works, strict=True))
    forms, evidence, pairs = _work_pairs(list(truth), model)
    works = np.array([truth[form] for form in forms])
    are_same = np.equal(*works[pairs])
    # Lookalikes often stand in one list, and a work seldom twice.
    together = np.random.default_rng(0).random(len(are_same)) < np.where(are_same, 0.04, 0.35)
    examples = Examples(evidence(*pairs, together), are_same, _evened(works, pairs))
    return Material(examples, np.full(pairs.shape, NO_FOLD))


def _work_pairs(
    forms: list[Form], model: IndexModel
) -> tuple[list[Form], WorkEvidence, np.ndarray]:
    ranks, keys = keyed(forms, model)
    order = np.argsort(ranks, kind="stable")
    forms = [forms[n] for n in order]
    return forms, WorkEvidence(forms, model), np.array(candidates(keys[order]))


def _evened(clusters: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """So that one large cluster, with its many pairs, does not outweigh all others."""
    _, numbers, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    return 1 / np.sqrt(np.maximum(sizes[numbers][pairs].max(axis=0) / 3, 1))


def of_invented_records(invented: Invented, model: IndexModel) -> Material:
    records, works = invented.records, np.array(invented.works)
    with indexed([Result("invented", references=invented.cited)], model) as changes:
        rows, evidence, (left, right) = _record_pairs(changes, records)
    ours, theirs = works[rows], left
    titles = np.array([plain(own.title) for own in records], object)
    families = [{name.family for name in own.all_names()} for own in records]
    share_a_name = [
        not families[a].isdisjoint(families[b]) for a, b in zip(ours, theirs, strict=True)
    ]
    # A real record may be the same work again, unless its title or its names are plainly others.
    may_be_same = (cpdist(titles[ours], titles[theirs], scorer=partial_ratio) > 90) & share_a_name
    # Where a catalogue lacks the version that is cited, most users would take another.
    texts = np.array(list(map(_without_imprint, records)), object)
    are_same = np.maximum(ours == theirs, 0.75 * (texts[ours] == texts[theirs]))
    # The editions of real books show how subtitles, co-authors and publishers change.
    books = np.array(list(map(_main_title_of_book, records)), object)
    is_real = theirs > works.max()
    is_edition = is_real & share_a_name & (books[ours] == books[theirs]) & (books[ours] != "")
    are_same[is_edition] = 0.9
    is_sure = ~is_real | is_edition | ~may_be_same
    examples = Examples(evidence(left, right), are_same, np.ones(len(rows)))
    return Material(examples.where(is_sure), np.full((2, is_sure.sum()), NO_FOLD))


def _main_title_of_book(record: Reference) -> str:
    """Nothing for one that may be a volume of several."""
    has_number = re.search(r"\d|\b[IV]+\b|Band|Teil", record.title) or (
        record.volume and not record.series
    )
    is_book = record.type in ("book", "thesis", "report") and not has_number
    return plain(re.split("[:.;]", record.title)[0]) if is_book else ""


def _without_imprint(record: Reference) -> str:
    names = [name.inverted() for name in record.authors or record.editors]
    return repr(
        (names, record.title, record.type in ("book", "report") and (record.volume, record.issue))
    )


def of_records(labelled: LabelledSet, records: Sequence[Reference], model: IndexModel) -> Material:
    with indexed(labelled.results(), model) as changes:
        rows, evidence, (left, right) = _record_pairs(changes, records)
    wanted = [labelled.rows[row].get("record") for row in rows]
    are_same = [records[n].record in (ids or ()) for n, ids in zip(left, wanted, strict=True)]
    examples = Examples(evidence(left, right), np.array(are_same), np.ones(len(rows)))
    is_keyed = np.array([ids is not None for ids in wanted])
    return Material(examples.where(is_keyed), np.array(labelled.folds)[[rows, rows]][:, is_keyed])


def _record_pairs(
    changes: Changes, records: Sequence[Reference]
) -> tuple[np.ndarray, WorkEvidence, Pairs]:
    """With the row of each pair's reference in place of its form."""
    row_of = dict(changes.database.execute("SELECT form, id - 1 FROM refs"))
    forms, evidence, pairs = RecordSearch(changes.database, changes.model).candidates(records)
    return np.array([row_of[form] for form in forms.tolist()]), evidence, pairs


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
    weights = _evened(persons, pairs)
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
        evidence, weights = (
            evidence_on(found, persons, forms, model),
            np.full(len(found), share),
        )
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
