"""Documents to records, in three stages: segmenting, tagging and normalising."""
