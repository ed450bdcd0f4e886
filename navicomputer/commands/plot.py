"""`navicomputer plot`."""

from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from functools import partial

from navicomputer.commands import Report
from navicomputer.commands.trip import planned_world
from navicomputer.engine.model.assessment import Assessment, Chance, Odds, percent
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import costs_apply, fuel_left, quote, shortages
from navicomputer.engine.navigation.flight import ready_to_plot
from navicomputer.engine.navigation.itinerary import whose_space
from navicomputer.engine.story import race
from navicomputer.engine.story.arrival import flown_past, passing_in_words, spare_text, to_spare
from navicomputer.engine.story.deadlines import due_at
from navicomputer.engine.story.refuelling import refuelling_for
from navicomputer.engine.story.rival_words import doing, next_arrival
from navicomputer.gametime import HOUR, duration
from navicomputer.slices import finished

BAR_WIDTH = 30


def other_ships(world: World, planned: Assessment) -> Report:
    """`hours` is None for one that is going nowhere."""
    trip, lines, ships = race.crews_trip(world, planned), [], []
    for rival in world.state.rivals:
        flying = race.as_it_will_fly(world, rival, planned.route.destination, world.now + planned.timetable.usual.wait)
        arrival, words = next_arrival(world, flying), ""
        ships.append({"name": rival.name, "hours": arrival and (arrival.time - world.now) / HOUR})
        if trip:
            *_, cut = None, *race.cutting_off(world, flying, trip)
            words = race.in_words(world, race.standing(world, rival, trip), trip, cut, race.leeway(world, planned))
        lines.append(words or f"{rival.name}: {doing(world, flying)}")
    return Report("\n".join(lines), {"ships": ships})


def deadlines_on_the_trip(world: World, planned: Assessment) -> Report:
    """`spare_hours` is None where the rules give the whole trip no time, though it has a range."""
    passed = flown_past(world, world.trip)
    lines = [f"{passing_in_words(due)}. To stop, plot to {due.at} first." for due in passed]
    found = []
    for due in due_at(world, planned.route.destination.id):
        spare = to_spare(world, due.time, planned.timetable)
        least, usual, most = (seconds / HOUR for seconds in spare)
        spread = {} if spare.is_exact else {"spare_hours_range": [least, most]}
        found.append({"name": due.name, "spare_hours": usual if planned.timed else None, **spread})
        lines.append(f"{due.name}: {spare_text(spare)}")
    return Report(
        "\n".join(lines), {"deadlines": found, "passed": [{"name": due.name, "at": due.at} for due in passed]}
    )


def run(arguments: Namespace) -> Report:
    world = planned_world(arguments)
    _, assessment = ready_to_plot(world)
    odds, route, pool = _settled(assessment), assessment.route, assessment.pool
    tallies = (assessment.time, *assessment.tallies)
    stops = [stop.name for stop in route.stops]
    lines = [f"{stops[0]} to {stops[-1]}, by {route.summary}", "  " + " › ".join(stops)]
    lines += filter(None, [whose_space(world.state.territories, route)])
    for tally in tallies:
        if tally.terms:
            lines += [f"{tally.title}: {tally.text}", *(f"  {value:>10}  {label}" for label, value in tally.rows)]
    lines += [f"Dice: {pool}"] if pool else []
    arrival = assessment.timetable.seconds
    lines.append(f"Arrives in {arrival.text(partial(duration, units=3))}, with the plotting")
    ships = other_ships(world, assessment)
    due = deadlines_on_the_trip(world, assessment)
    lines += [*ships.text.splitlines(), *due.text.splitlines()]
    data = {
        "stops": stops,
        "hours": assessment.time.total / HOUR,
        "arrival_hours": arrival.usual / HOUR,
        "arrival_hours_range": [arrival.least / HOUR, arrival.most / HOUR],
        "dc": assessment.dc,
        "pool": {die.name: count for die, count in pool.dice if count} if pool else None,
        "automatic": {s.name: pool.added.count(s.letter) for s in pool.symbols if s.letter in pool.added}
        if pool
        else None,
        "chance_of_success": _number(odds.success),
        "chance_of_mishap": _number(odds.mishap),
        "safest_so_far": assessment.unproven,
        "estimated": odds.flights is not None,
        **ships.data,
        **due.data,
        "lanes": route.lanes,
        "terms": {tally.key: [{"label": t.label, "value": t.value} for t in tally.terms] for tally in tallies},
        "notes": assessment.notes,
    }
    if costs_apply(world):
        needed = quote(world, assessment.timetable)
        for name, figure in (("fuel", needed.fuel), ("cost", needed.credits)):
            data |= {name: figure.usual, f"{name}_range": [figure.least, figure.most]}
        lines += _cost_lines(world, assessment)
    return Report("\n".join([*lines, *_odds_lines(odds), *assessment.notes]), data)


def _cost_lines(world: World, assessment: Assessment) -> Iterator[str]:
    needed = quote(world, assessment.timetable)
    yield f"Cost: {needed.credits.text()} cr, for {needed.fuel.text()} fuel and {needed.food.text()} food"
    yield from shortages(world, assessment.timetable)
    if needed.fuel.usual > fuel_left(world) and (found := finished(refuelling_for(world, world.trip))):
        yield f"Refuel at {', then '.join(stop.name for stop in found.stops)}."


def _settled(assessment: Assessment) -> Odds:
    """An estimate gets better as it runs, so it is run to its end."""
    latest = deque([assessment.odds], maxlen=1)
    latest.extend(assessment.estimate() if assessment.estimate else ())
    return latest[0]


def _odds_lines(odds: Odds) -> Iterator[str]:
    estimated = "" if odds.flights is None else f" (an estimate, from {odds.flights:,} simulated flights)"
    of_success, of_mishap = odds.scopes
    for what, chance in ((f"success{of_success}", odds.success), (f"a mishap{of_mishap}", odds.mishap)):
        if chance is not None:
            yield f"Chance of {what}: {percent(chance)}{estimated}"
    if 1 < len(odds.bars) <= BAR_WIDTH:
        yield f"{odds.title}:"
        width = max(10, *(len(bar.label) for bar in odds.bars))
        for bar in odds.bars:
            yield f"  {bar.label:>{width}}  {percent(bar.chance):>6}  {'█' * round(bar.chance * BAR_WIDTH)}".rstrip()


def _number(chance: Chance | None) -> float | None:
    return None if chance is None else float(chance)
