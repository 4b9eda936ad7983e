"""Other statistical systems for information extraction. Only spaCy's registry imports them."""
