"""The crew's chart in the forms that are drawn and exported."""

from functools import lru_cache
from itertools import groupby

from navicomputer.engine.crew.view import KnownMap, KnownTerritory
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.known_world import KnownWorld, map_down
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.territories import Territory


def crews_map(world: World) -> KnownMap:
    known = KnownWorld.of(world)
    return known_map(known.chart, known.territories)


@lru_cache(maxsize=2)
def known_map(chart: Chart, territories: tuple[Territory, ...] = ()) -> KnownMap:
    systems, down = list(chart.systems.values()), map_down(chart)
    index = {system.id: position for position, system in enumerate(systems)}
    return KnownMap(
        names=tuple(system.name for system in systems),
        xs=tuple(system.x for system in systems),
        ys=tuple(system.y * down for system in systems),
        regions=tuple(system.region_name for system in systems),
        lanes=tuple(tuple(index[stop] for stop, _ in groupby(lane.stops)) for lane in chart.lanes),
        major=tuple(lane.kind is Way.MAJOR for lane in chart.lanes),
        territories=tuple(
            KnownTerritory(
                it.name,
                it.colour,
                frozenset(it.squares),
                tuple((chart.systems[each].x, chart.systems[each].y * down) for each in it.systems),
            )
            for it in territories
        ),
    )
