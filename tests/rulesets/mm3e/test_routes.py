from itertools import groupby, pairwise, permutations

import networkx
import pytest

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import Lane, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.squares import squares_between
from navicomputer.refusal import Refusal
from tests.rulesets.mm3e.shorthand import BLIND, HOP, answer, go, hopper, set_out, ship, to_go
from tests.support import assess, do, start, system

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


def walled(*others):
    """The Outer Rim, split by a wall of Mid Rim with a gap at C-1. The squares given are Core."""
    places = {f"{column}-{row}": Region.OUTER_RIM for column in "ABCDE" for row in range(1, 7)}
    places |= {f"C-{row}": Region.MID_RIM for row in range(2, 7)} | dict.fromkeys(others, Region.CORE)
    return Chart("grid", [system(grid, grid, region) for grid, region in places.items()])


def test_the_safest_starhop_goes_by_the_astrogators_skill():
    def regions(skill, chart):
        world = hopper(skill, origin="A-6", chart=chart, data_age=None)
        return assess(world, "E-6", route="safest", options=HOP).route.regions(chart)

    # The gap is too many hops away, but the Mid Rim at C-5 is worth a detour to one who can fail in the Core.
    chart = walled("C-6", "C-4", "C-3", "C-2")
    assert regions("14", chart) == (Region.OUTER_RIM, Region.MID_RIM, Region.OUTER_RIM)
    assert regions("60", chart) == (Region.OUTER_RIM, Region.CORE, Region.OUTER_RIM)


def test_the_safest_starhop_keeps_its_stops_and_shuns_what_it_is_told_to():
    world = hopper("22", origin="A-6", chart=walled("C-6"), data_age=None)
    trip = {"via": ("A-5", "E-5"), "avoid": Avoid(regions=(Region.MID_RIM,))}
    route = assess(world, "E-6", route="safest", options=HOP, **trip).route
    assert [stop.name for stop in route.stops] == ["A-6", "A-5", "E-5", "E-6"]
    assert route.regions(world.chart) == (Region.OUTER_RIM,)


@pytest.mark.parametrize(("action", "sort", "name"), [
    ("hide", "systems", "Colony"), ("hide", "lanes", "High Road"), ("blockade", "systems", "Colony")
])  # fmt: skip
def test_a_journey_is_routed_afresh_round_what_the_gm_has_since_closed(action, sort, name):
    campaign = start(ship(skill="40"))
    set_out(campaign, "Rim", 3, BLIND)
    do(campaign, action, sort=sort, name=name)
    do(campaign, "plot")
    answer(campaign, 2)
    route = campaign.state.ship.course.route
    assert name not in (*route.lanes, *(place.name for place in route.places))
    go(campaign)
    assert to_go(campaign) == 1
