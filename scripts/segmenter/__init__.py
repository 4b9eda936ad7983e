"""Training data for the line tagger and the note tagger, and their training."""
