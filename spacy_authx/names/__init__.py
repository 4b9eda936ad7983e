"""Names of persons: their sources, the lexicon, matching, and normalising."""
