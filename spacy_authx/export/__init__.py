"""A file for each format. `formats` lists those of results, and `index_formats` an index's."""
