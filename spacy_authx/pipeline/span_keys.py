"""The default names of our groups in `doc.spans`. Each is a setting of its component."""

REFERENCES_KEY, SECTIONS_KEY = "references", "reference_sections"
FIELDS_KEY, MENTIONS_KEY = "reference_fields", "citation_mentions"
MATCHES_KEY = "name_matches"
PARTS_KEY = "name_parts"  # of gold Docs
