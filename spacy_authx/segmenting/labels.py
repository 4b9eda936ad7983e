"""What a line can be."""

import numpy as np

# An interruption, such as a running head, lies inside a list and is no part of a reference.
OTHER, FIRST, LATER, INTERRUPTION, NOTE_FIRST, NOTE_LATER = range(6)

LEGAL = np.ones((7, 7), bool)
LEGAL[[OTHER, -1], LATER] = LEGAL[[OTHER, -1], INTERRUPTION] = False
LEGAL[INTERRUPTION, [OTHER, -1]] = LEGAL[-1, NOTE_LATER] = False
