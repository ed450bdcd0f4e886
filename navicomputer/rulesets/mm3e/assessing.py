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
from navicomputer.rulesets.mm3e.journey import Journey, lengths, possibilities
from navicomputer.rulesets.mm3e.odds import clear_run, is_exact, success
from navicomputer.rulesets.mm3e.sheet import Mode, Safety, Sheet
from navicomputer.rulesets.mm3e.simulation import estimates


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    plot = Calculation(world, trip)
    time, dc, bonus, obstacle = plot.time(), plot.dc(), plot.bonus(), plot.obstacle
    journeys = [] if plot.mode is Mode.STANDARD else possibilities(world, trip, plot.mode, route)
    chances = plot.chances(bonus.total - dc.total)
    exact = bool(obstacle or world.ship.voyage or not journeys) or is_exact(plot, journeys[-1].to_go)
    odds = Odds(
        success(chances),
        1 - (clear_run(plot, journeys) if journeys else success(chances)),
        "Degrees of failure and success",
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
        estimate=None if exact else partial(estimates, world, trip, odds),
    )


def _notes(plot: Calculation, journeys: list[Journey]) -> Iterator[str]:
    if plot.options.early:
        yield "Jumping early: no check, and a mishap for certain."
    elif not (plot.journey and plot.journey.head_start):
        yield f"Plotting takes {duration(plot.plot_seconds)}."
    if not journeys:
        return
    noun = journeys[0].noun
    if plot.mode is Mode.BLIND and plot.options.mode is Mode.AUTO:
        yield "With no data under 24 hours old, the journey is blind."
    if plot.mode is Mode.STARHOP and plot.world.sheet(Sheet).safety is Safety.ACTIVE:
        yield "The safety has to be bypassed."
    if plot.journey:
        yield f"Secret: this is {noun} {plot.journey.made + 1} of {plot.journey.made + plot.journey.to_go}."
    else:
        yield f"Secret: it will take {journeys[0].to_go} to {journeys[-1].to_go} {noun}s."
    yield f"Success is for this {noun}; a mishap, for all that remain."
