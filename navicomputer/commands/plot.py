"""`navicomputer plot`."""

from argparse import Namespace
from collections import deque

from navicomputer.commands import Report
from navicomputer.commands.trial import planned_world
from navicomputer.engine.assessment import Chance, percent
from navicomputer.engine.plotting import ready_to_plot
from navicomputer.gametime import HOUR


def run(arguments: Namespace) -> Report:
    _, assessment = ready_to_plot(planned_world(arguments))
    odds = deque(assessment.estimate(), maxlen=1)[0] if assessment.estimate else assessment.odds
    route, pool, tallies = assessment.route, assessment.pool, (assessment.time, *assessment.tallies)
    stops = [stop.name for stop in route.stops]
    lines = [f"{stops[0]} to {stops[-1]}, by {route.summary}", "  " + " › ".join(stops)]
    for tally in tallies:
        lines += [f"{tally.title}: {tally.text}", *(f"  {value:>10}  {label}" for label, value in tally.rows)]
    lines += [f"Dice: {pool}"] if pool else []
    estimated = f" (estimated from {odds.flights:,} flights)" if odds.flights else ""
    lines += [f"Chance of success: {percent(odds.success)}{estimated}"]
    lines += [] if odds.mishap is None else [f"Chance of a mishap: {percent(odds.mishap)}{estimated}"]
    data = {
        "stops": stops,
        "hours": assessment.time.total / HOUR,
        "dc": assessment.dc,
        "pool": {die.name: count for die, count in pool.dice if count} if pool else None,
        "chance_of_success": _number(odds.success),
        "chance_of_mishap": _number(odds.mishap),
        "estimated": odds.flights is not None,
        "lanes": route.lanes,
        "terms": {tally.key: [{"label": t.label, "value": t.value} for t in tally.terms] for tally in tallies},
        "notes": assessment.notes,
    }
    return Report("\n".join([*lines, *assessment.notes]), data)


def _number(chance: Chance | None) -> float | None:
    return None if chance is None else float(chance)
