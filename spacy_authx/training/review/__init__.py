"""Active learning: which references to ask about, and asking."""
