"""What an assessment holds under any rules that fly a route in one jump."""

from collections.abc import Iterable

from navicomputer.engine.model.assessment import Assessment, Odds
from navicomputer.engine.model.dice import Pool
from navicomputer.engine.model.terms import Tally
from navicomputer.engine.model.timetable import Spread, Timetable, Timing
from navicomputer.engine.model.travel import shared_out
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import itinerary
from navicomputer.engine.navigation.talents import plotting_time
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route


def region_of(chart: Chart, place: Place) -> Region:
    """A chart that names no regions at all is taken to lie in the Mid Rim."""
    return (place.region or (chart.region_of(place.square) if place.square else None) or Region.MID_RIM).in_rules


def assessment(
    world: World,
    route: Route,
    time: Tally,
    tallies: tuple[Tally, ...],
    odds: Odds,
    *,
    plotting: int | Spread,
    obstacle: str | None,
    notes: Iterable[str] = (),
    a_new_plot: str = "starts again from here",
    leg_seconds: tuple[int, ...] = (),
    data_dated: int | None = None,
    pool: Pool | None = None,
    time_range: tuple[int, int] | None = None,
) -> Assessment:
    """Unless they are given, the legs share the time by their squares, and the data is that on the dial.

    The usual cautions come before the notes. `a_new_plot` ends the one that says why resuming takes another time.
    `plotting` is the time of the plot before any talent shortens it.
    """
    waits = plotting if isinstance(plotting, Spread) else Spread.of(plotting)
    least, most = time_range or (time.total, time.total)
    timings = (
        Timing(plotting_time(world, wait).total, (seconds,))
        for wait, seconds in zip(waits, (least, time.total, most), strict=True)
    )
    resuming = itinerary.unlike_resuming(world, route, time.total, a_new_plot)
    return Assessment(
        route=route,
        time=time,
        leg_seconds=leg_seconds or shared_out(time.total, [len(leg.squares) for leg in route.legs]),
        tallies=tallies,
        odds=odds,
        timetable=Timetable(*timings),
        time_range=time_range,
        data_dated=world.ruleset.dial(world, route).dated if data_dated is None else data_dated,
        pool=pool,
        notes=(*itinerary.certain_mishap(odds), *resuming, *notes),
        obstacle=obstacle,
    )
