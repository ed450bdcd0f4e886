"""The daily roll, and the seven mishaps check by check."""

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.status import Condition
from navicomputer.gametime import DAY, MINUTE
from navicomputer.refusal import Refusal
from navicomputer.table.table import Table
from tests.rulesets.d20.shorthand import CALM, SURE, meet, repair_first, ship, suffer
from tests.rulesets.shorthand import asked, labels, sheet_of
from tests.support import assess, do, fly_on, jump, plot, start, world_for


def struck_on(world, destination, daily, check=20, **trip):
    """The day of the first mishap, if there is one."""
    campaign = start(world, astrogation=[check], daily=[*daily, *CALM])
    jump(campaign, destination, **trip)
    departed = campaign.state.ship.voyage.departed
    fly_on(campaign)
    return (campaign.state.now - departed) // DAY + 1 if campaign.question else None


@pytest.mark.parametrize(("daily", "day"), [([17] * 4, None), ([18], 1), ([17, 17, 17, 18], 4), ([1] * 4 + [20], None)])
def test_each_day_brings_a_mishap_on_18(daily, day):
    assert struck_on(ship(), "Loner", daily) == day


@pytest.mark.parametrize(("daily", "day"), [([14] * 4, None), ([14, 15], 2)])
def test_a_12_against_dc_15_adds_3_to_every_day(daily, day):
    assert struck_on(world_for("d20", data_age=2 * DAY), "Loner", daily, check=12 - 5) == day


@pytest.mark.parametrize(("late", "day"), [([16, 15], None), ([17], 11), ([16, 16], 12)])
def test_each_day_after_the_tenth_adds_one(late, day):
    assert struck_on(ship(hyperdrive=3), "Loner", [17] * 10 + late) == day


@pytest.mark.parametrize(
    ("origin", "destination", "house", "daily", "day"),
    [
        ("Home", "Rim", {}, [19] * 3, None),
        ("Home", "Rim", {}, [19, 20], 2),
        ("Home", "Rim", {"bad_plot_loses_shelter": True}, [19], 1),
        ("Middle", "Spur", {}, [19], 1),
        ("Middle", "Spur", {"minor_lanes_shelter": True}, [19, 19], None),
        ("Home", "Spur", {}, [19, 19, 19], 3),
    ],
)
def test_on_a_major_lane_only_a_natural_20_counts(origin, destination, house, daily, day):
    world = world_for("d20", origin, data_age=None, house=house)
    assert struck_on(world, destination, daily, check=1, route="lanes") == day


def test_a_day_begun_is_rolled_for():
    assert struck_on(world_for("d20", "Middle"), "Spur", [1, 18]) == 2


def test_the_shortfall_stops_at_the_first_mishap_and_the_course_resumes():
    campaign = suffer(18, astrogation=[1], daily=[14, *[17] * 4], pilot=SURE)
    do(campaign, "jump")
    fly_on(campaign)
    assert (campaign.state.ship.place.id, campaign.state.now) == ("Loner", MINUTE + 4 * DAY)


def test_a_rest_stop_starts_the_day_count_again():
    campaign = start(ship(hyperdrive=3), astrogation=[20], daily=[17] * 12)
    jump(campaign, "Loner", options={"rest": True})
    fly_on(campaign)
    assert (campaign.state.ship.place.id, campaign.state.now) == (None, MINUTE + 10 * DAY)
    do(campaign, "jump")
    fly_on(campaign)
    assert campaign.state.ship.place.id == "Loner"


@pytest.mark.parametrize(
    ("faces", "name"),
    [
        (range(1, 4), "Black hole"),
        (range(4, 8), "Uncharted asteroid field"),
        (range(8, 12), "Dense asteroid field"),
        (range(12, 16), "Gas nebula"),
        (range(16, 18), "Dust cloud"),
        (range(18, 20), "Radiation field"),
        ([20], "Strong radiation field"),
    ],
)
def test_the_mishap_table(faces, name):
    assert {meet(face).question.alert.name for face in faces} == {name}


def test_a_4_can_be_the_black_hole():
    assert meet(4, world_for("d20", house={"four_is_black_hole": True})).question.alert.name == "Black hole"


@pytest.mark.parametrize(("mishap", "dc"), [(1, 20), (12, 20), (18, 20), (20, 25)])
def test_a_pilot_who_meets_the_dc_comes_to_no_harm(mishap, dc):
    pilot = ship().ship.crew[0].but(skills={"astrogation_trained": True, "pilot": 5})
    campaign = meet(mishap, world_for("d20", crew=(pilot,)), pilot=[dc - 5])
    assert [roll.target for roll in asked(campaign, "pilot")] == [dc]
    campaign.accept()
    after = campaign.state.ship
    assert (after.faults, after.voyage, after.place.id, after.course.resumed) == ((), None, None, True)


def test_a_black_hole_throws_the_ship_somewhere_at_random():
    ships = [suffer(1, world_for("d20", seed=seed), pilot=[19]).state.ship for seed in range(8)]
    assert len({each.place.square for each in ships}) > 3
    assert all(each.course is None and each.place.id is None for each in ships)


