"""Fit the line tagger and the note tagger."""

from collections.abc import Sequence

import numpy as np

from scripts.segmenter.labelling import LabelledPaper
from spacy_authx.chain.fitting import fit
from spacy_authx.chain.labeller import Labeller, frequent_features
from spacy_authx.chain.layers import build_crf
from spacy_authx.chain.objectives import Likelihood
from spacy_authx.chain.positions import Runs
from spacy_authx.chain.sequences import offsets_of
from spacy_authx.chain.templates import Templates
from spacy_authx.knowledge.lexicon import Lexicon
from spacy_authx.labelled import LabelledText
from spacy_authx.segmenting import notes, segmenter
from spacy_authx.segmenting.attributes import LineAttributes
from spacy_authx.segmenting.lines import Lines
from spacy_authx.tagging.features import Featurizer
from spacy_authx.words.cues import Kind, kinds_of

LINE_FEATURES = [
    # Its words.
    "medium", "heading", "heading@-1", "heading@1", "lead", "first_word", "second_word", "start1",
    "start2", "start3", "start4", "names_length after_names", "first_year", "year_place looks_first",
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
    "medium step step@1", "medium indent indent@-1 indent@1", "medium gap gap@1", "medium leading size",
    "medium step gap", "medium shortfall@-1 shortfall", "medium room close@-1", "medium room width",
    "medium size resize", "resize gap", "medium height edge", "medium edge gap@1 gap", "foot counting",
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
]  # fmt: skip
NOTE_FEATURES = [
    "", "word", "word@-1", "word@-2", "word@1", "before word", "word@-1 before", "before kind after",
    "kind@-1 before kind", "kind after kind@1", "kind@-2 before@-1 kind@-1 before", "kind@1 kind@2",
    "kind after kind@1 after@1 kind@2", "before leaning leaning@1", "leaning@-1 before", "match before",
    "position", "remaining", "enclosed before", "landmark before", "next_landmark", "year_ahead",
    "year_ahead phrase_place phrase_names", "phrase_start", "phrase_pattern phrase_place phrase_after",
    "phrase_contents phrase_length", "previous_phrase phrase_before", "phrase_after next_phrase",
    "clause_contents clause_before", "clause_after next_clause", "landmark clauses_since",
    "names_follow names_precede",
]  # fmt: skip
LINE_VARIANCE, NOTE_VARIANCE = 0.5, 0.3
PAPERS_IN_BATCH = 200


def fit_lines(papers: Sequence[LabelledPaper]) -> Labeller:
    templates, hashes, allowed, lengths = Templates(LINE_FEATURES), [], [], []
    for first in range(0, len(papers), PAPERS_IN_BATCH):
        batch = papers[first : first + PAPERS_IN_BATCH]
        lines = Lines([labelled.paper for labelled in batch])
        hashes.append(templates.hashes(LineAttributes(lines), lines.offsets))
        sources = np.split(lines.sources, lines.offsets[1:-1])
        allowed += [labelled.allowed[own] for labelled, own in zip(batch, sources, strict=True)]
        lengths += map(len, sources)
    features = frequent_features(hashes, min_count=5, limit=60_000)
    labeller = Labeller.untrained(build_crf(), segmenter.LEGAL, features)
    sequences = labeller.encode(np.concatenate(hashes), offsets_of(lengths))
    size = len(segmenter.LEGAL) - 1
    sets = np.arange(1 << size)[:, None] >> np.arange(size) & 1 > 0
    weights = np.array([labelled.weight for labelled in papers])
    return _fitted(labeller, Likelihood(sequences, np.concatenate(allowed), sets, weights), "Lines", LINE_VARIANCE)


def fit_notes(texts: Sequence[LabelledText]) -> Labeller:
    tokens, hashes = Featurizer(NOTE_FEATURES, Lexicon.packaged())([note.text for note in texts])
    inside, begins = np.zeros((2, len(tokens) + 1), bool)
    for note, origin in zip(texts, tokens.text_starts, strict=False):
        for start, end, _ in note.marks:
            first, stop = tokens.ends.searchsorted(origin + start, "right"), tokens.starts.searchsorted(origin + end)
            inside[first:stop], begins[first] = True, first < stop
    inside, begins = inside[:-1], begins[:-1]
    dated = Runs(begins | ~inside).count_so_far(kinds_of(tokens) == Kind.YEAR) > 0
    labels = np.select([begins, ~inside, dated], [notes.BEGINS, notes.OUTSIDE, notes.DATED], notes.UNDATED)
    labeller = Labeller.untrained(build_crf(), notes.LEGAL, frequent_features([hashes], 3, 40_000))
    term = Likelihood.of_labels(labeller.encode(hashes, tokens.offsets), labels, len(notes.LEGAL) - 1)
    term.weight = np.array([note.weight for note in texts])
    return _fitted(labeller, term, "Notes", NOTE_VARIANCE)


def _fitted(labeller: Labeller, term: Likelihood, title: str, variance: float) -> Labeller:
    fit(labeller.model, [term], variance=variance, max_steps=150, title=title)
    labeller.round_weights()
    return labeller
