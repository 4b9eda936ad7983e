"""The edges of each network. They are computed in blocks, and never held at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..citing import citing_works, creators_of
from ..rows import CitingPaper, Collection, Person, Work

BLOCK = 500_000  # entries of a product that are held at once
CROWD = 200  # authors of one work

# Arrays of the positions of two nodes, of the weights, and of each attribute of the edges.
Block = tuple[np.ndarray, ...]
# Each network gives those who may become its nodes, and a function for the edges among them.
Draft = tuple[Sequence[Work | Person], Callable[[], Iterator[Block]]]


def _citation(collection: Collection, min_weight: int, top: int | None) -> Draft:
    """The weight is the mentions, or 1. `top` keeps the most cited works and all that cite them."""
    papers, positions = citing_works(collection), _positions(collection.works)
    citations = [citation for paper in papers for citation in paper.citations]
    cites = _cites(papers, collection.works)
    citing = np.array([positions[paper.work.id] for paper in papers], int)
    sources, targets = citing.repeat(np.diff(cites.indptr)), cites.indices
    mentions = np.array([citation.mentions for citation in citations], int)
    are_own = np.array([citation.is_self_citation for citation in citations], bool)
    weights = np.maximum(mentions, 1)
    kept = np.flatnonzero((weights >= min_weight) & np.isin(targets, np.unique(targets)[:top]))

    def blocks() -> Iterator[Block]:
        for start in range(0, len(kept), BLOCK):
            part = kept[start : start + BLOCK]
            yield tuple(column[part] for column in (sources, targets, weights, mentions, are_own))

    return collection.works, blocks


def _co_citation(collection: Collection, min_weight: int, top: int | None) -> Draft:
    cites = _cites(collection.papers, collection.works)
    kept = np.flatnonzero(cites.sum(axis=0) >= min_weight)[:top]
    cites = cites[:, kept]
    works = [collection.works[position] for position in kept]
    return works, _Pairs(cites.T.tocsr(), cites, np.arange(len(kept)), min_weight).blocks


def _coupling(collection: Collection, min_weight: int, top: int | None) -> Draft:
    """Few papers are cited at all, so `top` keeps those that share most with the others."""
    papers = citing_works(collection)
    cites = _cites(papers, collection.works)
    strengths = cites @ (cites.sum(axis=0) - 1)
    kept = np.sort(np.argsort(-strengths, kind="stable")[:top])
    cites = cites[kept]
    works = [papers[position].work for position in kept]
    return works, _Pairs(cites, cites.T.tocsr(), np.arange(len(kept)), min_weight).blocks


def _author_co_citation(collection: Collection, min_weight: int, top: int | None) -> Draft:
    persons = [person for person in collection.persons() if not person.literal]
    cites, wrote = _cites(collection.papers, collection.works), _wrote(persons, collection.works)
    kept = np.flatnonzero(wrote @ cites.sum(axis=0) >= min_weight)[:top]
    # The thousands of authors of one work are often alike, and are then computed once.
    wrote, groups = _distinct_rows(wrote[kept])
    left, right = _in_different_works(cites, wrote.T.tocsr())
    return [persons[position] for position in kept], _Pairs(left, right, groups, min_weight).blocks


def _in_different_works(
    cites: sparse.csr_array, authors: sparse.csr_array
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Two factors of the number of papers that cite two persons in different works.

    That is citedᵀ cited - soleᵀ sole, where `cited` has the persons of each paper, and `sole` those
    of each citation who are in no other work of its paper.
    """
    n_works = (cites @ authors).sorted_indices()
    cited, is_sole = n_works.sign(), n_works.data == 1
    # Where a paper cites one work of a person, this sum is the number of that citation.
    numbered = sparse.csr_array(
        (np.arange(1, cites.nnz + 1), cites.indices, cites.indptr), cites.shape
    )
    citations = (numbered @ authors).sorted_indices().data[is_sole] - 1
    sole = sparse.csr_array(
        (n_works.data[is_sole], (citations, n_works.indices[is_sole])), (cites.nnz, cited.shape[1])
    )
    # The pairs within a crowd would be added only to be taken away. So it leaves its paper's row,
    # and is paired with the rest of that paper.
    is_crowd = np.diff(sole.indptr) >= CROWD
    few, crowds = sole[np.flatnonzero(~is_crowd)], sole[np.flatnonzero(is_crowd)]
    paper_of_crowd = _incidence(cites.tocoo().row[is_crowd, None], cites.shape[0])
    left = sparse.vstack([cited - paper_of_crowd.T @ crowds, -few, crowds], "csr")
    right = sparse.vstack([cited, few, paper_of_crowd @ cited - crowds], "csr")
    return left.T.tocsr(), right


NETWORKS = {
    "citation": _citation,
    "co-citation": _co_citation,
    "coupling": _coupling,
    "author-co-citation": _author_co_citation,
}


class _Pairs(NamedTuple):
    """The weight of members i < j is (left @ right)[groups[i], groups[j]]."""

    left: sparse.csr_array
    right: sparse.csr_array
    groups: np.ndarray
    min_weight: int

    def blocks(self) -> Iterator[Block]:
        n_members = len(self.groups)
        members = sparse.csr_array(  # groups × members
            (np.ones(n_members, np.int32), (self.groups, np.arange(n_members))),
            (self.left.shape[0], n_members),
        )
        # A row has no more entries than terms, and no more than there are members.
        n_terms = abs(self.left) @ (self.right @ np.diff(members.indptr).astype(np.int64))
        block_of_row = np.cumsum(np.minimum(n_terms[self.groups], n_members)) // BLOCK
        starts = np.flatnonzero(np.diff(block_of_row, prepend=-1)).tolist()
        for start, end in pairwise([*starts, n_members]):
            groups, rows = np.unique(self.groups[start:end], return_inverse=True)
            weights = self.left[groups] @ self.right
            weights.data[weights.data < self.min_weight] = 0
            weights.eliminate_zeros()
            upper = sparse.triu((weights @ members)[rows], start + 1)
            yield upper.row + start, upper.col, upper.data


def _cites(papers: list[CitingPaper], works: list[Work]) -> sparse.csr_array:
    """Papers × works, with the entries in the order of the citations."""
    positions = _positions(works)
    rows = ([positions[citation.work.id] for citation in paper.citations] for paper in papers)
    return _incidence(rows, len(works))


def _wrote(persons: list[Person], works: list[Work]) -> sparse.csr_array:
    """Persons × works."""
    positions = _positions(persons)
    rows = (
        {positions[person] for person in creators_of(work) if person in positions} for work in works
    )
    return _incidence(rows, len(persons)).T.tocsr()


def _positions(members: Sequence[Work | Person]) -> dict[str, int]:
    return {member.id: position for position, member in enumerate(members)}


def _incidence(rows: Iterable[Iterable[int]], n_columns: int) -> sparse.csr_array:
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns.extend(row)
        ends.append(len(columns))
    entries = np.ones(len(columns), np.int32), np.array(columns, np.int32), np.array(ends, np.int32)
    return sparse.csr_array(entries, (len(ends) - 1, n_columns))


def _distinct_rows(incidence: sparse.csr_array) -> tuple[sparse.csr_array, np.ndarray]:
    """And for each row, which of them it is."""
    firsts: dict[bytes, int] = {}
    first_of_row = [
        firsts.setdefault(incidence.indices[start:end].tobytes(), row)
        for row, (start, end) in enumerate(pairwise(incidence.indptr.tolist()))
    ]
    distinct, groups = np.unique(np.array(first_of_row, int), return_inverse=True)
    return incidence[distinct], groups
