"""The crew's copy of the world: one chart, one route and one list of ships, with every secret taken out.

The cockpit, handouts, exports and the crew's sentences are built from this, and make no test of their own.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from navicomputer.engine.model.crew_chart import CrewChart
from navicomputer.engine.model.status import ShipLook
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.tracks import TOUCHING, Fix, Point, from_time, track_of
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.places import Place, System
from navicomputer.galaxy.routes import Leg, Route
from navicomputer.galaxy.selection import ChartSelection, Sort
from navicomputer.galaxy.squares import Square
from navicomputer.galaxy.territories import Territory, public

UNKNOWN_LANE = "an uncharted lane"


class KnownRoute(NamedTuple):
    route: Route
    """It runs straight past any system that the crew doesn't know, since even a bend would show where that is."""
    leg_seconds: tuple[int, ...]


class KnownShip(NamedTuple):
    name: str
    point: Point | None
    """None where the crew doesn't know where they are."""
    distance: float
    look: ShipLook


class KnownWorld:
    def __init__(self, world: World) -> None:
        self._world = world
        self.chart = _known_chart(world.chart, world.state.crew_chart)
        """Without what is hidden, classified, or yet to be charted."""

    @classmethod
    def of(cls, world: World) -> "KnownWorld":
        crews = world.for_crew
        return crews.once("known world", lambda: cls(crews))

    @property
    def systems(self) -> Sequence[System]:
        """In the order of the known map's columns."""
        return _listed(self.chart)

    def system_at(self, position: int | None) -> System | None:
        """The map may have shrunk since that position was picked."""
        return self.systems[position] if position is not None and 0 <= position < len(self.systems) else None

    def position_of(self, system: System) -> int:
        return list(self.chart.systems).index(system.id)

    def has_heard_of(self, sort: Sort, name: str) -> bool:
        """A system that is on no map is known by name to a crew that is at it, or has set a course by it."""
        if sort == "lanes":
            return bool(self.chart.lanes_named(name))
        ship = self._world.ship
        chosen = self._chosen(ship.course.route, ship.course.trip) if ship.course else {ship.place.id}
        return sort != "systems" or name in self.chart.systems or name in chosen

    @cached_property
    def territories(self) -> tuple[Territory, ...]:
        territories = public(self._world.state.territories)
        return territories and _within(self.chart, self._world.state.crew_chart, territories)

    def route(self, route: Route, trip: Trip, leg_seconds: Sequence[int]) -> KnownRoute:
        named = [
            leg if leg.lane is None or self.has_heard_of("lanes", leg.lane) else leg.but(lane=UNKNOWN_LANE)
            for leg in route.legs
        ]
        chosen, legs, times = self._chosen(route, trip), list[Leg](), list[int]()
        for leg, seconds in zip(named, leg_seconds, strict=True):
            if legs and (stop := leg.start.id) and stop not in chosen and stop not in self.chart.systems:
                first = legs.pop()
                longer = first if len(first.squares) > len(leg.squares) else leg
                leg = longer.but(start=first.start, end=leg.end, squares=(*first.squares, *leg.squares))
                seconds += times.pop()
            legs.append(leg)
            times.append(seconds)
        return KnownRoute(Route(legs=legs), tuple(times))

    @cached_property
    def ships(self) -> list[KnownShip]:
        """Those that the GM has revealed, nearest first. From hyperspace the crew can see none."""
        world, ship, found = self._world, self._world.ship, []
        for rival in () if ship.voyage else world.state.rivals:
            if rival.orders.secret:
                continue
            track = track_of(world, rival)
            here, *ahead = from_time(track, world.now)
            away = math.dist(here.point, ship.place.point)
            behind = [fix for fix in track if fix.time <= world.now][-1:]
            between = [here] if here.system else [*behind, *ahead[:1]]
            if away <= TOUCHING:
                found.append(KnownShip(rival.name, here.point if ship.position_known else None, 0.0, rival.orders.look))
            elif ship.position_known and all(map(self._may_show, between)):
                found.append(KnownShip(rival.name, here.point, away, rival.orders.look))
        return sorted(found, key=lambda each: each.distance)

    def on_the_map(self, place: Place | Point) -> tuple[float, float]:
        x, y, _ = place.point if isinstance(place, Place) else place
        return x, y * map_down(self.chart)

    def _may_show(self, fix: Fix) -> bool:
        """A ship at an unknown system, or on its way to or from one, would show where that is."""
        return fix.system is None or self.has_heard_of("systems", fix.system)

    def _chosen(self, route: Route, trip: Trip) -> set[str | None]:
        names = self._world.chart.names
        return {route.origin.id, route.destination.id, *(system for name in trip.via for system in names.exact(name))}


def keeps_its_port_secret(system: System) -> bool:
    """A classified world's port would show that there is a base."""
    return system.classified


def map_down(chart: Chart) -> int:
    """A grid's rows run down the screen, and a star field's y runs up it, as on the GM's map."""
    return -1 if chart.kind == "stars" else 1


@lru_cache(maxsize=2)
def _listed(chart: Chart) -> list[System]:
    return list(chart.systems.values())


@lru_cache(maxsize=2)
def _unclassified(chart: Chart) -> Chart:
    classified = [system.id for system in chart.systems.values() if system.classified]
    return ChartEdits(hidden=ChartSelection(systems=classified)).applied_to(chart) if classified else chart


@lru_cache(maxsize=2)
def _known_chart(whole: Chart, charted: CrewChart | None) -> Chart:
    chart = _unclassified(whole)
    if charted is None:
        return chart
    listed = {*charted.systems, *(stop for lane in whole.lanes if lane.name in charted.lanes for stop in lane.stops)}
    squares, sectors, regions = set(charted.squares), set(charted.sectors), set(charted.regions)
    systems = {
        it.id: it
        for it in chart.systems.values()
        if it.id in listed or it.square in squares or it.sector in sectors or (regions and it.region_name in regions)
    }
    # A lane breaks off at a stop that is yet to be charted, so the map shows no way that the crew hasn't found.
    runs = (
        (lane, tuple(run)) for lane in chart.lanes for known, run in groupby(lane.stops, systems.__contains__) if known
    )
    return Chart(chart.kind, systems.values(), (lane.but(stops=stops) for lane, stops in runs if len(set(stops)) > 1))


@lru_cache(maxsize=2)
def _within(chart: Chart, charted: CrewChart | None, territories: tuple[Territory, ...]) -> tuple[Territory, ...]:
    def is_charted(square: Square) -> bool:
        return charted is None or square in chart.by_square or square in charted.squares

    cut = (
        it.but(squares=filter(is_charted, it.squares), systems=filter(chart.systems.__contains__, it.systems))
        for it in territories
    )
    return tuple(territory for territory in cut if territory.squares or territory.systems)
