"""What the crew sees of a hop before making it, what they can do about it, and what the GM is told."""

from collections import Counter

import pytest

from navicomputer.engine.model.state import Asking
from navicomputer.engine.session.campaign import Campaign
from navicomputer.gametime import HOUR, MINUTE
from navicomputer.table.pace import TRIP_LENGTH
from navicomputer.table.table import Table
from tests.rulesets.mm3e.shorthand import (
    BLIND,
    HOP,
    answer,
    asking,
    astrogator,
    go,
    hopper,
    set_out,
    ship,
    time_to_land,
    to_go,
)
from tests.rulesets.shorthand import member
from tests.support import Wall, assess, crew_log, do, plot, start

NONSTOP = HOP | {"nonstop": True}


def minutes_shown(campaign):
    return Table(campaign).view().course.jump_seconds / MINUTE


def test_the_crew_sees_a_hops_length_and_may_plot_again():
    campaign = start(hopper("10"), astrogation=[1, 15])
    set_out(campaign, "Rim", 3)
    assert (minutes_shown(campaign), crew_log(campaign)[-1]) == (8, "Starhop 1 plotted toward Rim, 8m")
    do(campaign, "plot")
    assert (minutes_shown(campaign), campaign.state.now, to_go(campaign)) == (1, 4 * MINUTE, 3)


def test_a_blind_jump_shows_no_length():
    campaign = start(hopper())
    set_out(campaign, "Rim", 3, BLIND)
    assert Table(campaign).view().course.jump_seconds is None


def test_an_unnoticed_failure_shows_a_length_drawn_as_a_successs_would_be():
    campaign, shown = start(hopper("0"), astrogation=[1] * 60), Counter()
    set_out(campaign, "Rim", 3)
    for _ in range(44):
        shown[minutes_shown(campaign)] += 1
        do(campaign, "plot")
    # 10 to 14 is one degree, 15 to 19 two, and a natural 20 four.
    assert set(shown) <= {8, 4, 1}
    assert min(shown[8], shown[4]) > 10 > shown[1]


def test_where_no_success_is_possible_it_shows_one_degree():
    campaign = start(hopper("-30"))
    set_out(campaign, "Rim", 3)
    assert minutes_shown(campaign) == 8


def test_no_length_is_shown_until_the_gms_perception_roll_is_settled():
    crew = (astrogator(senses_errors=True, technology=-5),)
    campaign = start(hopper(crew=crew), asking=Asking.ALL)
    plot(campaign, "Rim", options=HOP)
    for value in (1, 3, 2):
        answer(campaign, value)
    assert Table(campaign).view().course is None
    answer(campaign, 1)
    assert minutes_shown(campaign) > 0


def test_a_noticed_failure_shows_its_true_length():
    campaign = start(hopper(crew=(astrogator(senses_errors=True),)), astrogation=[9], notice=[20])
    set_out(campaign, "Rim", 3)
    answer(campaign, "keep")
    assert minutes_shown(campaign) == 15


@pytest.mark.parametrize(("settle", "seconds"), [("accept", 2 * HOUR), ("wave_off", 8 * MINUTE)])
def test_the_mishap_strikes_within_the_length_shown_which_holds_if_it_is_waved_off(settle, seconds):
    campaign = start(hopper("-30"), mishap=[17])
    set_out(campaign, "Rim", 3)
    go(campaign)
    assert campaign.state.now - campaign.state.ship.voyage.departed < 8 * MINUTE
    getattr(campaign, settle)()
    assert time_to_land(campaign) == seconds


@pytest.mark.parametrize(
    ("options", "skill", "mishap"), [(HOP, "60", 1), (HOP, "-30", 17), (HOP, "-30", 20), (BLIND, "60", 1)]
)
def test_every_jump_of_a_journey_plays_for_the_same_real_time(options, skill, mishap):
    campaign, wall = start(hopper(skill), mishap=[mishap], rank=[7]), Wall()
    set_out(campaign, "Rim", 3, options)
    table = Table(campaign, wall)
    table.pace.jump_now()
    while campaign.state.ship.voyage and wall.time < 2 * TRIP_LENGTH:
        while not table.pace.running and campaign.state.ship.voyage:
            if question := campaign.question:
                table.pace.do(Campaign.accept if question.alert else Campaign.answer)
            else:
                table.pace.go_on()
        wall.time += 0.1
        table.pace.tick()
    assert wall.time == pytest.approx(TRIP_LENGTH, abs=0.5)


def test_hopping_nonstop_the_crew_may_hop_plot_again_or_stop():
    campaign = start(hopper("20"), astrogation=[10, 1, 19, 10])
    set_out(campaign, "Rim", 9, NONSTOP)
    go(campaign)
    assert (asking(campaign).name, campaign.state.ship.voyage) == ("next-hop", None)
    answer(campaign, "again")
    assert asking(campaign).options["hop"] == f"Make the hop, {minutes_shown(campaign):g}m"
    answer(campaign, "stop")
    assert (campaign.question, campaign.state.ship.course, to_go(campaign)) == (None, None, 8)
    do(campaign, "press_on")
    answer(campaign, "hop")
    assert campaign.state.ship.voyage


def test_with_no_chance_of_success_stopping_is_offered_first():
    campaign = start(hopper("0"), astrogation=[15])
    set_out(campaign, "Rim", 9, NONSTOP)
    go(campaign)
    assert asking(campaign).default == "stop"


def test_the_next_hops_roll_can_be_cancelled():
    campaign = start(hopper(), asking=Asking.PLAYERS)
    set_out(campaign, "Rim", 9, NONSTOP)
    campaign.answer()
    go(campaign)
    campaign.cancel()
    assert (campaign.question, campaign.state.ship.course, to_go(campaign)) == (None, None, 8)


@pytest.mark.parametrize(
    ("options", "time", "scopes"),
    [
        ({}, "6h", ("", "")),
        (HOP, "8m a hop", (", next hop", ", any hop")),
        (BLIND, "16h a jump", (", next jump", ", any jump")),
    ],
)
def test_figures_for_one_jump_of_many_say_so(options, time, scopes):
    assessment = assess(hopper(), "Rim", options=options)
    assert (assessment.time_text, assessment.odds.scopes) == (time, scopes)


def test_the_plotter_and_the_verdict_follow_the_gms_number_of_jumps():
    campaign = start(ship(skill="19", data_age=None), astrogation=[19], rank=[1])
    set_out(campaign, "Twin", 3, BLIND)
    assessment = assess(campaign.world, "Twin", options=BLIND)
    assert any(note.startswith("Secret: 3 jumps to go") for note in assessment.notes)
    assert assessment.odds.mishap == 1 - 0.5**3
    do(campaign, "set_jumps_to_go", count=5)
    assert campaign.state.ship.course.verdict.endswith("Jump 1 of 5 takes 2h.")


@pytest.mark.parametrize(
    ("skill", "row"), [(30, ("Team check", "+5")), (0, ("Team check, likeliest of −2 to +5", "+2"))]
)
def test_the_team_bonus_is_a_term_in_the_plotter_and_counts_once(skill, row):
    world = ship(crew=(astrogator(technology=3), member(helps=True, technology=skill)))
    assert assess(world, "Rim", options={"team": True}).tally("bonus").rows[-1] == row
    campaign = start(world, help=[20], astrogation=[10])
    plot(campaign, "Rim", options={"team": True})
    assert campaign.state.ship.course.tallies[-1].total == 3 + 5
