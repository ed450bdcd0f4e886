"""Systems and lanes that the players don't know of, and a blockade far away."""

from navicomputer.engine.actions import edit_chart
from navicomputer.galaxy.places import Lane, Way


def in_the_world(world):
    """A world beside the ship, and a lane that would be the best way to go."""
    here = world.system
    edits = world.state.edits.with_system(here.but(id="Den", name="Den", x=here.x + 0.01, aliases=()))
    edits = edits.hiding("systems", "Den", True)
    if world.chart.kind == "grid":
        lane = Lane(name="Smugglers' run", kind=Way.MAJOR, stops=(here.id, world.ship.plan.destination))
        edits = edits.with_lanes([lane]).hiding("lanes", lane.name, True)
    return world.with_state(world.state.but(edits=edits))


def far_system(world):
    ends = (world.ship.place.id, world.ship.plan.destination)
    return max(world.chart.systems.values(), key=lambda system: (system.id not in ends, system.x))


def before_the_plot(table):
    table.pace.do(edit_chart.blockade(sort="systems", name=far_system(table.campaign.world).id))


def in_flight(table, frame):
    if frame in (2, 12):
        table.pace.do(edit_chart.add_system(name=f"Lair {frame}", x=3.5, y=7.5 + frame / 10, hidden=True))
