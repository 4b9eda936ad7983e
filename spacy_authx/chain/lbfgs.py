"""L-BFGS (Nocedal and Wright, algorithm 7.5) for millions of weights.

SciPy's L-BFGS-B works in float64 and handles bounds that we do not have; at this size its own
arithmetic takes longer than the loss. This one works in place, on SciPy's BLAS.
"""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
from scipy.linalg.blas import get_blas_funcs

MEMORY = 6
SUFFICIENT_DECREASE = 1e-4
MAX_BACKTRACKS = 20


def descend(
    function: Callable[[np.ndarray], tuple[float, np.ndarray]], x: np.ndarray, scale: np.ndarray
) -> Iterator[tuple[float, np.ndarray]]:
    """Yield the loss and the point after each step, until no step lowers the loss.

    `scale` is a guess at the diagonal of the inverse Hessian, up to a constant.
    """
    axpy, dot = get_blas_funcs(("axpy", "dot"), (x,))
    history: deque[tuple[np.ndarray, np.ndarray, float]] = deque(maxlen=MEMORY)
    loss, gradient = function(x)
    stride = 1 / (np.sqrt(dot(gradient, gradient * scale) * scale.max()) + 1e-12)
    while True:
        direction, shares = -gradient, []
        for step, change, curvature in reversed(history):
            shares.append(dot(step, direction) / curvature)
            axpy(change, direction, a=-shares[-1])
        direction *= scale
        direction *= stride
        for step, change, curvature in history:
            axpy(step, direction, a=shares.pop() - dot(change, direction) / curvature)

        for _ in range(MAX_BACKTRACKS):
            new_x = x + direction
            new_loss, new_gradient = function(new_x)
            if new_loss < loss + SUFFICIENT_DECREASE * min(dot(gradient, direction), 0.0):
                break
            direction *= 0.4
        else:
            return

        change = new_gradient - gradient
        curvature = dot(direction, change)
        if curvature > 0:  # GE and partial labels are not convex, so this can fail.
            history.append((direction, change, curvature))
            stride = curvature / dot(change, change * scale)
        x, loss, gradient = new_x, new_loss, new_gradient
        yield loss, x
