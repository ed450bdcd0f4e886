"""Each ordinary action on the real GM screen, from the key to the last panel repainted, its save included.

The time is the main thread's, so a wait for the disk is left out. The cockpit's own frames are timed by `cockpit`.
"""

import gc
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from statistics import median

from benchmarks import FRAME_MS, Figure
from benchmarks._table import Table
from benchmarks.wide.results import LONGEST_BLOCK_MS
from navicomputer.rulesets import catalogue
from navicomputer.ui.gm.shell import garbage
from navicomputer.ui.style import application

ACTIONS = 60
REPEATS = 9


def _cost(table: Table, action: Callable[[], object]) -> float:
    application().sendPostedEvents()
    began = time.thread_time()
    action()
    application().sendPostedEvents()
    table.bridge.answered.emit()
    application().sendPostedEvents()
    cost = (time.thread_time() - began) * 1000
    table.settle()
    return cost


def costs_at(table: Table, actions: int = ACTIONS) -> dict[str, float]:
    """The median for each kind of action."""
    costs = defaultdict[str, list[float]](list)
    for number in range(actions):
        name, action = table.next_action()
        if name == "A second of flight" and number % 4 and table.bridge.pace.running:
            table.seconds += 3
        costs[name].append(_cost(table, action))
    costs["Undo"] = [_cost(table, table.bridge.pace.undo) for _ in range(REPEATS) if table.bridge.campaign.undoes]
    table.bridge.pace.hold()
    while table.bridge.campaign.question:
        table.next_action()[1]()
    table.start_afresh()
    costs["Choose a destination"] += [_cost(table, table.choosing()) for _ in range(REPEATS)]
    costs.pop("Start afresh", None)
    table.window.close()
    return {name: median(each) for name, each in costs.items()}


@contextmanager
def collector_pauses() -> Iterator[list[float]]:
    """In milliseconds, with the collector set as the program sets it."""
    pauses: list[float] = []

    def note(phase: str, _: object) -> None:
        now = time.thread_time() * 1000
        pauses.append(now if phase == "start" else now - pauses.pop())

    garbage.keep_pauses_short()
    gc.callbacks.append(note)
    yield pauses
    gc.callbacks.remove(note)


def longest(pauses: list[float]) -> Figure:
    return Figure("The longest garbage collection", max(pauses), "a stall", LONGEST_BLOCK_MS, 1)


def _with_cockpit(key: str) -> Table:
    table = Table(key)
    table.window.cockpit.toggle()
    table.settle()
    return table


def _worst(costs: Mapping[str, Mapping[str, float]], setting: str) -> Iterator[Figure]:
    for name in sorted({name for each in costs.values() for name in each}):
        by_rules = {key: each[name] for key, each in costs.items() if name in each}
        worst, usual = max(by_rules, key=by_rules.__getitem__), median(by_rules.values())
        what = f"{name}{setting} (worst in {worst}; {usual:.0f} ms in the middle ruleset)"
        yield Figure(what, by_rules[worst], "a frame", FRAME_MS, 1)


def measure() -> Iterator[Figure]:
    with collector_pauses() as pauses:
        yield from _worst({key: costs_at(Table(key)) for key in catalogue()}, "")
        yield from _worst({key: costs_at(_with_cockpit(key)) for key in catalogue()}, ", cockpit open")
    yield longest(pauses)
