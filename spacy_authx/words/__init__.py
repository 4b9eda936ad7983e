"""Our own tokens, and what can be said of each without a model."""
