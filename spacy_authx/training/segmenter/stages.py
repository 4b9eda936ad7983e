"""Fit the taggers of lines: two passes over a paper, and one for a line by itself."""

from collections.abc import Sequence

import numpy as np

from ...chain.fitting import Prior, fit
from ...chain.labeller import Labeller, frequent_features
from ...chain.layers import build_crf
from ...chain.objectives import Likelihood, subsets
from ...chain.other_models import build_maxent
from ...chain.positions import Runs
from ...chain.sequences import Sequences, offsets_of
from ...chain.templates import Templates
from ...extraction.segmenting.line_tagger import LineTagger, Stage
from ...features import line_labels
from ...features.hindsight import Hindsight
from ...features.line_attributes import LineAttributes
from ...features.lines import Lines
from ...features.wording import Wording
from .line_labelling import LATER, NOTE_LATER, OTHER, LabelledDocument

LINE_FEATURES = [
    # Its words.
    "medium", "heading", "heading@-1", "heading@1", "lead", "first_word", "second_word", "start1",
    "start2", "start3", "start4", "names_length after_names", "first_year",
    "year_place looks_first",
    "last_word", "end1", "end2", "end3", "contents", "signs", "prose length", "punctuation length",
    "digits length", "medium clues length", "medium prose", "medium punctuation",
    "medium first_kind looks_first", "medium close",
    # How the line before ends, and how the next begins.
    "end1@-1", "end2@-1", "last_word@-1", "close@-1 first_kind", "close@-1 looks_first medium",
    "end1@-1 start1", "contents@-1", "start2@1", "contents@1", "close looks_first@1",
    "year_place@1 looks_first names_length",
    # Its label.
    "label counting", "label looks_first labelled_near", "label section medium", "counting@1 close",
    "last_label labelled_near counting", "label size foot", "label start2",
    # Its place on the page.
    "medium step step@1", "medium indent indent@-1 indent@1", "medium gap gap@1",
    "medium leading size",
    "medium step gap", "medium shortfall@-1 shortfall", "medium room close@-1", "medium room width",
    "medium size resize", "resize gap", "medium height edge", "medium edge gap@1 gap",
    "foot counting",
    "indent_peers", "indent_peers looks_first", "medium gap_peers", "medium room_peers",
    "indent_peers gap_peers",
    # Its place in the paper, and the lines around it.
    "medium section", "section section_age", "lists progress medium", "first_page medium",
    "prose_since", "clues_before clues_after", "medium clues_around", "prose_around",
    "firsts_before firsts_after", "since_first looks_first", "order sortedness looks_first",
    "sortedness section", "series_age", "lists_passed cited_around", "cited looks_first",
    "cited_around medium", "label called medium", "label first_kind", "lead first_kind",
    "edge close@-2", "edge@-1 end1@-2", "edge close@-1", "width firsts_after indent_peers",
    "width clues_around", "looks_first step@1 step indent", "medium start3", "medium after_names",
    "medium verbs", "doubled first_kind", "raised size counting", "raised foot",
    "serials_near", "serials_near lists", "first_kind year_place stops@-1",
]  # fmt: skip
HINDSIGHT_FEATURES = [
    "indent_habit", "gap_habit", "room_habit", "stop_habit", "start_habit", "label_habit",
    "aligned medium", "begins_alike", "so_far looks_first", "distance", "distance looks_first",
    "list_size distance", "list_rank list_heading", "list_size list_rank", "list_cited list_rank",
    "list_order list_size", "resumes", "left_open", "left_open medium",
]  # fmt: skip
ONE_LINE_FEATURES = [
    "", "first_word", "second_word", "start1", "start2", "start4", "names_length after_names",
    "first_year year_place", "after_year", "last_word", "end1", "end3", "contents", "signs",
    "prose length", "punctuation length", "digits length", "clues length", "longest_prose",
    "verbs length", "verbs clues",
    "prose punctuation", "looks_first longest_prose",
]  # fmt: skip
VARIANCE = 0.3
PAPERS_IN_BATCH = 200
# Each entry and note is also judged by itself, with this weight. In whole papers a line can lean
# on its neighbours, and its own features stay too weak to hold the last page of a list.
ALONE = 0.5


