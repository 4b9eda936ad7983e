"""Tokens for other programs, which expect punctuation to be tokens too."""

import re

# A run of letters, a run of digits or one other character, and the space after it if there is one.
PIECE = re.compile(r"([^\W\d_]+|\d+|\S|\s)( ?)")
