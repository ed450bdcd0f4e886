"""How long a trip takes."""

from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.rulekit import assessing, cuts, progress
from navicomputer.galaxy.regions import INWARD_TO_OUTWARD, Region
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import HOUR
from navicomputer.rulesets.sw5e.sheet import Options

_REGIONS = (*INWARD_TO_OUTWARD, Region.UNKNOWN)
_HOURS = (
    ( 12,  18,  24, 48, 72, 96, 120, 144, 168),
    ( 24,   6,  24, 36, 60, 84,  96, 120, 144),
    ( 48,  24,  12, 24, 48, 72,  96, 120,  96),
    ( 72,  36,  24, 18, 24, 48,  72,  96,  72),
    ( 96,  60,  48, 24, 24, 24,  48,  72,  96),
    (120,  84,  72, 48, 24, 36,  24,  48,  72),
    (144,  96,  96, 72, 48, 24,  48,  24,  60),
    (168, 120, 120, 96, 72, 48,  24,  12, 120),
    (192, 144,  96, 72, 60, 72,  96, 120,  48),
)  # fmt: skip
"""At class 1, from the row's region to the column's."""


def trip_time(world: World, trip: Trip, route: Route) -> Tally:
    start, end = (assessing.region_of(world.chart, place) for place in (route.origin, route.destination))
    seconds, options = HOUR * _HOURS[_REGIONS.index(start)][_REGIONS.index(end)], trip.read(Options)
    base = Term(label=f"Within the {start}" if start is end else f"{start} to {end}", value=seconds)
    return progress.trip_time(world, trip, route, [base], lambda terms: cuts.paced(terms, options.cut, options.careful))
