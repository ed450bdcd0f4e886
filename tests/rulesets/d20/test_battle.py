"""The battle damage table, what each row does to later rules, and its repair."""

import pytest

from navicomputer.gametime import DAY, HOUR, MINUTE
from navicomputer.refusal import Refusal
from tests.rulesets.d20.shorthand import CALM, hit, repair_first, ship
from tests.rulesets.shorthand import facts, labels, member, sheet_of
from tests.support import assess, do, fly_on, jump, plot, start, world_for

BARE = {"shields": 0, "hull": 5000, "hull_most": 5000}


def damaged(*totals, world=None, faces=None, **sheet):
    """After direct hits whose battle damage rolls come to those totals."""
    campaign = start(world or ship(**BARE | sheet), battle=[10] * len(totals), **faces or {})
    for total in totals:
        hit(campaign, total - 10)
    return campaign


@pytest.mark.parametrize(
    ("low", "label", "dc", "price"),
    [
        (31, "Stabilizers damaged", 15, 1000),
        (36, "Sensors damaged", 15, 750),
        (41, "Computers damaged", 15, 1500),
        (46, "Ion engines damaged", 16, 1250),
        (51, " disabled", 17, 1000),
        (56, "Minor weapon damage", 18, 1500),
        (61, "Minor hyperdrive damage", 20, 1750),
        (66, "Computers destroyed", 20, 2000),
        (71, "Ion engines destroyed", 20, 2000),
        (76, "Shield generator destroyed", None, None),
        (81, "Major weapon damage", None, None),
        (86, "Major hyperdrive damage", None, None),
    ],
)
def test_each_row_at_both_its_ends(low, label, dc, price):
    for total in (low, low + 4):
        (fault,) = damaged(total, cost_factor=3).state.ship.faults
        assert fault.label.endswith(label)
        expected = (dc, 3 * price, False) if price else (None, 5000, True)
        assert (fault.repair.dc, fault.repair.credits, fault.repair.at_port) == expected


def test_30_does_nothing_more():
    campaign = damaged(30)
    assert (labels(campaign), sheet_of(campaign).hull) == ([], 5000 - 20)


def test_damage_comes_off_the_shields_first_and_only_a_hit_that_finds_none_is_direct():
    campaign = start(ship(), battle=[1])
    hit(campaign, 50)
    assert (sheet_of(campaign).shields, sheet_of(campaign).hull, labels(campaign)) == (0, 100, [])
    hit(campaign, 30)
    assert labels(campaign) == ["Stabilizers damaged"]


@pytest.mark.parametrize(("hull", "result"), [(60, []), (59, ["Computers damaged"])])
def test_a_ship_below_half_before_the_hit_adds_20(hull, result):
    assert labels(damaged(25, hull=hull, hull_most=120)) == result


@pytest.mark.parametrize(
    ("sheet", "damage", "faces", "result"),
    [
        ({}, 71, [20, 1, 6], ["Sensors damaged", "Computers damaged"]),
        ({"hull": 2000}, 51, [20, 1, 20], ["Ion engines damaged", "Minor hyperdrive damage"]),
        ({}, 150, [1, 16, 1, 4, 1], ["Sensors damaged", "Computers damaged", "Shield generator destroyed"]),
    ],
)
def test_widespread_damage_rolls_twice_with_half(sheet, damage, faces, result):
    campaign = start(ship(**BARE | sheet), battle=faces)
    hit(campaign, damage)
    assert labels(campaign) == result


@pytest.mark.parametrize(
    ("sheet", "totals", "last"),
    [
        ({"weapons": 0}, [56], "Minor hyperdrive damage"),
        ({"weapons": 1}, [56, 56], "Minor hyperdrive damage"),
        ({"weapons": 2}, [56, 56], "Minor weapon damage"),
        ({"shields_most": 0}, [76], "Major weapon damage"),
        ({}, [66, 66], "Ion engines destroyed"),
        ({}, [66, 41], "Ion engines damaged"),
        ({"backup_hyperdrive": 10}, [86, 86], "Backup drive destroyed"),
    ],
)
def test_a_row_that_doesnt_apply_moves_up(sheet, totals, last):
    assert labels(damaged(*totals, **sheet))[-1] == last


