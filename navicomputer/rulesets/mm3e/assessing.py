"""What a trip will take, and its odds, before anything is rolled."""

from collections.abc import Iterator
from functools import partial

from navicomputer.engine.assessment import Assessment, Bar, Odds
from navicomputer.engine.terms import signed
from navicomputer.engine.travel import Trip, shared_out
from navicomputer.engine.world import World
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration
from navicomputer.rulesets.mm3e.calculation import Calculation
from navicomputer.rulesets.mm3e.degrees import success
from navicomputer.rulesets.mm3e.journey import Journey, lengths, possibilities, under_way
from navicomputer.rulesets.mm3e.odds import clear_run
from navicomputer.rulesets.mm3e.sheet import Mode, Safety, Sheet
from navicomputer.rulesets.mm3e.simulation import estimates, is_trial


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    plot = Calculation(world, trip)
    time, dc, bonus, obstacle = plot.time(), plot.dc(), plot.bonus(), plot.obstacle
    journeys = [] if plot.mode is Mode.STANDARD or is_trial(world) else possibilities(world, trip, plot.mode, route)
    chances = plot.chances(bonus.total - dc.total)
    clear, exact = clear_run(plot, journeys) if journeys else (success(chances), True)
    odds = Odds(
        success(chances),
        1 - clear,
        "This check, by degree",
        tuple(Bar(signed(degree), float(chance), degree > 0) for degree, chance in chances.items()),
        flights=None if exact else 0,
    )
    return Assessment(
        route=route,
        time=time,
        leg_seconds=shared_out(time.total, lengths(route)),
        tallies=(dc, bonus),
        odds=odds,
        data_dated=plot.data_dated if plot.age else None,
        notes=tuple(_notes(plot, journeys)),
        obstacle=obstacle,
        estimate=None if exact or obstacle or world.ship.voyage else partial(estimates, world, trip, odds),
    )


def _notes(plot: Calculation, journeys: list[Journey]) -> Iterator[str]:
    """The most needed first, since a small screen shows few."""
    if under_way(plot.world) and not plot.journey:
        yield "This gives up the course under way."
    if plot.mode is Mode.BLIND and plot.options.mode is Mode.AUTO:
        yield "No data is under a day old: a blind journey."
    if journeys:
        first, last = journeys[0], journeys[-1]
        count = f"{first.to_go} left" if first.made else f"{first.to_go} to {last.to_go}"
        yield f"Time and success are for one {first.noun}; a mishap, for all {count} (secret)."
    if plot.mode is Mode.STARHOP and plot.world.sheet(Sheet).safety is Safety.ACTIVE:
        yield "The safety has to be bypassed."
    if plot.options.early:
        yield "Jumping early: no check, and a mishap for certain."
    elif not (plot.journey and plot.journey.head_start):
        yield f"Plotting takes {duration(plot.plot_seconds)}."
