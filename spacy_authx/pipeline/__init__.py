"""The spaCy components and corpus readers, and how their annotations are kept in a Doc."""
