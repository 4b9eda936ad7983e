"""Corpora as arrays, the trainers, scoring, and active learning."""
