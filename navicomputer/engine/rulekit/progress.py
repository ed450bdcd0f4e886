"""A trip's time under rules that don't go by distance, where a new plot would forget what has been flown."""

from collections.abc import Callable

from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.travel import BrokenJourney, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.rulekit import drives
from navicomputer.galaxy.routes import Route


def carried_on(world: World, trip: Trip, route: Route) -> BrokenJourney | None:
    """The journey that this trip would finish. A trip with a new stop in it is another journey."""
    broken = world.ship.broken_journey
    if not broken or (broken.at, broken.trip.destination) != (route.origin.whereabouts, route.destination.id):
        return None
    return broken if all(world.chart.find(stop).id in broken.trip.via for stop in trip.via) else None


def still_to_fly(world: World, broken: BrokenJourney) -> list[Term]:
    """With the drive that the ship has now."""
    return drives.to_plot_for(world).timed([Term(label="Still to fly", value=broken.seconds)], broken.rating)


def trip_time(
    world: World, trip: Trip, route: Route, usual: list[Term], paced: Callable[[list[Term]], list[Term]] = list
) -> Tally:
    """`usual` is the time at class 1, and `paced` adds what the plot's options do once the drive is counted."""
    broken = carried_on(world, trip, route)
    if broken is None:
        return trip.tally("time", "Time", paced(drives.to_plot_for(world).timed(usual)), "time")
    if trip.adjustments.get("time") == broken.trip.adjustments.get("time"):
        # The GM's word on the first plot is already in what is left of it.
        trip = trip.but(adjustments={})
    return trip.tally("time", "Time", paced(still_to_fly(world, broken)), "time")
