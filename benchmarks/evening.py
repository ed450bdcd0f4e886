"""Memory over a simulated six-hour evening with the cockpit open: its last hour against its second."""

import gc
from collections.abc import Iterator

import psutil

from benchmarks import Figure
from benchmarks._table import Table
from navicomputer.gametime import HOUR
from navicomputer.rulesets import DEFAULT

SECONDS_AN_ACTION = 4


def measure() -> Iterator[Figure]:
    table, memory = Table(DEFAULT), []
    table.window.cockpit.toggle()
    for hour in range(1, 7):
        while table.seconds < hour * HOUR:
            table.next_action()[1]()
            table.seconds += SECONDS_AN_ACTION
            table.settle()
        gc.collect()
        memory.append(psutil.Process().memory_info().rss / 1e6)
    table.window.close()
    yield Figure("Memory after a six-hour evening", memory[-1], "after two hours", memory[1], 1.05, "MB")
