"""Name sources. Each reader yields (family, given, count), and tells `Skipped` of bad records."""
