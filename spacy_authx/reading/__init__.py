"""Files to lines with their geometry."""
