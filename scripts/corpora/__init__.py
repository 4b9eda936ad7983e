"""Readers of the public labelled corpora. Each marks only what its corpus really says."""
