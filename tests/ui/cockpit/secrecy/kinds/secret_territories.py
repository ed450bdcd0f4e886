"""A secret territory over the ship and its whole way, and one that the trip avoids."""

from navicomputer.engine.story import territories
from navicomputer.galaxy.territories import Territory


def in_the_world(world):
    ends = (world.ship.place.id, world.ship.plan.destination)
    everywhere = Territory(name="Shadow Collective", secret=True, squares=world.chart.squares, systems=ends)
    # It holds only the destination, so avoiding it leaves the route as it was.
    shunned = Territory(name="Black Sun", secret=True, systems=ends[1:])
    plan = world.ship.plan
    plan = plan.but(avoid=plan.avoid.marking("territories", shunned.name, True))
    return world.with_state(world.state.with_ship(plan=plan).but(territories=(everywhere, shunned)))


def in_flight(table, frame):
    if frame == 3:
        ship = table.campaign.world.ship
        table.pace.do(territories.write_territory(name=f"Cartel of {table.campaign.state.now}", secret=True))
        table.pace.do(territories.paint_territory(name="Black Sun", systems=[ship.course.route.destination.id]))
