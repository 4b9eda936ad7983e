"""Named sets of feature templates. A model stores its own, so these are free to change."""

from .thesis import NAME_WEIGHTS, PATTERNS

# Training without labels does best on what generalises from known names to unknown ones.
_NAMES = [
    "", "kind", "kind@-1", "kind@1", "kind@-2", "kind@2", "before", "after", "before@-1", "after@1",
    "before kind after", "kind@-1 before kind", "kind after kind@1", "given", "family",
    "leaning", "leaning@-1 before", "leaning@1 after", "position", "landmark", "passed",
    "names_follow names_precede", "phrase_pattern phrase_place",
]  # fmt: skip

_FULL = [
    # The word and its neighbours.
    "word", "word@-1", "word@1", "prefix", "suffix", "ending", "shape", "word after", "before word",
    "kind@-1", "kind@1", "kind@-2 kind@-1", "kind@1 kind@2", "kind@-1 kind kind@1",
    # Punctuation.
    "before", "after", "before kind after", "kind@-1 before kind", "kind after kind@1",
    "before@-1 kind@-1 before", "after kind@1 after@1",
    "kind@-2 before@-1 kind@-1 before kind", "kind after kind@1 after@1 kind@2",
    # The lexicon.
    "given family", "match", "leaning@-1 before leaning", "leaning after leaning@1",
    "phrase_names phrase_length phrase_place",
    # The place in the reference.
    "position kind", "remaining kind", "enclosed before", "landmark next_landmark", "passed",
    "landmark before", "names_follow names_precede", "opening before kind",
    # The phrase and the clause.
    "phrase", "phrase_start", "phrase_end", "phrase_pattern phrase_place",
    "phrase_contents phrase_length", "phrase_before phrase_after phrase_place",
    "previous_phrase phrase_before", "phrase_after next_phrase", "clause_number clauses_left",
    "landmark clauses_since", "clause_contents clause_number", "clause_before clause_after",
    "clause_after next_clause", "clause_start", "clause_length clauses_left before",
]  # fmt: skip

# An encoder joins what is said of a word and of its neighbours, so few templates need to.
_ENCODED = [
    "word", "prefix", "suffix", "ending", "first_letter", "last_letters", "phrase",
    "shape length", "before", "after", "kind", "before kind after", "kind@-1 before kind",
    "kind after kind@1", "given family", "match", "position", "remaining", "enclosed",
    "landmark next_landmark", "passed", "names_follow names_precede", "opening",
    "phrase_names phrase_length phrase_place", "phrase_contents", "phrase_before phrase_after",
    "clause_number clauses_left", "clause_contents", "year_order",
]  # fmt: skip

_THESIS = [
    "",
    *(f"{name}@{shift}" for name in (*NAME_WEIGHTS, *PATTERNS) for shift in (-1, 0, 1)),
]

# An HMM takes its features to be independent, so it has few, and they overlap little.
_INDEPENDENT = ["kind after", "before", "leaning", "names_follow names_precede"]

FEATURE_SETS = {
    "names": _NAMES, "full": _FULL, "encoded": _ENCODED, "thesis": _THESIS,
    "independent": _INDEPENDENT,
}  # fmt: skip
