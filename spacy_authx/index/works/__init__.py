"""Which references cite one work."""
