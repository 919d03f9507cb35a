"""Limited-memory BFGS (Nocedal 1980), which minimises a smooth function by its gradient."""

from collections import deque
from collections.abc import Callable

import numpy as np

from redraft.tuning.metric import Floats

Objective = Callable[[Floats], tuple[float, Floats]]  # From a point to its value and gradient.

_MEMORY = 10  # Steps from which the curvature is estimated.
_TRIALS = 20  # Step lengths tried along one direction.
_DECREASE, _CURVATURE = 1e-4, 0.9  # The constants of Wolfe's two conditions.
_FLAT, _STALLED = 1e-5, 2e-9  # It stops at such a gradient, or at such a relative gain.


def minimize(objective: Objective, start: Floats, steps: int = 1000) -> Floats:
    """The lowest point that it reaches from `start` in at most so many steps."""
    point, (value, gradient) = start, objective(start)
    memory: deque[tuple[Floats, Floats]] = deque(maxlen=_MEMORY)
    for _ in range(steps):
        if np.abs(gradient).max(initial=0) <= _FLAT:
            break
        found = _line_search(objective, point, value, gradient, _direction(gradient, memory))
        if found is None:
            break
        move, change, gain = found[0] - point, found[2] - gradient, value - found[1]
        point, value, gradient = found
        if move @ change > 0:  # Otherwise the function is not convex here, and says nothing.
            memory.append((move, change))
        if gain <= _STALLED * max(abs(value), 1):
            break
    return point


def _direction(gradient: Floats, memory: deque[tuple[Floats, Floats]]) -> Floats:
    """The two-loop recursion over the latest moves, and the gradient's change in each."""
    if not memory:
        return np.asarray(-gradient / np.linalg.norm(gradient))
    direction, shares = -gradient, []
    for move, change in reversed(memory):
        shares.append(move @ direction / (move @ change))
        direction = direction - shares[-1] * change
    move, change = memory[-1]
    direction = direction * (move @ change) / (change @ change)
    for (move, change), share in zip(memory, reversed(shares), strict=True):
        direction = direction + (share - change @ direction / (move @ change)) * move
    return direction


def _line_search(
    objective: Objective, point: Floats, value: float, gradient: Floats, direction: Floats
) -> tuple[Floats, float, Floats] | None:
    """A lower point with its value and gradient, found by bisection. None if there is none."""
    slope, length, shortest, longest = gradient @ direction, 1.0, 0.0, np.inf
    found = None
    for _ in range(_TRIALS):
        trial = point + length * direction
        trial_value, trial_gradient = objective(trial)
        if trial_value <= value + _DECREASE * length * slope:
            found = trial, trial_value, trial_gradient
            if trial_gradient @ direction >= _CURVATURE * slope:
                break
            shortest = length
        else:
            longest = length
        length = 2 * length if longest == np.inf else (shortest + longest) / 2
    return found
