"""Ordinary actions with 500 planned events and 30 other ships in flight, and the size of the file that they leave."""

import random
from collections.abc import Iterator

from benchmarks import FRAME_MS, Figure
from benchmarks._table import Table
from benchmarks.actions import collector_pauses, costs_at, longest
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.rivals import Order
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.session.history import UNDO_STEPS
from navicomputer.engine.story import events, rivals

EVENTS, SHIPS, PURSUERS = 500, 30, 5
RULES = ("d20",)


def prepared(key: str) -> Table:
    """The ships are slow, and most patrol, so that they are in flight throughout."""
    table, chance = Table(key), random.Random(1)
    campaign = table.bridge.campaign
    systems = sorted(campaign.world.chart.systems)
    for number in range(SHIPS):
        origin, to = chance.sample(systems, 2)
        order = Order.FOLLOW if number < PURSUERS else Order.PATROL
        campaign.do(rivals.add_rival(name=f"Ship {number}", drive_class=3, origin=origin, to=to, order=order))
    whens = [{chance.choice(("passing", "arriving")): chance.choice(systems)} for _ in range(EVENTS - 1)]
    words = {"line": "The stars slam back. " * 4, "note": "They want the crate. " * 6}
    planned = [
        PlannedEvent.model_validate({"name": f"Event {number}", "when": when, **words})
        for number, when in enumerate([{"meeting": ""}, *whens])
    ]
    play = Play(campaign.world)
    events.add_events(play, planned)
    campaign.amend(Turn(play.world, campaign.script))
    table.bridge.changed.emit()
    table.settle()
    return table


def measure() -> Iterator[Figure]:
    for key in RULES:
        table = prepared(key)
        campaign = table.bridge.campaign
        assert campaign.archive.path
        for number in range(UNDO_STEPS):
            event = campaign.state.planned.events[number]
            campaign.do(events.save_event(event=event.but(note=f"Rewritten. {event.note}")))
        whole = len(campaign.state.model_dump_json()) * UNDO_STEPS / 1e6
        size = campaign.archive.path.stat().st_size / 1e6
        yield Figure(f"The file under {key}", size, "a whole state for each undo step", whole, 0.15, "MB")
        with collector_pauses() as pauses:
            costs = costs_at(table, actions=120)
        for name, cost in sorted(costs.items()):
            yield Figure(f"{name} ({key})", cost, "a frame", FRAME_MS, 1)
        yield longest(pauses)
