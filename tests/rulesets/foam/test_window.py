"""The time and the place for which a plot is good."""

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.ship import ShipDesign
from navicomputer.gametime import HOUR, MINUTE
from navicomputer.refusal import Refusal
from tests.rulesets.foam.shorthand import choose, facts, finish, ship
from tests.support import do, plot, start


def plotted(world=None, **options):
    campaign = start(world or ship(), astrogation=[20])
    plot(campaign, "Edge", options=options)
    return campaign


def warning(campaign):
    do(campaign, "jump")
    return campaign.question and campaign.question.exchanges[-1].request.label


def band(campaign):
    return campaign.world.ruleset.dial(campaign.world, None).band_at(campaign.state.now).label


@pytest.mark.parametrize(
    ("later", "wait", "label"),
    [
        (0, 10 * HOUR - 1, "In the window"),
        (0, 10 * HOUR, "Out of date"),
        (24 * HOUR, 24 * HOUR - 10 * MINUTE - 1, "Not open yet"),
        (24 * HOUR, 24 * HOUR - 10 * MINUTE, "In the window"),
        (24 * HOUR, 34 * HOUR - 10 * MINUTE - 1, "In the window"),
        (24 * HOUR, 34 * HOUR - 10 * MINUTE, "Out of date"),
    ],
)
def test_a_plot_is_good_for_ten_hours_from_its_end_or_from_a_chosen_time(later, wait, label):
    campaign = plotted(later=later)
    do(campaign, "wait", time=wait)
    assert (band(campaign), warning(campaign) is None) == (label, label == "In the window")


def test_the_gm_is_warned_and_may_hold_or_misjump():
    campaign = plotted()
    do(campaign, "wait", time="11h")
    assert warning(campaign) == "The plot's window closed at Day 1, 10:10."
    campaign.answer()
    assert campaign.state.ship.voyage is None
    do(campaign, "jump")
    choose(campaign, "jump")
    assert finish(campaign) == ["Misjump"]


def test_an_early_ship_can_wait_for_its_window():
    campaign = plotted(later="3h")
    do(campaign, "jump")
    campaign.answer()
    assert (campaign.state.ship.voyage.departed, finish(campaign)) == (3 * HOUR, [])


@pytest.mark.parametrize(
    ("ahead", "moves", "good"),
    [
        (0, [{"ahead": 6, "up": 8}], True),
        (0, [{"ahead": 6, "up": 8.01}], False),
        (0, [{"port": 6}, {"port": 6}], False),
        (0, [{"port": 500}, {"port": -495}], True),
        (1000, [], False),
        (1000, [{"ahead": 992}], True),
    ],
)
def test_the_ship_must_be_within_10_km_of_the_planned_place(ahead, moves, good):
    campaign = plotted(ahead=ahead)
    for move in moves:
        do(campaign, "thrust", **move)
    assert (warning(campaign) is None) == good


def test_a_change_of_momentum_spoils_the_plot():
    campaign = plotted()
    do(campaign, "brake")
    assert facts(campaign)["Out of position"] == "Momentum changed"
    assert "momentum" in warning(campaign)


def test_a_house_rule_has_the_drive_refuse_instead():
    campaign = plotted(ship(house={"void_plot_misjumps": False}))
    do(campaign, "thrust", up=11)
    with pytest.raises(Refusal, match="11 km from the planned place"):
        do(campaign, "jump")


def test_a_plot_is_for_one_drive():
    campaign = plotted()
    campaign.do(gm.refit(design=ShipDesign(name="Refitted", sheet={"drive": "20000c/10ly"})))
    with pytest.raises(Refusal, match="drive changed"):
        do(campaign, "jump")


def test_a_jump_that_the_gm_breaks_off_cant_be_resumed():
    campaign = plotted()
    do(campaign, "jump")
    campaign.pass_time(campaign.state.now + HOUR)
    do(campaign, "drop_out")
    assert (campaign.state.ship.course, campaign.state.ship.place.id) == (None, None)


def test_only_the_window_itself_shows_as_good_on_the_dial():
    world = plotted(later="5h").world
    assert [band.good for band in world.ruleset.dial(world, None).bands] == [False, True, False]
