"""A paper as text, with the place of each line on its page."""

from dataclasses import dataclass, field

import numpy as np

# Lengths are in points, from the top left corner of the upright page.
LINE = np.dtype(
    [
        ("start", np.int32),  # in Paper.text, without the white space around the line
        ("end", np.int32),
        ("page", np.int32),  # from 1
        ("left", np.float32),
        ("right", np.float32),
        ("baseline", np.float32),
        ("size", np.float32),
        ("page_width", np.float32),
        ("page_height", np.float32),
    ]
)


@dataclass(slots=True)
class Paper:
    text: str
    lines: np.ndarray  # of LINE, in reading order
    # Plain text has none: its lengths are made up from columns and rows of characters.
    has_geometry: bool
    unread_pages: list[int] = field(default_factory=list)
