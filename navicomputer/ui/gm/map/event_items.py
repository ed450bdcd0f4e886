"""The items of the map's menu that plan an event."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QLineF

from navicomputer.engine.model.planned import When
from navicomputer.galaxy.places import Lane, System
from navicomputer.galaxy.squares import square_at
from navicomputer.galaxy.territories import holders
from navicomputer.gametime import MINUTE
from navicomputer.ui.gm.map.drawing.camera import Point
from navicomputer.ui.gm.map.view import MapView

_ON_THE_ROUTE = 12
"""In pixels."""


def event_items(view: MapView, thing: System | Lane | None, point: Point) -> Iterator[tuple[str, Callable[[], object]]]:
    if isinstance(thing, System):
        yield f"Plan an event at {thing.name}…", partial(view.event_wanted.emit, when_at(view, thing))
    elif when := _on_the_route(view, point):
        yield "Plan an event here on the route…", partial(view.event_wanted.emit, when)
    else:
        world = view.bridge.world
        place = world.chart.deep_space(*point)
        held = holders(world.state.territories, place)
        if (
            area := held[0].name
            if held
            else place.region_name
            if square_at(*point[:2]) in world.chart.squares
            else None
        ):
            yield f"Plan an event on entering {area}…", partial(view.event_wanted.emit, When(entering=str(area)))


def when_at(view: MapView, system: System) -> When:
    """Whichever the trip in hand will do there."""
    here, goal = view.shown.here, view.shown.destination
    if here and here.id == system.id:
        return When(leaving=system.id)
    return When(passing=system.id) if goal and goal.id != system.id else When(arriving=system.id)


def _on_the_route(view: MapView, point: Point) -> When | None:
    """By a system in that square, which holds however the trip is replotted; or else by the time."""
    bridge, route, pointer = view.bridge, view.shown.route, view.pixel_of(point)
    course = bridge.planning.ship.course
    timed = course if course and course.route == route else bridge.planned()
    if not route or not timed or timed.route != route:
        return None
    spots = []
    for index, leg in enumerate(route.legs):
        start, end = view.pixel_of(leg.start.point), view.pixel_of(leg.end.point)
        line = QLineF(start, end)
        toward = (pointer.x() - start.x()) * line.dx() + (pointer.y() - start.y()) * line.dy()
        along = min(1.0, max(0.0, toward / line.length() ** 2)) if line.length() else 0.0
        spots.append((QLineF(pointer, line.pointAt(along)).length(), index, along))
    off, index, along = min(spots)
    if off > _ON_THE_ROUTE:
        return None
    leg = route.legs[index]
    spot = leg.point_at(along)
    square = square_at(*spot[:2])
    if square in leg.squares and (there := bridge.planning.chart.by_square.get(square)):
        return When(passing=min(there, key=lambda system: math.dist(system.point, spot)).id)
    seconds = sum(timed.leg_seconds[:index]) + timed.leg_seconds[index] * along
    flown = bridge.world.state.planned.flown if timed is course and course and course.resumed else 0
    return When(into_jump=max(1, round((seconds + flown) / MINUTE)) * MINUTE)
