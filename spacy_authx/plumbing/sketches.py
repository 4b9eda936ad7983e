"""MinHash: a few numbers that two texts share in the measure that they share their wording."""

import re

import numpy as np

from .hashing import mix
from .jit import kernel

SIZE = 64
RUN = 16  # letters
_SKETCH = re.compile(f"[0-9a-f]{{{4 * SIZE}}}")
_BASE, _BINS = np.uint64(1_000_003), np.uint64(SIZE)
_DROPPED = np.uint64(pow(int(_BASE), RUN, 1 << 64))
# Only letters and digits count, so line breaks, hyphens and columns change little.
_SMALL = bytes.maketrans(bytes(range(65, 91)), bytes(range(97, 123)))
_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())


def sketch_of(text: str) -> str | None:
    """None for a text that is too short to have one."""
    text = text.replace("\xad", "").replace("\ufffe", "")  # As some programs write a hyphen.
    letters = np.frombuffer(text.encode("utf-8", "ignore").translate(_SMALL, _SIGNS), np.uint8)
    if len(letters) < 2 * RUN:
        return None
    least = np.full(SIZE, np.iinfo(np.uint64).max, np.uint64)
    _least_hashes(letters, least)
    return (least >> np.uint64(16)).astype(">u2").tobytes().hex()


def as_numbers(sketch: str | None) -> np.ndarray | None:
    is_valid = sketch and _SKETCH.fullmatch(sketch)
    return np.frombuffer(bytes.fromhex(sketch or ""), ">u2").astype(np.uint16) if is_valid else None


def resemblance(one: np.ndarray, other: np.ndarray) -> float:
    """About the share of all their runs of letters that both texts have."""
    filled = (one != 0xFFFF) | (other != 0xFFFF)
    return float((one == other)[filled].mean()) if filled.any() else 0.0


@kernel
def _least_hashes(letters: np.ndarray, least: np.ndarray) -> None:
    run = np.uint64(0)
    for at in range(len(letters)):
        run = run * _BASE + np.uint64(letters[at])
        if at >= RUN:
            run -= _DROPPED * np.uint64(letters[at - RUN])
            hashed = mix(_BASE, run)
            slot = (hashed >> np.uint64(8)) % _BINS
            least[slot] = min(least[slot], hashed)
