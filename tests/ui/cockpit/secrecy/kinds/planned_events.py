"""Events that never come, and one that is planned in flight."""

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.story import events
from navicomputer.gametime import DAY
from tests.ui.cockpit.secrecy.kinds.hidden_places import far_system


def plan(table, when, **fields):
    table.pace.do(
        events.save_event(event=PlannedEvent(name="Ambush", note="They want the crate.", when=when, **fields))
    )


def before_the_plot(table):
    world = table.campaign.world
    far = min(world.chart.systems.values(), key=lambda system: -system.distance_to(world.ship.place))
    plan(table, {"leaving": far.id}, line="Lights ahead.", effects=[{"kind": "drop out"}])
    plan(table, {"date": world.now + 900_000 * DAY}, line="A call.")
    if far != far_system(world):
        table.pace.do(edit_chart.secret_blockade(sort="systems", name=far.id))


def in_flight(table, frame):
    if frame == 3:
        plan(table, {"into_jump": 900_000 * DAY}, line="A card game.")
