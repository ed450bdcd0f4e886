"""A route leg by leg, for people."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from navicomputer.engine.model.assessment import Odds
from navicomputer.engine.model.world import World
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.routes import Leg, Route
from navicomputer.galaxy.territories import Territory, crossed, public
from navicomputer.gametime import duration

HEADINGS = ("To", "Where", "By", "Leg", "So far")


def certain_mishap(odds: Odds, cause: str = "As things stand") -> Iterator[str]:
    if odds.mishap == 1:
        yield f"{cause}: a mishap for certain."


def unlike_resuming(world: World, route: Route, seconds: int, why: str) -> Iterator[str]:
    """Where a new plot and what is left of the old course would disagree with no reason given."""
    course = world.ship.course
    if course and course.resumed and course.route.destination == route.destination and course.seconds != seconds:
        yield f"Resuming takes {duration(course.seconds)}, the rest of the old course. A new plot {why}."


def whose_space(territories: Sequence[Territory], route: Route) -> str:
    """Blank if it is no one's."""
    names = _names(crossed(territories, route))
    return names and f"Crosses the space of: {names}"


def _names(territories: Iterable[Territory]) -> str:
    return ", ".join(territory.name + (" (secret)" if territory.secret else "") for territory in territories)


def itinerary(
    route: Route, leg_seconds: Sequence[int] | None, territories: Sequence[Territory] = ()
) -> list[tuple[str, ...]]:
    """With no times, as on a journey of many jumps, it lacks the last two columns."""
    times: list[tuple[str, ...]] = [()] * len(route.legs)
    if leg_seconds:
        times = [tuple(map(duration, pair)) for pair in zip(leg_seconds, accumulate(leg_seconds), strict=True)]
    return [
        (
            leg.end.name,
            leg.end.address,
            _way(leg, territories),
            *time,
        )
        for leg, time in zip(route.legs, times, strict=True)
    ]


def _way(leg: Leg, territories: Sequence[Territory]) -> str:
    way = leg.lane or ("inside the square" if leg.way is Way.INSIDE else "open space")
    through = _names(territory for territory in territories if territory.is_crossed_by(leg))
    return f"{way}, through {through}" if through else way


def itinerary_text(route: Route, leg_seconds: Sequence[int] | None, territories: Sequence[Territory] = ()) -> str:
    """It is for passing on, so it names no secret territory."""
    territories = public(territories)
    whole = f", {duration(sum(leg_seconds))}" if leg_seconds else ""
    lines = [f"{route.origin.name} to {route.destination.name}{whole}"]
    for number, (to, where, by, *times) in enumerate(itinerary(route, leg_seconds, territories), start=1):
        time = f": {times[0]}, {times[1]} so far" if times else ""
        lines.append(f"{number}. {to}{f' ({where})' if where else ''}, by {by}{time}")
    return "\n".join(lines)
