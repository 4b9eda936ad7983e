"""What a line can be."""

import numpy as np

# An interruption, such as a running head, lies inside a list and is no part of a reference.
OTHER, FIRST, LATER, INTERRUPTION, NOTE_FIRST, NOTE_LATER = range(6)
NAMES = ("OTHER", "FIRST", "LATER", "INTERRUPTION", "NOTE_FIRST", "NOTE_LATER")

# LEGAL[a, b] is whether label b may follow label a.
_EDGE = -1  # a document's start as a row, and its end as a column
LEGAL = np.ones((len(NAMES) + 1, len(NAMES) + 1), bool)
LEGAL[[OTHER, _EDGE], LATER] = LEGAL[[OTHER, _EDGE], INTERRUPTION] = False
LEGAL[INTERRUPTION, [OTHER, _EDGE]] = LEGAL[_EDGE, NOTE_LATER] = False
