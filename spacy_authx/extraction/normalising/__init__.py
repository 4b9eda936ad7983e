"""Labelled stretches to a record. Every rule that follows the model is here."""
