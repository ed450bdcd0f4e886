"""Each of these once showed the crew something that another screen or sheet hid from them."""

import pytest

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.crew.handouts import route_sheet
from navicomputer.engine.crew.known_map import crews_map
from navicomputer.engine.story import rivals
from navicomputer.gametime import HOUR
from navicomputer.table.table import Table
from tests.support import crew_log, do, fly_on, jump, plot, start, world_for


def with_classified(name, key="d20", **faces):
    world = world_for(key)
    edits = world.state.edits.with_system(world.chart.find(name).but(classified=True))
    return start(world.with_state(world.state.but(edits=edits)), astrogation=[20] * 9, daily=[1] * 30, **faces)


def test_the_known_map_leaves_out_classified_systems():
    known = crews_map(world_for("d20"))
    assert "Base" not in known.names and "Home" in known.names


def test_the_cockpit_the_log_and_the_handout_have_one_route():
    """Without Spur, neither the Side Road nor the Back Road is on the crew's map."""
    campaign = with_classified("Spur")
    plot(campaign, "Backwater", route="lanes")
    course, sheet = Table(campaign).view().course, route_sheet(campaign.world)
    assert [waypoint.name for waypoint in course.waypoints] == ["Home", "Colony", "Middle", "Backwater"]
    assert [(each.x, each.y) for each in course.waypoints[1:]] == [line.end for line in sheet.map.route]
    assert course.summary == sheet.subtitle == "High Road › an uncharted lane"
    assert not any(name in line for line in crew_log(campaign) for name in ("Side Road", "Back Road", "Spur"))


@pytest.mark.parametrize(("blockaded", "told"), [("Colony", "Blockade"), ("Middle", "Blockade of Middle")])
def test_a_blockade_names_only_a_system_that_the_crew_knows(blockaded, told):
    campaign = with_classified("Colony")
    campaign.do(edit_chart.secret_blockade(sort="systems", name=blockaded))
    jump(campaign, "Rim", route="lanes")
    fly_on(campaign)
    campaign.accept()
    do(campaign, "let_through", blockade=blockaded)
    assert Table(campaign).view().alert.name == told
    assert not any("Colony" in line for line in crew_log(campaign))


@pytest.mark.parametrize("hours", [0, 1])
def test_a_revealed_ship_does_not_show_where_a_hidden_system_is(hours):
    campaign = start(world_for("d20"))
    campaign.do(edit_chart.hide(sort="systems", name="Neighbour"))
    campaign.do(rivals.add_rival(name="Hound", origin="Neighbour", to="Rim", secret=False))
    do(campaign, "wait", time=hours * HOUR)
    assert Table(campaign).view().contacts == ()


def test_a_revealed_ship_gives_a_lost_crew_no_range():
    world = world_for("d20")
    campaign = start(world.with_state(world.state.with_ship(position_known=False)))
    for name, origin in (("Near", "Neighbour"), ("Beside", "Home")):
        campaign.do(rivals.add_rival(name=name, origin=origin, to="Rim", secret=False))
    assert [(each.name, each.near, each.position) for each in Table(campaign).view().contacts] == [
        ("Beside", "Here", None)
    ]
