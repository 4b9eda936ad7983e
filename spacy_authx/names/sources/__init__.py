"""Catalogues, lists of names and the GND. Each format has one reader, whatever it is read for."""