def fit_lines(documents: Sequence[LabelledDocument]) -> LineTagger:
    first, more = Templates(LINE_FEATURES), Templates(HINDSIGHT_FEATURES)
    batches = [
        documents[n : n + PAPERS_IN_BATCH] for n in range(0, len(documents), PAPERS_IN_BATCH)
    ]
    lines = [Lines([labelled.document for labelled in batch]) for batch in batches]
    attributes = list(map(LineAttributes, lines))
    sources = [own for part in lines for own in np.split(part.sources, part.offsets[1:-1])]
    allowed = np.concatenate([p.allowed[own] for p, own in zip(documents, sources, strict=True)])
    offsets = offsets_of(list(map(len, sources)))
    kept = _informative(
        allowed, offsets, np.concatenate([own.clues + own.looks_first for own in attributes])
    )
    sets = subsets(len(line_labels.NAMES))
    weights = np.array([labelled.weight for labelled in documents])
    allowed, kept_offsets = allowed[kept], kept.searchsorted(offsets)
    pieces = np.union1d(kept_offsets, np.flatnonzero(allowed & (LATER | NOTE_LATER) == 0))
    piece_weights = ALONE * weights[kept_offsets.searchsorted(pieces[:-1], "right") - 1]

    def fit_on(labeller: Labeller, hashes: np.ndarray, title: str, max_steps: int) -> None:
        whole = labeller.encode(hashes[kept], kept_offsets)
        terms = [
            Likelihood(whole, allowed, sets, weights),
            Likelihood(Sequences(whole.features, pieces), allowed, sets, piece_weights),
        ]
        _fit(labeller, terms, title, max_steps)

    hashes = [first.hashes(own, part.offsets) for own, part in zip(attributes, lines, strict=True)]
    stage = Stage(
        first,
        Labeller.untrained(build_crf(), line_labels.LEGAL, frequent_features(hashes, 5, 60_000)),
    )
    fit_on(stage.labeller, np.concatenate(hashes), "Lines", 130)
    extra = [
        more.hashes(Hindsight(own, stage.labels(known, part.offsets)), part.offsets)
        for own, part, known in zip(attributes, lines, hashes, strict=True)
    ]
    second = stage.labeller.widened(frequent_features(extra, 5, 20_000))
    fit_on(second, np.hstack([np.concatenate(hashes), np.concatenate(extra)]), "Lines again", 80)
    return LineTagger(stage, Stage(more, second))


def _informative(allowed: np.ndarray, offsets: np.ndarray, clues: np.ndarray) -> np.ndarray:
    """Leave out most plain prose that is far from any list or note. It teaches little."""
    documents = Runs.of_offsets(offsets)
    is_easy = (
        (documents.sum_near(allowed != OTHER, -8, 8) == 0) & (clues == 0) & (documents.lengths > 60)
    )
    return np.flatnonzero(~is_easy | (documents.at % 6 == 0))


def fit_one_line(texts: Sequence[str], are_references: Sequence[bool]) -> Stage:
    templates, offsets = Templates(ONE_LINE_FEATURES), np.arange(len(texts) + 1)
    hashes = templates.hashes(Wording(list(texts)), offsets)
    labeller = Labeller.untrained(
        build_maxent(), np.ones((3, 3), bool), frequent_features([hashes], 3, 30_000)
    )
    gold = np.where(are_references, line_labels.FIRST, line_labels.OTHER)
    term = Likelihood.of_labels(labeller.encode(hashes, offsets), gold, 2)
    _fit(labeller, [term], "One line", 200)
    return Stage(templates, labeller)


def _fit(labeller: Labeller, terms: list[Likelihood], title: str, max_steps: int) -> None:
    fit(labeller.model, terms, Prior(VARIANCE), max_steps=max_steps, title=title)
    labeller.round_weights()
