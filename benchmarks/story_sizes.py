"""How a story's work grows with its size, and the longest that it blocks the window. Times are the main thread's."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from benchmarks import Figure
from benchmarks._table import Table
from benchmarks.wide.results import LONGEST_BLOCK_MS, Cost, Options
from benchmarks.wide.stopwatch import Stopwatch
from navicomputer.engine.actions import gm
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.rivals import Order
from navicomputer.engine.model.state import PLOT
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.session.campaign import Campaign
from navicomputer.engine.story import events, rivals
from navicomputer.gametime import DAY
from navicomputer.resources import settings_folder
from navicomputer.ui.gm.shell import garbage
from navicomputer.ui.gm.story.sharing import AdventurePreview


def cost_of(*actions: Callable[[], object]) -> Cost:
    watch = Stopwatch(Options())
    for action in actions:
        watch.do("", action)
    return watch.cost


def importing(table: Table, text: str) -> Cost:
    """Its preview, and confirming that."""
    (path := Path(mkdtemp(dir=settings_folder()), "adventure.toml")).write_text(text, "utf-8")
    opened: list[AdventurePreview] = []
    step = table.bridge.campaign.step
    cost = cost_of(
        lambda: opened.append(AdventurePreview(table.bridge, table.window, path)), lambda: opened[0].ok.click()
    )
    assert table.bridge.campaign.step > step, opened[0].problem.text()
    return cost


def systems(count: int) -> str:
    chance = random.Random(count)
    squares = (f"{chance.choice('IJKLMNOPQ')}-{chance.randint(6, 16)}" for _ in range(count))
    return "".join(f'[[systems]]\nname = "Outpost {number}"\nsquare = "{at}"\n' for number, at in enumerate(squares))


def dated_events(count: int) -> str:
    return "".join(
        f'[[events]]\nname = "Event {each}"\nwhen = {{ date = "in {each + 1}h" }}\n' for each in range(count)
    )


def waiting_through(table: Table, count: int) -> float:
    """With nobody at the table, as on the command line. At the table each is a question of its own."""
    campaign = table.bridge.campaign
    campaign.script, began = Script(unattended=True), time.thread_time()
    campaign.do(gm.wait(time=(count + 1) * 3600))
    assert all(event.done for event in campaign.state.planned.events)
    return (time.thread_time() - began) * 1000


def among(count: int, order: Order) -> Table:
    table, chance = Table("d20"), random.Random(1)
    campaign = table.bridge.campaign
    campaign.script = Script({"astrogation": [20], "daily": [1] * 99})
    for number in range(count):
        origin, to = chance.sample(sorted(campaign.world.chart.systems), 2)
        campaign.do(rivals.add_rival(name=f"Ship {number}", drive_class=3, origin=origin, to=to, order=order))
    table.bridge.do(PLOT)
    table.bridge.do(Campaign.answer)
    return table


def accepting(table: Table, *effects: dict[str, object]) -> Cost:
    """An event that is an hour into the jump, and flying until it has struck."""
    bridge = table.bridge
    for event in ({"when": {"meeting": ""}}, {"when": {"into_jump": 3600}, "effects": effects}):
        bridge.do(events.save_event(event=PlannedEvent.model_validate({"name": "Trouble", "line": "Oh."} | event)))
    bridge.pace.jump_now()
    bridge.pace.go_on()
    table.settle()
    cost = cost_of(partial(bridge.do, Campaign.accept), table.fly_a_second, table.fly_a_second)
    assert bridge.world.state.planned.events[-1].done
    return cost


def stall(what: str, cost: Cost) -> Figure:
    return Figure(f"{what}: the longest block", cost.block, "a stall", LONGEST_BLOCK_MS, 1)


def measure() -> Iterator[Figure]:
    importing(Table("d20"), systems(1) + dated_events(1))
    garbage.keep_pauses_short()
    small, large = (importing(Table("d20"), systems(count)) for count in (50, 500))
    yield Figure("Importing an adventure's 500 systems", large.work, "50", small.work, 10)
    yield stall("The same", large)
    tables = {count: Table("d20") for count in (200, 2000)}
    small, large = (importing(table, dated_events(count)) for count, table in tables.items())
    yield Figure("Importing 2,000 dated events", large.work, "200", small.work, 10)
    yield stall("The same", large)
    few, many = (waiting_through(table, count) for count, table in tables.items())
    yield Figure("Waiting through 2,000 dated events", many, "200", few, 10)
    yield stall(
        "A delay of 90 days among 100 patrols", accepting(among(100, Order.PATROL), {"kind": "delay", "time": 90 * DAY})
    )
    yield stall("Dropping out, with ten pursuers", accepting(among(10, Order.FOLLOW), {"kind": "drop out"}))
