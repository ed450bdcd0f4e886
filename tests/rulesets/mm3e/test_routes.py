from itertools import groupby, pairwise, permutations

import networkx
import pytest

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import Lane, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.squares import squares_between
from navicomputer.refusal import Refusal
from tests.rulesets.mm3e.shorthand import HOP, hopper, ship
from tests.support import assess, system

GRID = {"A": "A-1", "B": "C-1", "C": "E-1", "D": "B-4", "E": "E-4", "F": "G-2", "G": "H-5"}
LANES = {"One": "AB", "Two": "BC", "Long": "ADEC", "Far": "FG"}
WEB = Chart(
    "grid",
    [system(name, square) for name, square in GRID.items()],
    [Lane(name=name, kind=Way.MINOR, stops=tuple(stops)) for name, stops in LANES.items()],
)


def test_the_best_route_has_the_least_open_space_and_then_the_fewest_lanes():
    lanes = {frozenset(pair): name for name, stops in LANES.items() for pair in pairwise(stops)}

    def untidiness(path):
        legs = [(lanes.get(frozenset(pair)), *(WEB.systems[end].square for end in pair)) for pair in pairwise(path)]
        open_space = sum(squares_between(a, b) for lane, a, b in legs if not lane)
        return open_space, sum(bool(lane) for lane, _ in groupby(lane for lane, *_ in legs))

    for origin, destination in permutations(GRID, 2):
        route = assess(ship(origin=origin, chart=WEB), destination).route
        paths = networkx.all_simple_paths(networkx.complete_graph(GRID), origin, destination)
        assert (route.open_squares, len(route.lanes)) == min(map(untidiness, paths))


@pytest.mark.parametrize("options", [{}, HOP])
def test_direct_and_lanes(options):
    assert assess(ship(), "Spur", route="direct", options=options).route.summary == "open space"
    assert assess(ship(), "Spur", route="lanes", options=options).route.summary == "High Road › Side Road"
    with pytest.raises(Refusal, match="No lane"):
        assess(ship(), "Wilds", route="lanes", options=options)


def test_a_starhop_goes_straight_unless_it_is_safer_or_told_to_go_round():
    ends = [system(name, grid, Region.OUTER_RIM) for name, grid in (("West", "A-2"), ("East", "C-2"), ("North", "B-1"))]
    world = hopper("15", origin="West", chart=Chart("grid", [*ends, system("Hub", "B-2", Region.CORE)]))
    best, safest = (assess(world, "East", route=route, options=HOP) for route in ("best", "safest"))
    around = assess(world, "East", avoid=Avoid(regions=(Region.CORE,)), options=HOP)
    assert Region.CORE in best.route.regions(world.chart)
    assert safest.route.regions(world.chart) == around.route.regions(world.chart) == (Region.OUTER_RIM,)
    assert safest.odds.mishap < best.odds.mishap
