"""Train the two encoders of the packaged tagger. The large one teaches the small one."""