@pytest.mark.parametrize(("mishap", "dice"), [(4, "2d10"), (8, "4d10")])
def test_an_asteroid_field_takes_a_harder_check_each_minute_and_doubles_its_damage(mishap, dice):
    campaign = meet(mishap, minutes=[4], pilot=[15, 15, 17, 17], damage=[10, 12])
    assert str(asked(campaign, "minutes")[0].dice) == "3d4"
    assert [roll.target for roll in asked(campaign, "pilot")] == [15, 16, 17, 18]
    assert [str(roll.dice) for roll in asked(campaign, "damage")] == [dice, dice]
    assert asked(campaign, "battle") == []
    struck = campaign.state.now
    campaign.accept()
    assert (sheet_of(campaign).shields, sheet_of(campaign).hull) == (0, 120 - (20 + 24 - 30))
    assert campaign.state.now == struck + 4 * MINUTE


def test_an_asteroid_on_the_bare_hull_does_battle_damage_that_the_next_check_feels():
    campaign = meet(4, ship(shields=0), minutes=[3], pilot=[1, 20, 20], damage=[10], battle=[11])
    assert [roll.bonus for roll in asked(campaign, "pilot")] == [0, -2, -2]


def test_a_nebula_blinds_the_ship_until_the_gm_clears_it():
    campaign = suffer(12, pilot=[19])
    assert campaign.state.ship.course is None
    assert assess(campaign.world, "Loner").tally("bonus").total == 5 - 10
    assert [term.value for term in campaign.state.ship.modifiers("pilot")] == [-10]
    with pytest.raises(Refusal, match="until the GM clears it"):
        repair_first(campaign)
    do(campaign, "clear_fault", id=campaign.state.ship.faults[0].id)
    assert assess(campaign.world, "Loner").tally("bonus").total == 5


def test_dust_disables_all_but_life_support_until_days_of_work_and_a_check():
    campaign = suffer(16, ship(backup_hyperdrive=10), repair_days=[8, 4, 1], repair=[19, 19, 20])
    working = [each.label for each in Table(campaign).view().ship.systems if each.condition is Condition.OK]
    assert working == ["Life support", "Hull"]
    with pytest.raises(Refusal, match="no working hyperdrive"):
        do(campaign, "jump")
    job, before = campaign.state.ship.faults[0].repair, campaign.state
    assert (str(job.days), str(job.days_after_failure)) == ("2d4", "d4")
    repair_first(campaign)
    after = campaign.state
    assert (after.now - before.now, after.ship.faults, after.ship.credits) == (13 * DAY, (), before.ship.credits)


def test_radiation_disables_one_system():
    (fault,) = suffer(18, ship(cost_factor=2), pilot=[19]).state.ship.faults
    assert (fault.condition, fault.repair.dc, fault.repair.credits) == (Condition.DISABLED, 20, 2 * 1000)
    assert not fault.repair.at_port


@pytest.mark.parametrize("face", [1, 4])
def test_strong_radiation_disables_1d4_plus_1_systems_that_need_a_shipyard(face):
    campaign = suffer(20, pilot=[20], systems=[face])
    assert len(set(labels(campaign))) == face + 1
    with pytest.raises(Refusal, match="shipyard"):
        repair_first(campaign)
    do(campaign, "call_tow", price=0)
    repair_first(campaign)
    assert (len(labels(campaign)), campaign.state.ship.credits) == (face, 50_000 - 1500)


def test_a_mishap_that_is_waved_off_leaves_the_voyage_as_planned():
    campaign = meet(16)
    campaign.wave_off()
    fly_on(campaign)
    assert (campaign.state.ship.place.id, campaign.state.now, labels(campaign)) == ("Loner", MINUTE + 4 * DAY, [])


@pytest.mark.parametrize("mishap", [1, 4, 8, 12, 18])
def test_a_mishap_weathered_at_rest_leaves_the_ship_and_its_unflown_course_as_they_were(mishap):
    campaign = start(ship(), astrogation=[1], mishap=[mishap], pilot=SURE, minutes=[3])
    plot(campaign, "Loner")
    before = campaign.state.ship
    do(campaign, "cause_mishap")
    campaign.accept()
    assert campaign.state.ship.but(alert=None, rolls_made=before.rolls_made) == before


def test_a_coming_mishap_does_not_show_in_the_cockpit():
    def view(daily):
        campaign = start(ship(), astrogation=[20], daily=[1, daily], strike=[DAY - 1])
        jump(campaign, "Loner")
        campaign.pass_time(campaign.state.now + DAY + 600)
        return Table(campaign).view()

    assert view(20) == view(1)


def test_disabled_stabilizers_hinder_the_pilot_as_damaged_ones_do():
    campaign = meet(18, pilot=[1])
    campaign.answer(Answer(value="stabilizers"), "system#0")
    campaign.accept()
    assert [term.value for term in campaign.state.ship.modifiers("pilot")] == [-2]
