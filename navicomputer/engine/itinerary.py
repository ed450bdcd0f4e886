"""A route leg by leg, for people."""

from collections.abc import Sequence
from itertools import accumulate

from navicomputer.galaxy.places import Way
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration

HEADINGS = ("To", "Where", "By", "Leg", "So far")


def itinerary(route: Route, leg_seconds: Sequence[int]) -> list[tuple[str, ...]]:
    return [
        (
            leg.end.name,
            leg.end.address,
            leg.lane or ("inside the square" if leg.way is Way.INSIDE else "open space"),
            duration(seconds),
            duration(so_far),
        )
        for leg, seconds, so_far in zip(route.legs, leg_seconds, accumulate(leg_seconds), strict=True)
    ]


def itinerary_text(route: Route, leg_seconds: Sequence[int]) -> str:
    lines = [f"{route.origin.name} to {route.destination.name}, {duration(sum(leg_seconds))}"]
    for number, (to, where, by, leg, so_far) in enumerate(itinerary(route, leg_seconds), start=1):
        lines.append(f"{number}. {to}{f' ({where})' if where else ''}, by {by}: {leg}, {so_far} so far")
    return "\n".join(lines)
