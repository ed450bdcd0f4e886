"""Lines that are derived from the state, so that they stay true."""

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.state import Asking
from tests.support import assess, crew_log, do, gm_log, plot, start, world_for


@pytest.mark.parametrize(
    ("destination", "route", "told"),
    [
        ("Rim", "lanes", "Missed by 8, but the lanes are safe enough: only a daily roll of 20 is a mishap."),
        ("Spur", "lanes", "Missed by 8: +8 on the daily mishap rolls on 2 of the 4 days; the lanes shelter the rest."),
        ("Loner", "direct", "Missed by 8: +8 on the daily mishap rolls."),
    ],
)
def test_a_shortfall_is_said_to_count_only_where_it_does(destination, route, told):
    campaign = start(world_for("d20"), asking=Asking.PLAYERS)
    plot(campaign, destination, route=route)
    campaign.answer(Answer(value=2, is_total=True))
    assert campaign.state.ship.course.verdict == told


def test_a_route_that_flies_no_lane_is_not_called_established():
    assert assess(world_for("narrative"), "Neighbour").notes[0] == "A hop within the sector: Easy."


def test_a_total_that_the_gm_gave_is_logged_with_no_die():
    campaign = start(world_for("5e", skill="3"), asking=Asking.PLAYERS)
    plot(campaign, "Neighbour")
    campaign.answer(Answer(value=4, is_total=True))
    assert "Computer Use check: 4 (total given) against DC 10, failed by 6" in gm_log(campaign)


@pytest.mark.parametrize(
    ("rules", "face", "old"),
    [
        ("d20", 1, "black hole"),
        ("d20", 12, "nebula"),
        ("d20", 16, "dust"),
        ("mm3e", 2, "supernova"),
        ("mm3e", 6, "power loss"),
    ],
)
def test_a_renamed_mishap_leaves_no_trace_of_its_old_name(rules, face, old):
    campaign = start(world_for(rules), mishap=[face], pilot=[1])
    (table,) = campaign.world.ruleset.tables(campaign.world)
    rows = tuple(row.but(name="Gremlins", line="Something giggles.") for row in table.rows)
    do(campaign, "set_house_rules", values={}, tables={table.key: table.but(rows=rows)})
    do(campaign, "cause_mishap")
    campaign.accept()
    told = " ".join([*crew_log(campaign), *(fault.label for fault in campaign.state.ship.faults)])
    assert "Gremlins" in told and old not in told.lower()
