"""The networks of a collection."""
