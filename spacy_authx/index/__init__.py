"""The citation index: which work, which person, and who cites whom."""
