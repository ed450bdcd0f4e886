"""Each ordinary action on the real GM screen, from the call to the end of the repaint, its save included."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator

from benchmarks import FRAME_MS, Figure, median_ms
from benchmarks._table import Table
from navicomputer.rulesets import catalogue
from navicomputer.ui.style import application

ACTIONS = 500
UNDOS = 30


def _cost(table: Table, action: Callable[[], object]) -> float:
    def act_and_paint() -> None:
        action()
        application().sendPostedEvents()

    cost = median_ms(act_and_paint, repeats=1)
    table.settle()
    return cost


def costs_under(key: str) -> dict[str, float]:
    table, costs = Table(key), defaultdict[str, list[float]](list)
    for number in range(ACTIONS):
        name, action = table.next_action()
        if name == "A second of flight" and number % 4 and table.bridge.helm.running:
            table.seconds += 3
        costs[name].append(_cost(table, action))
    costs["Undo"] = [_cost(table, table.bridge.helm.undo) for _ in range(UNDOS)]
    costs.pop("Start afresh", None)
    table.window.close()
    return {name: statistics.median(each) for name, each in costs.items()}


def measure() -> Iterator[Figure]:
    costs = {key: costs_under(key) for key in catalogue()}
    for name in sorted({name for each in costs.values() for name in each}):
        cost, key = max((each[name], key) for key, each in costs.items() if name in each)
        yield Figure(f"{name}, the worst ruleset ({key})", cost, "a frame", FRAME_MS, 1)
