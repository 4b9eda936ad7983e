"""Lines to references."""
