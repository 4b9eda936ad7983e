"""Invented works, references, notes and papers, whose every label is known."""
