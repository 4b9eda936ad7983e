"""Corpora as arrays, the trainer, and scoring."""
