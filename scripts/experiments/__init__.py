"""Experiments that write pages of the docs."""
