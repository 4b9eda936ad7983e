"""A passage to labelled stretches of its words."""
