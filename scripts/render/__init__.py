"""Labelled references from records, printed by a CSL processor in real styles."""
