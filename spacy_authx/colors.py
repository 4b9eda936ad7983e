"""The colour of each label, in displaCy, in the HTML view and in `review`."""

COLORS = {
    "AUTHOR": "#ffd166", "EDITOR": "#8fd6f2", "CORPORATE": "#f7a8c4", "YEAR": "#c9e8a0",
    "TITLE": "#e9e4f7", "CONTAINER": "#c9bdf0", "VOLUME": "#bdeadb", "ISSUE": "#9fdcc6",
    "PAGES": "#d6eee6", "PUBLISHER": "#f3d9bd", "PLACE": "#efe6cf", "DOI": "#d4dbe4",
    "URL": "#e2e7ed",
}  # fmt: skip
