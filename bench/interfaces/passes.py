"""How every driver times a case."""

import time
from collections.abc import Callable

LEAST_PASSES = 3


def time_passes(seconds: float, timed_pass: Callable[[], float]) -> float:
    """The least that `timed_pass` returns, when it is repeated for so long."""
    until = time.perf_counter() + seconds
    times: list[float] = []
    while len(times) < LEAST_PASSES or time.perf_counter() < until:
        times.append(timed_pass())
    return min(times)
