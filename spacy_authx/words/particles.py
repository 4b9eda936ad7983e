"""The small words of family names, which catalogues and styles put on either side."""

import re

PARTICLES = frozenset(
    """von vom van zu zur zum de der den del della delle degli dei di da das do dos du la le ten ter
    te af av el al bin ibn op los las""".split()
)
TRAILING_PARTICLES = re.compile(rf"(?:\s+(?:{'|'.join(sorted(PARTICLES))}|v\.|d\.|d['’]))+$")


def particle_in(title: str) -> str:
    """The "von" of "Freiherr von", or nothing."""
    found = TRAILING_PARTICLES.search(f" {title}")
    return found[0].strip() if found else ""
