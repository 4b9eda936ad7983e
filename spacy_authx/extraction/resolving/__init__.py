"""Which work each citation means."""
