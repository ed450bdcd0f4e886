"""A bad jump, the condition track, and each row of the hazard tables."""

import pytest

from navicomputer.engine.actions.repairs import jobs
from navicomputer.engine.model.answers import Answer
from navicomputer.gametime import DAY, HOUR
from tests.rulesets.shorthand import asked, facts, labels, sheet_of
from tests.support import assess, do, fly_on, gm_log, jump, start, world_for

MINOR, MODERATE, MAJOR = 1, 9, 15


def struck(sheet=None, house=None, **faces):
    """Against DC 10 at +5, the first check misses by 4 and the second by 1, unless told otherwise."""
    world = world_for("saga", sheet={"hull": 210, "hull_most": 210} | (sheet or {}), house=house)
    jump(campaign := start(world, **{"astrogation": [1, 20], "notice": [4], "days": [3]} | faces), "Rim")
    fly_on(campaign)
    return campaign


def meet(*rolls, sheet=None, **faces):
    """Disabled by the bad jump, with 200 hull left."""
    return struck({"steps": 4} | (sheet or {}), astrogation=[1, 20], notice=[14], mishap=rolls, **faces)


def suffer(*rolls, **faces):
    (campaign := meet(*rolls, **faces)).accept()
    return campaign


def mend(campaign, steps):
    for _ in range(steps):
        do(campaign, "mend_step")


@pytest.mark.parametrize(("notice", "house", "lost"), [(4, {}, 10), (2, {}, 31), (4, {"first_shortfall": True}, 42)])
def test_a_bad_jump_costs_a_step_some_hull_and_double_the_time(notice, house, lost):
    (campaign := struck(house=house, notice=[notice])).accept()
    fly_on(campaign)
    assert (sheet_of(campaign).steps, sheet_of(campaign).hull) == (1, 210 - lost)
    assert (campaign.state.ship.place.id, campaign.state.now) == ("Rim", 60 + 6 * DAY)


def test_a_bad_jump_that_is_waved_off_keeps_its_time():
    (campaign := struck()).wave_off()
    fly_on(campaign)
    assert (sheet_of(campaign).steps, campaign.state.now) == (0, 60 + 3 * DAY)


@pytest.mark.parametrize("sheet", [{"steps": 4}, {"hull": 10}])
def test_a_disabled_ship_drops_out_and_cannot_jump(sheet):
    (campaign := struck(sheet, mishap=[MINOR, 15])).accept()
    ship = campaign.state.ship
    assert (ship.voyage, ship.place.id, facts(campaign)["Condition"]) == (None, None, "Disabled")
    assert assess(campaign.world, "Rim").obstacle == "The ship is disabled."


@pytest.mark.parametrize(
    ("roll", "tier"), [(1, "Minor"), (8, "Minor"), (9, "Moderate"), (14, "Moderate"), (15, "Major"), (19, "Major")]
)
def test_the_tiers(roll, tier):
    assert meet(roll, 1).question.tables[-1].request.label == f"{tier} hazards"


def test_a_tier_roll_of_20_rolls_twice_more():
    assert labels(suffer(20, MINOR, 15, MAJOR, 16)) == ["Micrometeors", "Black hole"]


def test_two_hazards_are_both_in_the_headline():
    campaign = meet(20, MINOR, 15, MAJOR, 16)
    alert = campaign.question.alert
    campaign.accept()
    assert (alert.name, len(alert.line.splitlines())) == ("Micrometeors and Black hole", 2)
    assert campaign.state.ship.alert == alert


@pytest.mark.parametrize(
    ("tier", "rolls", "penalty"), [(MINOR, (1, 8), 10), (MODERATE, (1, 8), 25), (MAJOR, (7, 10), 55)]
)
def test_dust_blinds_the_sensors_by_the_square(tier, rolls, penalty):
    for roll in rolls:
        do(campaign := suffer(tier, roll, sensors=[1]), "use_sensors", squares=11)
        assert any(line.startswith(f"Use Computer check: 1 − {penalty} =") for line in gm_log(campaign))


