"""Name sources, the knowledge base, matching and constraints."""
