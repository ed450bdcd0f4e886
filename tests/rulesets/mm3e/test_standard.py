from fractions import Fraction

import pytest

from navicomputer.engine.actions import repairs
from navicomputer.gametime import HOUR, MINUTE
from navicomputer.refusal import Refusal
from tests.rulesets.mm3e.shorthand import OBLIVIOUS, answer, asking, astrogator, ship, time_to_land
from tests.rulesets.shorthand import asked, member
from tests.support import assess, crew_log, do, fly_on, jump, plot, start


@pytest.mark.parametrize(
    ("youngest", "oldest", "dc"), [(0, 1, 5), (1, 4, 8), (4, 8, 10), (8, 16, 12), (16, 24, 15), (24, 999, 30)]
)
def test_the_age_of_the_data_sets_the_dc(youngest, oldest, dc):
    for age in (youngest * HOUR + 1, oldest * HOUR):
        world = ship(data_age=age)
        assert assess(world, "Rim").dc == dc
        assert world.ruleset.dial(world, None).band_at(0).effect == (f"DC {dc}" if dc < 30 else "Blind or starhop")


def test_as_printed_the_age_goes_on_the_check():
    assessment = assess(ship(data_age=20 * HOUR, house={"age_on_check": True}), "Rim")
    assert (assessment.dc, assessment.tally("bonus").total) == (10, 5)


@pytest.mark.parametrize("age", [None, 24 * HOUR + 1])
def test_a_standard_jump_takes_data(age):
    with pytest.raises(Refusal, match="no more than 24 hours old"):
        plot(start(ship(data_age=age)), "Rim", options={"mode": "standard"})


@pytest.mark.parametrize(
    ("options", "bonus", "plotting", "hours"),
    [
        ({}, 0, 2, 6),
        ({"rush": True}, -5, 1, 6),
        ({"shortcut": True}, -5, 2, 3),
        ({"rush": True, "shortcut": True}, -10, 1, 3),
    ],
)
def test_each_option_takes_five_off_the_check_and_a_rank_off_a_time(options, bonus, plotting, hours):
    campaign = start(ship(sheet={"hyperdrive": 4}), astrogation=[10 - bonus])
    assert assess(campaign.world, "Beyond", options=options).tally("bonus").total == bonus
    jump(campaign, "Beyond", options=options)
    assert campaign.state.now == plotting * MINUTE
    assert time_to_land(campaign) == hours * HOUR
    assert campaign.state.ship.place.id == "Beyond"


def test_the_odds_are_exact():
    odds = assess(ship(skill="3", data_age=20 * HOUR), "Rim").odds
    assert (odds.success, odds.mishap, odds.flights) == (Fraction(9, 20), Fraction(11, 20), None)
    assert [round(bar.chance * 20) for bar in odds.bars] == [0, 1, 5, 5, 5, 3, 1, 0]


def test_the_astrogator_uses_the_better_of_technology_and_expertise():
    for expertise, bonus in ((None, 4), (2, 4), (9, 9)):
        crew = (astrogator(technology=4, expertise=expertise), member(technology=20))
        assert assess(ship(crew=crew), "Rim").tally("bonus").total == bonus


def test_plotting_takes_a_navicomputer_or_an_astromech():
    assert "navicomputer or an astromech" in assess(ship(sheet={"navicomputer": False}), "Rim").obstacle
    assert assess(ship(sheet={"navicomputer": False}, crew=(member(astromech=True),)), "Rim").obstacle is None


def test_a_crew_that_notices_may_plot_again():
    campaign = start(ship(), astrogation=[9, 10], notice=[10])
    plot(campaign, "Rim")
    assert crew_log(campaign)[-1] == "Astrogator noticed an error in the plot"
    answer(campaign, "again")
    assert campaign.state.ship.course.sound
    assert campaign.state.now == 4 * MINUTE


@pytest.mark.parametrize(("choice", "kept"), [("keep", True), ("scrap", False)])
def test_or_keep_the_course_or_scrap_it(choice, kept):
    campaign = start(ship(), astrogation=[9], notice=[10])
    plot(campaign, "Rim")
    answer(campaign, choice)
    assert bool(campaign.state.ship.course) is kept


def test_everyone_in_a_team_check_may_notice():
    crew = (astrogator(), member("Second", helps=True, perception=3), member("Idle", perception=30))
    campaign = start(ship(crew=crew), astrogation=[1], help=[10], notice=[9, 7])
    plot(campaign, "Rim", options={"team": True})
    assert crew_log(campaign)[-1] == "Second noticed an error in the plot"
    assert asking(campaign).name == "second-thoughts"


def test_jumping_early_is_four_degrees_of_failure():
    campaign = start(ship(skill="30"))
    assert assess(campaign.world, "Rim", options={"early": True}).odds.mishap == 1
    jump(campaign, "Rim", options={"early": True})
    assert campaign.state.now == 0
    fly_on(campaign)
    assert asked(campaign, "mishap")[0].bonus == -3


@pytest.mark.parametrize(("face", "usual", "strict"), [(9, 0, -1), (4, -1, -2)])
def test_each_further_degree_of_failure_lowers_the_mishap_roll(face, usual, strict):
    for house, bonus in (({}, usual), ({"every_degree_counts": True}, strict)):
        campaign = start(ship(house=house), astrogation=[face], notice=OBLIVIOUS)
        jump(campaign, "Rim")
        fly_on(campaign)
        assert 0 < campaign.state.now - 2 * MINUTE < 6 * HOUR
        assert asked(campaign, "mishap")[0].bonus == bonus


def test_a_course_goes_stale_once_it_has_waited_into_another_band():
    campaign = start(ship(), astrogation=[20])
    plot(campaign, "Rim")
    do(campaign, "wait", time=2 * HOUR)
    with pytest.raises(Refusal, match="aged"):
        do(campaign, "jump")


def test_a_ship_that_drops_out_plots_afresh_with_the_same_data():
    campaign = start(ship(data_age=0), astrogation=[20])
    jump(campaign, "Rim")
    campaign.pass_time(3 * HOUR)
    do(campaign, "drop_out")
    assert campaign.state.ship.course is None
    assert assess(campaign.world, "Rim").dc == 8


def damage(campaign, key, label):
    world = campaign.world
    system = world.fitted[key]
    campaign.do(repairs.inflict(fault=next(f for f in world.ruleset.damage(world, system) if f.label == label)))


def test_the_safety_locks_the_drive_without_sensors_until_it_is_bypassed():
    campaign = start(ship())
    damage(campaign, "sensors", "Sensors destroyed")
    assert "safety" in assess(campaign.world, "Rim").obstacle
    do(campaign, "set_safety", safety="bypassed")
    assert assess(campaign.world, "Rim").obstacle is None


def test_losing_the_drive_in_flight_drops_the_ship_out_and_the_backup_can_go_on():
    campaign = start(ship(sheet={"backup_hyperdrive": 12}), astrogation=[20, 20])
    jump(campaign, "Rim")
    damage(campaign, "hyperdrive", "Hyperdrive damaged")
    assert not campaign.state.ship.voyage
    jump(campaign, "Rim")
    assert time_to_land(campaign) == 6 * HOUR


@pytest.mark.parametrize(("safety", "flying"), [("active", False), ("bypassed", True), ("removed", True)])
def test_only_a_ship_without_its_safety_runs_an_interdiction_field(safety, flying):
    campaign = start(ship(sheet={"safety": safety}), astrogation=[20])
    jump(campaign, "Rim")
    do(campaign, "interdict")
    if campaign.question:
        campaign.accept()
    assert bool(campaign.state.ship.voyage) is flying
