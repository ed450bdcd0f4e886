import pytest

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid, MoveCosts
from navicomputer.galaxy.places import Lane, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import locate
from navicomputer.galaxy.search import direct_route, first_route
from navicomputer.galaxy.squares import square_named
from navicomputer.slices import finished
from tests.support import CHART, system

LANES_ARE_QUICK = MoveCosts(lambda way, _: 3 if way is Way.OPEN else 1)


def route(*names, chart=CHART, **avoid):
    stops = [chart.find(name).place if isinstance(name, str) else name for name in names]
    return finished(first_route(chart, stops, LANES_ARE_QUICK, Avoid(**avoid)))


def test_lanes_are_flown_both_ways_and_changed_at_any_stop():
    out, back = route("Home", "Hutt"), route("Hutt", "Home")
    assert out.lanes == ("High Road", "Side Road", "Back Road", "Rumour") == back.lanes[::-1]
    assert [stop.name for stop in out.stops] == ["Home", "Colony", "Middle", "Spur", "Backwater", "Hutt"]


def test_a_move_inside_a_square_does_not_leave_the_lane():
    found = route("Moonlet", "Rim")
    assert (found.squares, found.wholly_on(Way.MAJOR), found.legs[0].way) == (6, True, Way.INSIDE)


def test_reaching_a_remote_world_inside_a_square_counts_as_local():
    chart = Chart("grid", [*CHART.systems.values(), system("Hermit", "I-5", Region.WILD_SPACE, x=8.1)], CHART.lanes)
    assert route("Home", "Hermit", chart=chart).ways == {Way.MAJOR, Way.LOCAL}


def test_of_parallel_lanes_it_takes_those_that_need_fewest_changes():
    stops = [system(name, f"{name}-1") for name in "ABCDE"]
    lanes = [Lane(name=name, kind=Way.MINOR, stops=tuple(name)) for name in ("AB", "BC", "BCD", "ABC", "DE", "CDE")]
    assert route("A", "E", chart=Chart("grid", stops, lanes)).lanes == ("ABC", "CDE")


def test_waypoints_are_visited_in_order():
    names = [stop.name for stop in route("Home", "Rim", "Colony", "Spur").stops]
    assert names == ["Home", "Colony", "Middle", "Rim", "Middle", "Colony", "Middle", "Spur"]


def test_what_is_avoided_is_not_used():
    assert "Colony" not in [stop.name for stop in route("Home", "Rim", systems=["Colony"]).stops]
    assert "High Road" not in route("Home", "Rim", lanes=["High Road"]).lanes
    assert Region.COLONIES not in route("Home", "Rim", regions=[Region.COLONIES]).regions(CHART)


def test_avoiding_the_outer_rim_avoids_hutt_space():
    stops = [system("A", "A-1"), system("B", "B-1", Region.HUTT_SPACE), system("C", "C-1")]
    assert route("A", "C", chart=Chart("grid", stops), regions=[Region.OUTER_RIM]) is None


def test_a_ship_thrown_off_the_chart_can_fly_back():
    assert route(CHART.deep_space(22.5, 9.5), "Wilds").squares == 7


@pytest.mark.parametrize(("diagonal", "squares"), [(1, 6), (2, 11)])
def test_a_direct_route_counts_squares(diagonal, squares):
    assert direct_route([system("A", "M-11").place, system("B", "R-17").place], diagonal).squares == squares


def test_a_square_takes_the_region_of_its_own_system_or_else_the_nearest():
    assert [CHART.region_of(square_named(name)) for name in ("E-5", "E-3", "A-19")] == [
        Region.COLONIES,
        Region.COLONIES,
        Region.UNKNOWN,
    ]


def test_a_ship_is_located_on_its_leg():
    assert [locate([10, 0, 30], time) for time in (5, 10, 25, 99)] == [(0, 0.5), (2, 0), (2, 0.5), (2, 1)]
