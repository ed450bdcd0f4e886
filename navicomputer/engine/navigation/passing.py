"""Where a course passes a system or enters an area, and when a ship that is flying it gets there."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from navicomputer.engine.model.travel import Course, Trip, Voyage
from navicomputer.engine.model.world import World
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.own_regions import own_regions
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.routes import Leg
from navicomputer.galaxy.squares import Square, square_at, squares_between
from navicomputer.galaxy.territories import Territory

NEAR_A_STAR = 1.0
"""In light years. A star field has no squares, so this is how close counts as passing."""
_ROUNDING = 1e-9

Holds = Callable[[Place], bool]


def named_areas(world: World) -> Iterator[Territory]:
    yield from world.state.territories
    for region in own_regions(world.chart, world.state.edits.regions).values():
        if region.squares:
            # Unvalidated, since a file may give a region a longer name than a territory's.
            yield Territory.model_construct(name=region.name, squares=region.squares)


def avoided(world: World, trip: Trip) -> list[Territory]:
    names = trip.avoid.territories
    return [territory for territory in named_areas(world) if territory.name in names] if names else []


def heeding_borders(world: World, trip: Trip) -> Trip:
    """With the squares and systems of what it avoids. A stop inside is reached from the nearest border."""
    territories = avoided(world, trip)
    if not territories:
        return trip
    stops = [world.ship.place, *map(world.chart.find, (*trip.via, trip.destination))]
    held = frozenset(square for territory in territories for square in territory.squares)
    ways_in = (_way_in(world, held, stop.square) for stop in stops if stop.square in held)
    called_at = {stop.id for stop in stops}
    picked = (system for territory in territories for system in territory.systems if system not in called_at)
    systems = dict.fromkeys((*trip.avoid.systems, *picked))
    return trip.but(avoid=trip.avoid.but(systems=tuple(systems), squares=held.difference(*ways_in)))


def _way_in(world: World, held: frozenset[Square], stop: Square) -> set[Square]:
    """The squares that are nearer to the stop than any outside is."""
    apart = {square: squares_between(stop, square, world.house.diagonal) for square in world.chart.squares | held}
    depth = min((far for square, far in apart.items() if square not in held), default=len(apart))
    return {square for square in held if apart[square] < depth}


class Step(NamedTuple):
    share: float
    """Of the course's time."""
    place: Place


class SquaresFlown:
    """The squares and the stops of a course, in the order flown. Its origin is the first."""

    def __init__(self, course: Course, chart: Chart) -> None:
        self.course, self._chart = course, chart
        self.steps = [Step(0.0, course.route.origin), *self._just_ahead(), *self._steps()]
        self._squares = {step.place.square for step in self.steps}

    def share_at(self, leg: int, along: float) -> float:
        seconds = self.course.leg_seconds
        return (sum(seconds[:leg]) + seconds[leg] * along) / max(1, self.course.seconds)

    def entering(self, holds: Holds, begun_inside: bool) -> list[float]:
        """`begun_inside` is false where the ship has still to be counted as having entered the area that it is in."""
        return [stay[0].share for stay in self._stays(holds) if not (begun_inside and stay[0] is self.steps[0])]

    def passing(self, system: Place, begun_inside: bool) -> list[float]:
        """Once for each time through its square: at the system itself if the course calls there."""
        if system.square is None:
            return self._passing_star(system)
        shares = []
        for stay in self._stays(lambda place: place.square == system.square) if system.square in self._squares else ():
            if calls := [step for step in stay if step.place.id == system.id and step is not self.steps[0]]:
                shares.append(calls[0].share)
            elif not (begun_inside and stay[0] is self.steps[0]):
                shares.append(stay[0].share)
        return shares

    def _stays(self, holds: Holds) -> list[list[Step]]:
        return [list(steps) for inside, steps in groupby(self.steps, lambda step: holds(step.place)) if inside]

    def _passing_star(self, star: Place) -> list[float]:
        shares: list[float] = []
        was_near = False
        for index, leg in enumerate(self.course.route.legs):
            along = leg.nearest_to(star.point)
            if along > 0 and math.dist(leg.point_at(along), star.point) <= NEAR_A_STAR and leg.start.id != star.id:
                if was_near:
                    shares.pop()
                shares.append(self.share_at(index, along))
                was_near = leg.end.distance_to(star) <= NEAR_A_STAR
            else:
                was_near = False
        return shares

    def _just_ahead(self) -> Iterator[Step]:
        """What is left of a course may have counted off a square that the ship had not quite reached."""
        leg = self.course.route.legs[0]
        if self.course.resumed and leg.squares:
            along = min(1.0, 0.5 / max(_ROUNDING, leg.start.distance_to(leg.end)))
            place = self._chart.deep_space(*leg.point_at(along))
            if place.square not in (leg.start.square, *leg.squares):
                yield Step(0.0, place)

    def _steps(self) -> Iterator[Step]:
        for index, leg in enumerate(self.course.route.legs):
            for number, square in enumerate(leg.squares):
                place = self._chart.deep_space(*square.centre)
                if square == leg.end.square:
                    # As the rules count it, a square where the ship calls is in that system's region.
                    place = place.but(region=leg.end.region, own_region=leg.end.own_region)
                yield Step(self.share_at(index, _into(leg, number, square)), place)
            yield Step(self.share_at(index, 1.0), leg.end)


def _into(leg: Leg, number: int, square: Square) -> float:
    """The share of the leg at which the ship is in that one of its squares, as the map shows it if it ever does."""
    shares = [(number + tenths / 10) / len(leg.squares) for tenths in range(5, 11)]
    return next((share for share in shares if square_at(*leg.point_at(share)[:2]) == square), shares[0])


def time_at(voyage: Voyage, share: float) -> int | None:
    """When this jump has covered that share of its course. None if it won't, or had before it was last retimed."""
    since, flown = voyage.fix
    if share > voyage.reach + _ROUNDING or (flown > 0 and share <= flown + _ROUNDING):
        return None
    seconds = math.ceil((share - flown) / (voyage.reach - flown) * (voyage.arrives - since))
    return min(since + max(1, seconds), voyage.arrives)
