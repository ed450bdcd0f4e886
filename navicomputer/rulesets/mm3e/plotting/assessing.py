"""What a trip will take, and its odds, before anything is rolled."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from navicomputer.engine.model.assessment import Assessment, Bar, Odds
from navicomputer.engine.model.terms import signed
from navicomputer.engine.model.timetable import Spread, Timetable, Timing
from navicomputer.engine.model.travel import Trip, shared_out
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import itinerary
from navicomputer.engine.navigation.talents import plotting_time
from navicomputer.galaxy.hops import lengths
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration
from navicomputer.rulesets.mm3e.checks.degrees import success, team_term
from navicomputer.rulesets.mm3e.journeys import starhop
from navicomputer.rulesets.mm3e.journeys.journey import Journey, possibilities, under_way
from navicomputer.rulesets.mm3e.plotting.calculation import (
    LEAST_BLIND_RANK,
    MIDDLING_BLIND_RANK,
    MOST_BLIND_RANK,
    Calculation,
)
from navicomputer.rulesets.mm3e.plotting.odds import clear_run, estimates, is_trial
from navicomputer.rulesets.mm3e.sheet import Mode, Safety, Sheet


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
        step=plot.step,
    )
    if plot.helpers and not plot.options.early:
        bonus = bonus.but(terms=(*bonus.terms, team_term(plot.helpers_bonuses)))
    return Assessment(
        route=route,
        time=time,
        leg_seconds=shared_out(time.total, lengths(route)),
        tallies=(dc, bonus),
        odds=odds,
        timetable=_timetable(plot, journeys, time.total),
        data_dated=plot.data_dated if plot.age else None,
        notes=tuple(_notes(plot, journeys, odds, dc.total)),
        obstacle=obstacle,
        estimate=None if exact or obstacle or world.ship.voyage else partial(estimates, world, trip, odds),
    )


def _timetable(plot: Calculation, journeys: list[Journey], seconds: int) -> Timetable:
    """From the fewest and shortest jumps to the most and longest."""
    head_start = plot.journey.head_start if plot.journey else 0
    wait = _plotting(plot, head_start)
    if not journeys:
        return Timetable.of(Spread.of(wait), seconds)
    counts = [journeys[index].to_go for index in (0, len(journeys) // 2, -1)]
    if plot.mode is Mode.BLIND:
        times = [plot.time_at(rank).total for rank in (LEAST_BLIND_RANK, MIDDLING_BLIND_RANK, MOST_BLIND_RANK)]
        return Timetable(
            *(Timing(wait, (time,) * count, wait * (count - 1)) for count, time in zip(counts, times, strict=True))
        )
    quickest, usual, slowest = (
        _hops(plot, wait, count, degree) for count, degree in zip(counts, (4, 1, 1), strict=True)
    )
    # The data may run out on the way, and hops without it are the longer.
    late = replace(plot, later=slowest.seconds)
    return Timetable(quickest, usual, slowest if late.age else _hops(late, wait, counts[-1], 1))


def _plotting(plot: Calculation, head_start: int) -> int:
    return plotting_time(plot.world, max(0, plot.plot_seconds - head_start)).total


def _hops(plot: Calculation, wait: int, count: int, degree: int) -> Timing:
    """Each is plotted during the one before."""
    each = plot.hop_time(degree).total
    pause = _plotting(plot, each)
    jumps = (each * count,) if pause < plot.rules.full_stop_time else (each,) * count
    return Timing(wait, jumps, pause * (count - 1), carries_on=wait < starhop.run_lasts(plot.world))


def _notes(plot: Calculation, journeys: list[Journey], odds: Odds, dc: int) -> Iterator[str]:
    """The most needed first, since a small screen shows few."""
    yield from itinerary.certain_mishap(odds, "Jumping early") if plot.options.early else itinerary.certain_mishap(odds)
    if under_way(plot.world) and not plot.journey:
        yield "This gives up the course under way."
    if plot.mode is not Mode.STANDARD:
        why = ", since no data is under a day old" if plot.options.mode is Mode.AUTO else ""
        yield f"A {plot.kind} at DC {dc}{why}."
    if journeys:
        yield _span(journeys[0], journeys[-1])
    if plot.mode is Mode.STARHOP and plot.world.sheet(Sheet).safety is Safety.ACTIVE:
        yield "The safety has to be bypassed."
    if plot.journey and plot.journey.made:
        yield "The journey keeps its route. To take another, give up the course."
    if not plot.options.early and not (plot.journey and plot.journey.head_start):
        yield f"Plotting takes {duration(plotting_time(plot.world, plot.plot_seconds).total)}."


def _span(shortest: Journey, longest: Journey) -> str:
    noun = shortest.noun
    if longest.to_go == 1:
        return f"Secret: this is the last {noun}."
    count = shortest.to_go if shortest.to_go == longest.to_go else f"{shortest.to_go} to {longest.to_go}"
    scope = "The chance of a mishap and any fuel cover them all; the rest is for the next one."
    return f"Secret: {count} {noun}s to go. {scope}"
