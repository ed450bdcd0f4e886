import pytest

from navicomputer.galaxy.laneways import Allowed, by_lane
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import LANE_KINDS
from navicomputer.galaxy.routes import Route
from navicomputer.slices import finished
from tests.galaxy.lane_paths import lane_paths, random_chart


@pytest.mark.parametrize("seed", range(10))
def test_it_finds_the_shortest_way_with_the_fewest_changes_of_lane(seed):
    chart = random_chart(seed)
    routes = [Route(legs=legs) for legs in lane_paths(chart)]
    origin, *others = (system.place for system in chart.systems.values())
    for destination in others:
        for kinds in (LANE_KINDS[:2], LANE_KINDS):
            joining = [r for r in routes if (r.origin, r.destination) == (origin, destination) and r.wholly_on(*kinds)]
            found = finished(by_lane(chart, (origin, destination), Avoid(), 1, Allowed(kinds)))
            expected = min(((route.squares, len(route.lanes)) for route in joining), default=None)
            assert (found and (found.squares, len(found.lanes))) == expected
