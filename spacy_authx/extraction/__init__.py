"""Documents to records: segmenting, tagging, normalising and resolving, in that order.

`extractor` runs them. Apart from those, `identifying` reads what the citing paper itself is.
"""
