"""One small file for each format. Each has `write(results, stream)`, and streams its results."""
