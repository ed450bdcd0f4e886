"""What each class of port sells and repairs, in a campaign with running costs."""

from collections.abc import Iterator
from enum import Enum
from heapq import heapify, heappop
from math import dist

from navicomputer.engine.model.dossiers import port_class
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.passing import heeding_borders
from navicomputer.galaxy.pages import PortClass
from navicomputer.galaxy.places import System, Way
from navicomputer.galaxy.squares import square_at, squares_between

SUGGESTIONS = 7
_SAMPLES = 200


def ports_along(world: World, course: Course) -> list[System]:
    """At even steps of the trip, the nearest open port in the square that the ship is crossing."""
    route, avoid, found = course.route, heeding_borders(world, course.trip).avoid, {}
    passed_over = {route.origin.id, route.destination.id, *avoid.systems}
    for step in range(1, SUGGESTIONS + 1):
        x, y, _ = point = course.point_at(step / (SUGGESTIONS + 1))
        near = (s for s in world.chart.by_square.get(square_at(x, y), ()) if s.port and not s.classified)
        ports = [s for s in near if s.id not in passed_over and not avoid.shuns_region(s.region)]
        if ports:
            port = min(ports, key=lambda system: dist(system.point, point))
            found[port.id] = port
    return list(found.values())


def nearest_after(course: Course, port: System) -> int:
    """How many seconds into the course the ship passes nearest to it."""
    step = min(range(1, _SAMPLES), key=lambda each: dist(course.point_at(each / _SAMPLES), port.point))
    return course.seconds * step // _SAMPLES


def havens(world: World, squares: int) -> list[System]:
    """The ports and major lane stops within that many squares of the ship, nearest first."""
    chart = world.chart
    here = chart.deep_space(*world.position(world.now))
    assert here.square
    near = (
        system
        for square, there in chart.by_square.items()
        if squares_between(square, here.square, world.house.diagonal) <= squares
        for system in there
        if not system.classified and (system.port or any(lane.kind is Way.MAJOR for lane in chart.lanes_at(system)))
    )
    return sorted(near, key=here.distance_to)


class Service(Enum):
    FOOD = "sells no food"
    FUEL = "sells no fuel"
    DOCKING = "charges no docking fee"
    HULL_REPAIR = "can't repair a hull"
    SHIPYARD = "has no shipyard"


_LEAST_CLASS = {
    Service.FOOD: PortClass.LANDING_FIELD,
    Service.FUEL: PortClass.LIMITED,
    Service.DOCKING: PortClass.LIMITED,
    Service.HULL_REPAIR: PortClass.LIMITED,
    Service.SHIPYARD: PortClass.STANDARD,
}


def offers(world: World, system: System | None, service: Service) -> bool:
    """Without running costs, any port does everything."""
    if not world.house.running_costs:
        return system is not None and system.port
    return port_class(world.state, system).rank >= _LEAST_CLASS[service].rank


def why_not_here(world: World, service: Service) -> str | None:
    if offers(world, world.system, service):
        return None
    if not world.at_port:
        return "The ship is not at a port."
    return f"The {port_class(world.state, world.system).label.lower()} here {service.value}."


def fuel_ports_near(world: World, point: tuple[float, float, float]) -> Iterator[System]:
    """Nearest first, and none that is classified."""
    systems = world.chart.systems
    queue = [(dist(point, each.point), each.id) for each in systems.values() if each.port and not each.classified]
    heapify(queue)
    while queue:
        if offers(world, system := systems[heappop(queue)[1]], Service.FUEL):
            yield system