@pytest.mark.parametrize(
    ("tier", "rolls", "each_round", "dice"),
    [
        (MINOR, (9, 14), 1, "4d6"),
        (MODERATE, (9, 14), 2, "6d6"),
        (MAJOR, (1, 6, 14, 15), 5, "8d6"),
        (MAJOR, (11, 13), 1, "4d6"),
    ],
)
def test_what_lies_ahead_must_be_dodged(tier, rolls, each_round, dice):
    for roll in rolls:
        campaign = meet(tier, roll, pilot=[15], damage=[20])
        assert not asked(campaign, "damage")
        campaign.answer(Answer(value=2), "delay#0")
        assert asked(campaign, "pilot")[0].target == 15 + 2 * each_round
        assert str(asked(campaign, "damage")[0].dice) == dice
        campaign.accept()
        assert (sheet_of(campaign).hull, sheet_of(campaign).salvage) == (180, 0)


@pytest.mark.parametrize(
    ("tier", "rolls", "lost"), [(MINOR, (15, 18), 1), (MODERATE, (19, 20), 2), (MAJOR, (16, 17), 5)]
)
def test_lost_armour_lets_attacks_in(tier, rolls, lost):
    for roll in rolls:
        campaign = suffer(tier, roll, sheet={"reflex": 24})
        do(campaign, "take_hit", attack=13 - lost, damage=7)
        do(campaign, "take_hit", attack=14 - lost, damage=20)
        assert sheet_of(campaign).hull == 180


@pytest.mark.parametrize("roll", [19, 20])
def test_scrambled_computers_last_until_the_last_step_is_mended(roll):
    campaign = suffer(MINOR, roll, repair=[19, *[20] * 5])
    began = campaign.state.now
    assert next(job for job in jobs(campaign.world) if job.label == "Scrambled computers").repair.dc == 20
    mend(campaign, 5)
    assert assess(campaign.world, "Rim").tally("bonus").total == 5 - 1 - 5
    mend(campaign, 1)
    assert (labels(campaign), campaign.state.now - began) == ([], 6 * HOUR)


@pytest.mark.parametrize("roll", [15, 18])
def test_radiation_means_a_new_plot_at_minus_5(roll):
    mend(campaign := suffer(MODERATE, roll, repair=[20] * 5), 5)
    assert (campaign.state.ship.course, assess(campaign.world, "Rim").tally("bonus").total) == (None, 0)
    jump(campaign, "Rim")
    assert labels(campaign) == []


def test_cargo_that_is_avoided_can_be_sold_at_a_port():
    campaign = suffer(MAJOR, 11, pilot=[15], tons=[40], price=[55])
    do(campaign, "call_tow", price=0)
    do(campaign, "sell_salvage")
    assert (campaign.state.ship.credits, sheet_of(campaign).salvage) == (50_000 + 40 * 550, 0)


@pytest.mark.parametrize(("roll", "backup", "rating"), [(18, None, 15), (19, 20, 15), (19, 12, 12)])
def test_a_burnt_out_drive_comes_back_as_class_15(roll, backup, rating):
    campaign = suffer(MAJOR, roll, sheet={"backup_hyperdrive": backup}, repair=[20, 20])
    do(campaign, "rig_drive")
    assert not campaign.world.works("hyperdrive")
    crew = [each.but(skills=each.skills | {"mechanics": 10}) for each in campaign.state.ship.crew]
    do(campaign, "refit", design=campaign.state.ship.design.but(crew=crew))
    do(campaign, "rig_drive")
    assert assess(campaign.world, "Hutt").time_range == (rating * DAY, 6 * rating * DAY)


def test_a_gas_giant_takes_a_tenth_more():
    assert sheet_of(suffer(MAJOR, 20)).hull == 200 - 21


def test_shields_and_damage_reduction_come_off_a_hit():
    campaign = start(world_for("saga", sheet={"shields": 15, "shields_most": 15, "damage_reduction": 10}))
    do(campaign, "take_hit", damage=15)
    do(campaign, "take_hit", damage=40, steps=2)
    assert (sheet_of(campaign).hull, sheet_of(campaign).shields, facts(campaign)["Condition"]) == (105, 10, "−2")
