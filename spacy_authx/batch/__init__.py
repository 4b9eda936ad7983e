"""Whole collections: finding the files, guarded workers, and output that can be resumed."""

MAX_MEMORY = 4000  # MB for one worker, unless more is asked for
