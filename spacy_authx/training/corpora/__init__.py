"""Files to labelled or unlabelled references."""
