"""The spaCy components: the only code that touches a Doc."""
