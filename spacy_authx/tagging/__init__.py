"""References to names and fields."""
