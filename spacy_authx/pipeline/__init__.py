"""The spaCy components and corpus readers: the only code that touches a Doc."""
