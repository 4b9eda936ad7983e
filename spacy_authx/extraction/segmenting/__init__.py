"""A document to the passages that are references."""
