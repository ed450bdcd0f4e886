from collections import Counter
from itertools import combinations, pairwise

import networkx
import pytest

from navicomputer.galaxy.places import LANE_KINDS, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.squares import square_at, squares_between
from navicomputer.resources import RESOURCES
from navicomputer.storage.charts import read_chart, shipped_chart
from tests.support import cli_json

GALAXY = shipped_chart()
LANES = {lane.name: lane for lane in GALAXY.lanes}


@pytest.mark.parametrize("name", ["galaxy", "nearby-stars"])
def test_a_shipped_chart_has_no_bad_row(name):
    reading = read_chart(sorted((RESOURCES / "charts" / name).glob("*.csv")))
    assert (reading.problems, reading.chart.id) == ((), shipped_chart(name).id)


def test_the_command_reports_at_least_400_systems_and_30_lanes(capsys):
    report = cli_json(capsys, "chart")
    assert len(report["systems"]) >= 400 and len(report["lanes"]) >= 30 and report["problems"] == []
    tatooine = {"name": "Tatooine", "grid": "R-16", "region": "Outer Rim", "sector": "Arkanis"}
    assert any(tatooine.items() <= system.items() for system in report["systems"])


def test_the_five_major_lanes_and_several_of_every_kind():
    assert {lane.name for lane in GALAXY.lanes if lane.kind is Way.MAJOR} == {
        "Perlemian Trade Route",
        "Corellian Run",
        "Corellian Trade Spine",
        "Rimma Trade Route",
        "Hydian Way",
    }
    kinds = Counter(lane.kind for lane in GALAXY.lanes)
    assert all(kinds[kind] >= 5 for kind in LANE_KINDS)


@pytest.mark.parametrize(
    ("run", "places"),
    [
        ("Kessel Run", {"Kessel", "Oba Diah"}),
        ("Kessel Trade Corridor", {"Kessel", "Zerm"}),
        ("Llanic Spice Run", {"Jermac", "Llanic", "Mon Gazza"}),
        ("Ootmian Pabol", {"Nal Hutta", "Nar Bo Sholla", "Keldooine"}),
        ("Pabol Hutta", {"Nal Hutta", "Sleheyron"}),
    ],
)
def test_a_named_run_stops_at_its_printed_places(run, places):
    assert set(LANES[run].stops) == places


def test_corellia_to_ryloth_is_six_squares_of_the_corellian_run():
    stops = LANES["Corellian Run"].stops
    squares = [GALAXY.systems[stop].square for stop in stops[stops.index("Corellia") : stops.index("Ryloth") + 1]]
    assert (str(squares[0]), str(squares[-1])) == ("M-11", "R-17")
    assert sum(squares_between(a, b) for a, b in pairwise(squares)) == 6


def test_the_lanes_are_one_network():
    assert networkx.is_connected(networkx.Graph(pair for lane in GALAXY.lanes for pair in pairwise(lane.stops)))


def test_every_system_has_a_region_and_room_of_its_own_in_its_square():
    assert {system.region for system in GALAXY.systems.values()} == set(Region)
    for square, systems in GALAXY.by_square.items():
        assert all(square_at(system.x, system.y) == square for system in systems)
        assert all(a.distance_to(b) > 0.04 for a, b in combinations(systems, 2))


def test_every_name_finds_one_system():
    for system in GALAXY.systems.values():
        assert all(GALAXY.names.exact(name) == [system.id] for name in (system.name, *system.aliases))


def test_facts_that_the_rules_lean_on():
    assert GALAXY.find("Dac").name == "Mon Cala"
    assert GALAXY.find("Klatooine").rules_region is Region.OUTER_RIM
    assert GALAXY.find("Empress Teta").region is Region.DEEP_CORE
    assert "Western Regions" in GALAXY.find("Endor").tags
    assert GALAXY.find("Scarif").classified and not GALAXY.find("Dagobah").port


def test_it_carries_the_notice():
    assert "unofficial fan tool" in (RESOURCES / "charts" / "galaxy" / "NOTICE.txt").read_text()


@pytest.mark.parametrize(
    ("name", "square"),
    [("Weik", "H-20"), ("Spintir", "Q-6"), ("Eshan", "N-8"), ("Procopia", "L-13"), ("Pembric II", "M-21")],
)
def test_it_has_the_worlds_that_published_adventures_visit(name, square):
    assert str(GALAXY.find(name).square) == square
