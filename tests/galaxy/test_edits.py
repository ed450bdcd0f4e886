import random

import pytest

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.places import Lane, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.squares import Square
from navicomputer.slices import finished
from tests.support import CHART, system

HAVEN = system("Haven", "Z-26", Region.WILD_SPACE)
SECRET_WAY = Lane(name="Secret Way", kind=Way.MAJOR, stops=("Home", "Hutt"))


def test_no_edits_leave_the_same_chart():
    assert ChartEdits().applied_to(CHART) is CHART


def test_what_is_hidden_might_never_have_been_added():
    road = CHART.lanes[0].but(stops=("Twin", "Home", "Haven", "Colony", "Middle", "Rim"))
    edits = ChartEdits().with_system(HAVEN).with_lanes([SECRET_WAY, road])
    edits = edits.hiding("systems", "Haven", True).hiding("lanes", "Secret Way", True)
    assert edits.applied_to(CHART) is CHART
    assert edits.with_secrets(CHART).find("haven") == HAVEN
    assert edits.with_secrets(CHART).lanes == (road, *CHART.lanes[1:], SECRET_WAY)


def test_a_lane_closes_up_over_a_hidden_stop_and_goes_with_its_last_but_one():
    chart = ChartEdits().hiding("systems", "Middle", True).applied_to(CHART)
    assert chart.lanes[0].stops == ("Twin", "Home", "Colony", "Rim")
    assert [lane.name for lane in chart.lanes] == ["High Road", "Back Road", "Rumour"]
    assert chart.names.like("Middl") == []


def test_a_hidden_system_does_not_stretch_the_grid():
    assert Square(0, 22) in CHART.squares
    assert max(square.row for square in ChartEdits().hiding("systems", "Beyond", True).applied_to(CHART).squares) == 10


def test_hiding_and_deleting_give_one_chart_whose_id_survives_saving():
    hidden = ChartEdits().hiding("systems", "Spur", True)
    saved = ChartEdits.model_validate_json(ChartEdits().without("systems", "Spur").model_dump_json())
    assert hidden.applied_to(CHART).id == saved.applied_to(finished(Chart.reading_json(CHART.json))).id != CHART.id


@pytest.mark.parametrize("seed", range(15))
def test_an_edited_chart_agrees_with_one_built_afresh(seed):
    dice, edits = random.Random(seed), ChartEdits()
    for name in dice.sample([*CHART.systems, "New Home", "Newer"], 5):
        square = Square(dice.randrange(18), dice.randrange(1, 14))
        moved = system(name, str(square), dice.choice([None, *Region]), x=square.column + dice.random())
        edits = edits.with_system(moved) if dice.random() < 0.6 else edits.without("systems", name)
    edited = edits.applied_to(CHART)
    fresh = Chart("grid", edited.systems.values(), edited.lanes)
    assert edited.squares == fresh.squares
    assert all(edited.region_of(square) == fresh.region_of(square) for square in fresh.squares)
    assert {k: set(v) for k, v in edited.by_square.items()} == {k: set(v) for k, v in fresh.by_square.items()}
    for typed in ("home", "new", "Ne", "midle", "rim"):
        assert (edited.names.exact(typed), edited.names.like(typed)) == (
            fresh.names.exact(typed),
            fresh.names.like(typed),
        )
