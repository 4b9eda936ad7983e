"""The material and the fitting of the index's judges."""
