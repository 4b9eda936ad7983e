"""GROBID's interface for references, so that its clients need only another address."""
