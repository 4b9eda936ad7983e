"""Which names are of one person."""
