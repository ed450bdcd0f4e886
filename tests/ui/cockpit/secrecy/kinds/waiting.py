"""Things that wait, public ones among them; the choices of an event that never comes; and a secret begin and end."""

from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.story import events, waiting
from navicomputer.gametime import DAY


def before_the_plot(table):
    world = table.campaign.world
    here, there = world.ship.place.id, world.ship.plan.destination
    choices = [{"name": "Pay", "note": "It is a bluff.", "effects": [{"kind": "begin", "name": "Warrant"}]}]
    for call in (
        waiting.prepare_deadline(name="Warrant", at=there, after=60, secret=False),
        waiting.prepare_deadline(name="Purge", after=9000 * DAY),
        waiting.prepare_job(name="Pilgrims", to=there),
        waiting.prepare_ship(name="Bailiff", origin=here, secret=False),
        waiting.prepare_blockade(system=there, secret=False),
        events.save_event(
            event=PlannedEvent(name="Toll", title="A trap", when={"leaving": ""}, waiting=True, choices=choices)
        ),
        waiting.begin(name="Purge"),
        waiting.end(name="Purge"),
        waiting.end(name="Pilgrims"),
    ):
        table.pace.do(call)
