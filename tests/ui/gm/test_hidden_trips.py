"""Hidden systems, and names that are refused, in the GM's plotter."""

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.terms import Adjustment
from navicomputer.gametime import DAY
from navicomputer.refusal import Refusal
from tests.support import do, plan, start, world_for
from tests.ui.hands import click, dialog_of, focused, press, type_in


def with_rim_hidden(screen_for, rules="d20"):
    campaign = start(world_for(rules), astrogation=[20] if rules == "d20" else [])
    do(campaign, "hide", sort="systems", name="Rim")
    plan(campaign, "Colony")
    return screen_for(campaign)


@pytest.fixture
def window(screen_for):
    return with_rim_hidden(screen_for)


def head_for(window, name):
    type_in(name, window.plotter.search)
    press("Return")


@pytest.mark.parametrize("rules", ["d20", "mm3e", "narrative", "5e"])
def test_timing_a_hidden_system_changes_nothing_for_the_players(screen_for, rules):
    window = with_rim_hidden(screen_for, rules)
    bridge = window.bridge
    bridge.table.stage(showing_odds=True, browsing=True)
    before = bridge.table.view(), bridge.world.state, bridge.campaign.log_length
    head_for(window, "ri")
    bridge.adjust("time", Adjustment(total=DAY))
    window.plotter.routes.selectRow(1)
    assert (bridge.planned().route.destination.name, bridge.planned().time.total) == ("Rim", DAY)
    assert (bridge.table.view(), bridge.world.state, bridge.campaign.log_length) == before


def test_it_is_timed_as_if_revealed_and_cancel_brings_back_the_plan(window):
    head_for(window, "Rim")
    # Six squares of major lane.
    assert window.strip.step.headline.text() == "To Rim, 3d"
    click(window.strip, "Cancel")
    assert window.bridge.planned().route.destination.name == window.plotter.search.text() == "Colony"


@pytest.mark.parametrize("keys", ["Return", "Ctrl+Return"])
def test_only_laying_the_course_asks_to_reveal(window, keys):
    head_for(window, "Rim")
    press(keys)
    dialog = dialog_of(window)
    assert window.bridge.world.state.edits.hidden.systems == ("Rim",) and not window.bridge.world.ship.course
    assert dialog.focusWidget().text() == "Cancel"
    click(dialog.ok)
    world = window.bridge.world
    assert (world.state.edits.hidden.systems, world.ship.course.seconds) == ((), 3 * DAY)


def test_a_hidden_waypoint_is_timed_in_secret_too(window):
    click(window.plotter.buttons["Via"])
    type_in("Rim")
    press("Return")
    # Six squares out and four back.
    assert (window.bridge.planned().time.total, window.bridge.world.ship.plan.via) == (5 * DAY, ())


def test_the_trip_goes_when_its_system_is_deleted(window):
    head_for(window, "Rim")
    window.bridge.do(lambda campaign: do(campaign, "delete", sort="systems", name="Rim"))
    assert window.bridge.planned().route.destination.name == "Colony"


def test_the_ship_is_not_moved_to_a_hidden_system(window):
    with pytest.raises(Refusal, match="Rim is hidden"):
        window.bridge.do(gm.move_ship(system="Rim"))


def test_a_refused_or_abandoned_name_gives_way_to_the_trips_own(window):
    head_for(window, "???")
    assert focused().selectedText() == "Colony"
    type_in("Mid")
    window.plotter.routes.setFocus()
    assert window.plotter.search.text() == "Colony"
    head_for(window, "Zzzzzz")
    dialog_of(window).reject()
    assert window.plotter.search.text() == "Colony"