def test_with_no_row_left_up_to_90_nothing_more_happens():
    assert labels(damaged(86, 86)) == ["Major hyperdrive damage"]


def test_penalties_show_on_the_ship_and_bear_on_the_plot():
    campaign = damaged(31, 36, 41)
    assert (facts(campaign)["Attacks"], facts(campaign)["Sensor use"]) == ("−4", "−4")
    assert assess(campaign.world, "Rim").tally("bonus").total == 5 - 2
    assert facts(damaged(41, 66))["Attacks"] == "−4"


def test_without_computers_only_a_trained_astrogator_can_plot_and_without_the_bonus():
    assert assess(damaged(66).world, "Rim").tally("bonus").total == 0
    slicer = world_for("d20", sheet=BARE, crew=(member(computer_use_trained=True),))
    assert "no working navicomputer" in assess(damaged(66, world=slicer).world, "Rim").obstacle


def test_damaged_ion_engines_are_slower_and_destroyed_ones_go_nowhere():
    campaign = damaged(46)
    do(campaign, "fly_sublight", to="orbit")
    assert campaign.state.now == 1.5 * MINUTE
    for action in (lambda stuck: do(stuck, "fly_sublight", to="orbit"), lambda stuck: plot(stuck, "Rim")):
        with pytest.raises(Refusal, match="ion engines"):
            action(damaged(71))


def test_shields_recharge_only_with_a_generator():
    campaign = start(ship(shields=0))
    do(campaign, "recharge_shields")
    assert sheet_of(campaign).shields == 30
    with pytest.raises(Refusal, match="generator"):
        do(damaged(76), "recharge_shields")


@pytest.mark.parametrize(("totals", "rating"), [([61], 6), ([61, 61], 18), ([86], 12), ([61, 86], 12)])
def test_drive_damage_triples_the_class_or_falls_back_on_the_backup(totals, rating):
    assert assess(damaged(*totals, hyperdrive=2, backup_hyperdrive=12).world, "Rim").time.total == rating * 72 * HOUR


def test_with_both_drives_gone_the_ship_cant_jump():
    with pytest.raises(Refusal, match="no working hyperdrive"):
        plot(damaged(86, 86, backup_hyperdrive=12), "Rim")


def test_a_drive_lost_in_flight_leaves_the_rest_to_the_backup():
    campaign = start(ship(**BARE, backup_hyperdrive=10), battle=[10], daily=CALM)
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.now + 2 * DAY)
    hit(campaign, 76)
    do(campaign, "jump")
    fly_on(campaign)
    assert (campaign.state.ship.place.id, campaign.state.now) == ("Rim", MINUTE + 2 * DAY + 10 * DAY)


def test_a_course_is_given_up_once_the_drive_would_take_it_past_the_limit():
    campaign = start(ship(**BARE, hyperdrive=100), battle=[10] * 4, daily=CALM)
    jump(campaign, "Rim")
    for _ in range(4):
        assert campaign.state.ship.course
        hit(campaign, 51)
    assert campaign.state.ship.course is None


def test_an_unflown_course_goes_stale_when_the_drive_changes():
    campaign = start(ship(**BARE), battle=[10])
    plot(campaign, "Rim")
    hit(campaign, 51)
    with pytest.raises(Refusal, match="drive changed"):
        do(campaign, "jump")


def test_a_repair_costs_time_at_each_try_and_credits_when_it_works():
    campaign = damaged(31, faces={"repair": [14, 15]})
    for hours, credits, left in ((8, 50_000, 1), (16, 49_000, 0)):
        repair_first(campaign)
        state = campaign.state
        assert (state.now, state.ship.credits, len(state.ship.faults)) == (hours * HOUR, credits, left)


def test_a_replacement_takes_three_days_in_port():
    campaign = damaged(86)
    repair_first(campaign)
    assert (campaign.state.now, campaign.state.ship.credits, labels(campaign)) == (3 * DAY, 45_000, [])


def test_a_ship_at_hull_0_is_crippled_until_patched():
    campaign = damaged(20, hull=10, hull_most=10)
    assert "crippled" in assess(campaign.world, "Rim").obstacle
    do(campaign, "patch_hull")
    assert (sheet_of(campaign).hull, campaign.state.now, campaign.state.ship.credits) == (10, 96 * HOUR, 46_000)
