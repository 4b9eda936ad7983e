"""The material of the judges of works and of catalogue records."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.fuzz import partial_ratio
from rapidfuzz.process import cpdist

from scripts.index.fitting import Examples
from scripts.index.material import NO_FOLD, Material, evened
from scripts.index.numbered import numbered_works
from scripts.index.sets import LabelledSet, catalogue_of, indexed
from scripts.index.versions import Manner, Versions
from spacy_authx import parse
from spacy_authx.index.linking.record_search import RecordSearch
from spacy_authx.index.matching.model import IndexModel
from spacy_authx.index.matching.pairs import Pairs
from spacy_authx.index.store.changes import Changes
from spacy_authx.index.works.blocking import keyed
from spacy_authx.index.works.forms import Form, form_of
from spacy_authx.index.works.work_clusters import candidates
from spacy_authx.index.works.work_evidence import WorkEvidence
from spacy_authx.names.sources.catalogues import read_catalogue
from spacy_authx.records.reference import Reference
from spacy_authx.records.result import Result
from spacy_authx.words.spelling import plain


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
    examples = Examples(evidence(*pairs, together), np.equal(*works[pairs]), evened(works, pairs))
    return Material(examples, folds[pairs])


def of_invented_works(invented: Invented, model: IndexModel) -> Material:
    truth = dict(zip(map(form_of, invented.cited), invented.works, strict=True))
    forms, evidence, pairs = _work_pairs(list(truth), model)
    works = np.array([truth[form] for form in forms])
    are_same = np.equal(*works[pairs])
    # Lookalikes often stand in one list, and a work seldom twice.
    together = np.random.default_rng(0).random(len(are_same)) < np.where(are_same, 0.04, 0.35)
    examples = Examples(evidence(*pairs, together), are_same, evened(works, pairs))
    return Material(examples, np.full(pairs.shape, NO_FOLD))


def _work_pairs(
    forms: list[Form], model: IndexModel
) -> tuple[list[Form], WorkEvidence, np.ndarray]:
    ranks, keys = keyed(forms, model)
    order = np.argsort(ranks, kind="stable")
    forms = [forms[n] for n in order]
    return forms, WorkEvidence(forms, model), np.array(candidates(keys[order]))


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
