"""Private notes, a message that waits at the destination, and a trip that the GM only looked at."""

from navicomputer.engine.actions import gm


def before_the_plot(table):
    world = table.campaign.world
    trip = world.ship.plan
    other = next(system for system in world.chart.systems if system not in (world.ship.place.id, trip.destination))
    table.pace.do(gm.note(text="The client is a spy"))
    table.pace.do(gm.plan(trip=trip.but(destination=other)))
    table.pace.do(gm.plan(trip=trip))
    table.pace.do(gm.write_message(system=trip.destination, text="It's a trap"))


def in_flight(table, frame):
    if frame in (2, 12):
        table.pace.do(gm.note(text="They are being followed"))
