"""What a trip will take, and its odds, before anything is rolled."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import prod

from navicomputer.engine.assessment import Assessment, Bar, Odds
from navicomputer.engine.terms import signed
from navicomputer.engine.travel import Trip, shared_out
from navicomputer.engine.world import World
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration
from navicomputer.rulesets.mm3e import data, starhop
from navicomputer.rulesets.mm3e.calculation import Calculation
from navicomputer.rulesets.mm3e.journey import Journey, lengths, possibilities
from navicomputer.rulesets.mm3e.sheet import Mode, Safety, Sheet
from navicomputer.rulesets.mm3e.simulation import estimates


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    plot = Calculation(world, trip)
    time, dc, bonus, obstacle = plot.time(), plot.dc(), plot.bonus(), plot.obstacle
    journeys = [] if plot.mode is Mode.STANDARD else possibilities(world, trip, plot.mode, route)
    chances = plot.chances(bonus.total - dc.total)
    success = _success(chances)
    clear = sum(_clear_run(plot, journey, success) for journey in journeys) / Fraction(len(journeys) or 1)
    exact = bool(obstacle or world.ship.voyage) or plot.mode is not Mode.STARHOP or _steady(plot, journeys[-1].to_go)
    odds = Odds(
        success,
        1 - (clear if journeys else success),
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


def _success(chances: dict[int, Fraction]) -> Fraction:
    return sum((chance for degree, chance in chances.items() if degree > 0), Fraction())


def _clear_run(plot: Calculation, journey: Journey, first: Fraction) -> Fraction:
    """That every check of the journey succeeds, if the ship and its data stay as they are."""
    if plot.mode is Mode.BLIND:
        return first**journey.to_go
    leads = (plot.bonus(ahead).total - plot.dc(journey, ahead).total for ahead in range(1, journey.to_go))
    return prod((_success(plot.chances(lead)) for lead in leads), start=first)


def _steady(plot: Calculation, hops: int) -> bool:
    """Whether nothing that depends on how long the hops take, or on their wear, can change a later check."""
    world, rules, plotting = plot.world, plot.rules, plot.plot_seconds
    last_plot = world.now + plotting + (hops - 1) * max(plotting, plot.time().total)
    rests = plotting >= rules.full_stop_time or (starhop.earlier_hops(world) and plotting >= starhop.rest_needed(world))
    wears = rules.wear_impairs and world.sheet(Sheet).hops_flown % rules.worn_hops + hops > rules.worn_hops
    return hops == 1 or not (rests or wears or data.age_term(plot.data_dated, last_plot) != plot.age)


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
