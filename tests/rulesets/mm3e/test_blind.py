from fractions import Fraction

import pytest

from navicomputer.gametime import DAY, HOUR, MINUTE
from navicomputer.refusal import Refusal
from tests.rulesets.mm3e.shorthand import BLIND, OBLIVIOUS, answer, asking, go, set_out, ship, time_to_land, to_go
from tests.support import assess, crew_log, do, fly_on, plot, start


def blind(skill="30", **faces):
    return start(ship(skill=skill, data_age=None), **faces)


@pytest.mark.parametrize(("options", "bonus", "minutes"), [({}, 30, 60), ({"rush": True}, 20, 30)])
def test_a_blind_plot_is_dc_30_and_takes_an_hour_or_half_at_minus_ten(options, bonus, minutes):
    campaign = blind(astrogation=[19])
    set_out(campaign, "Rim", 3, options)
    assert [tally.total for tally in campaign.state.ship.course.tallies[1:]] == [30, bonus]
    assert campaign.state.now == minutes * MINUTE


def test_it_has_no_shortcut_and_fresh_data_does_not_help_it():
    assert "Only a standard jump" in assess(ship(), "Rim", options=BLIND | {"shortcut": True}).obstacle
    assert assess(ship(data_age=0), "Rim", options=BLIND).dc == 30


@pytest.mark.parametrize(
    ("destination", "base", "sides"),
    [("Twin", 9, 4), ("Depths", 9, 4), ("Rim", 1, 2), ("Hutt", 1, 2), ("Middle", 2, 6)],
)
def test_the_suggested_number_of_jumps(destination, base, sides):
    campaign = blind(jumps=[sides])
    plot(campaign, destination)
    assert campaign.question.exchanges[0].request.dice.sides == sides
    assert asking(campaign).default == base + sides


@pytest.mark.parametrize(("face", "hours"), list(enumerate([2, 4, 8, 16, 24, 48, 96], start=1)))
def test_each_jump_takes_rank_10_to_16(face, hours):
    campaign = blind(rank=[face])
    set_out(campaign, "Rim", 1, BLIND)
    do(campaign, "jump")
    assert time_to_land(campaign) == hours * HOUR


@pytest.mark.parametrize(("face", "mishap", "hours"), [(4, 14, 24), (7, 14, 7 * 24), (7, 15, 14 * 24)])
def test_a_failed_jump_moves_up_the_table(face, mishap, hours):
    campaign = blind("20", astrogation=[9], notice=OBLIVIOUS, rank=[face], mishap=[mishap], radiation=[2])
    set_out(campaign, "Rim", 1, BLIND)
    go(campaign)
    campaign.accept()
    assert time_to_land(campaign) == hours * HOUR


def test_a_journey_has_a_plot_for_each_jump_and_sublight_legs_between():
    campaign = blind(rank=[1, 2, 3])
    set_out(campaign, "Rim", 3, BLIND)
    for sublight in (5 * HOUR, 0):
        go(campaign)
        assert (campaign.state.ship.place.id, asking(campaign).name) == (None, "sublight")
        answer(campaign, sublight)
        do(campaign, "plot")
    go(campaign)
    assert (campaign.state.ship.place.id, to_go(campaign)) == ("Rim", None)
    assert campaign.state.now == (3 + 2 + 4 + 8 + 5) * HOUR
    assert campaign.state.ship.rolls_made["astrogation"] == 3


def test_the_gm_may_change_the_number_of_jumps_on_the_way():
    campaign = blind()
    set_out(campaign, "Rim", 9, BLIND)
    do(campaign, "jump")
    do(campaign, "set_jumps_to_go", count=1)
    fly_on(campaign)
    assert campaign.state.ship.place.id == "Rim"


def test_breaking_off_for_new_data_ends_the_blind_journey():
    campaign = blind(review=[9, 10])
    set_out(campaign, "Rim", 3, BLIND)
    go(campaign)
    answer(campaign, 0)
    do(campaign, "break_off")
    assert (to_go(campaign), campaign.question) == (2, None)
    with pytest.raises(Refusal, match="reviewed from here already"):
        do(campaign, "break_off")
    do(campaign, "plot")
    go(campaign)
    answer(campaign, 0)
    before = campaign.state.now
    do(campaign, "break_off")
    assert list(asking(campaign).options) == ["Middle"]
    campaign.answer()
    campaign.answer()
    assert (campaign.state.ship.place.id, campaign.state.now - before, to_go(campaign)) == ("Middle", DAY, None)
    do(campaign, "slice_for_data")
    assert assess(campaign.world, "Rim").dc == 8


def test_a_failed_review_in_flight_stands_until_another_square():
    campaign = blind(review=[9, 10], rank=[1])
    set_out(campaign, "Rim", 1, BLIND)
    do(campaign, "jump")
    do(campaign, "break_off")
    campaign.pass_time(campaign.state.now + MINUTE)
    with pytest.raises(Refusal, match="reviewed from here already"):
        do(campaign, "break_off")
    campaign.pass_time(campaign.state.now + HOUR)
    do(campaign, "break_off")
    assert asking(campaign).name == "haven"


def test_a_crew_can_cut_out_of_hyperspace_to_break_off():
    campaign = blind(review=[20])
    set_out(campaign, "Rim", 3, BLIND)
    do(campaign, "jump")
    do(campaign, "break_off")
    answer(campaign, "Neighbour")
    answer(campaign, HOUR)
    assert (campaign.state.ship.place.id, campaign.state.ship.voyage) == ("Neighbour", None)


def test_there_is_nothing_to_break_off_for_in_empty_space_or_in_a_system():
    campaign = blind(review=[20])
    with pytest.raises(Refusal, match="not in deep space"):
        do(campaign, "break_off")
    set_out(campaign, "Beyond", 2, BLIND, route="direct")
    go(campaign)
    answer(campaign, 0)
    do(campaign, "break_off")
    assert "no port or major lane" in crew_log(campaign)[-1]


def test_the_odds_of_a_mishap_cover_the_whole_journey():
    odds = assess(ship(skill="19", data_age=None), "Rim").odds
    assert (odds.success, odds.mishap) == (Fraction(1, 2), 1 - (Fraction(1, 4) + Fraction(1, 8)) / 2)
