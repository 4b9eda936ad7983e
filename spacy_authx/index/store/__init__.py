"""The index as one SQLite file, and what keeps its clusters up to date."""
