"""Whole collections: finding the files, guarded workers, and output that can be resumed."""
