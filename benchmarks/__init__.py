"""Each module's `measure` yields `Figure`s: a cost beside its baseline from the same run."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

FRAME_MS = 1000 / 60


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    against: str
    baseline: float
    most: float
    """The highest ratio of the value to the baseline that meets the target."""
    unit: str = "ms"

    @property
    def ratio(self) -> float:
        return self.value / self.baseline


def median_ms(work: Callable[[], object], repeats: int = 30) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000
