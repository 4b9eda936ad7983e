"""What models see of tokens and lines. Stored models name these attributes, so none may change."""
