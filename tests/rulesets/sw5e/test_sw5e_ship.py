"""Each row of the early jump's table, the refit, and what a ship's size decides."""

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.ship_description import Game, Points, ShipDescription
from navicomputer.engine.model.state import Asking
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import ruleset_named
from navicomputer.table.table import Table
from tests.rulesets.shorthand import asked, labels, member, sheet_of
from tests.support import assess, crew_log, do, fly_on, plot, start, world_for


def early(*faces, rounds=0, sheet=None, **others):
    """Each round solves two equations."""
    campaign = start(world_for("sw5e", sheet=sheet, data_age=0), astrogation=[16] * rounds, mishap=faces, **others)
    plot(campaign, "Rim", options={"rounds": rounds})
    while campaign.question:
        campaign.answer()
    do(campaign, "jump")
    fly_on(campaign)
    if campaign.question:
        campaign.accept()
    return campaign


def hindered(campaign):
    campaign.do(gm.ask_for(asking=Asking.PLAYERS))
    found = []
    for skill in ("maneuver", "scan", "probe", "intelligence"):
        do(campaign, "make_check", skill=skill)
        found += [skill] * (str(campaign.question.exchanges[-1].request.dice) == "lower of 2d20")
        campaign.answer()
    return found


@pytest.mark.parametrize("roll", [1, 2])
def test_the_hyperdrive_is_out_until_a_refit(roll):
    campaign = early(roll, 6)
    assert (campaign.state.ship.voyage, campaign.world.works("hyperdrive")) == (None, False)
    do(campaign, "call_tow")
    do(campaign, "begin_refit")
    assert labels(campaign) == []


@pytest.mark.parametrize("roll", [3, 5])
def test_a_surge_takes_a_tenth_of_the_hull_and_halves_the_shields_recovery(roll):
    campaign = early(roll, sheet={"shields": 0, "shield_regeneration": 10})
    do(campaign, "regenerate_shields")
    assert (sheet_of(campaign).hull, sheet_of(campaign).shields) == (36, 5)


@pytest.mark.parametrize("roll", [6, 8])
def test_stripped_armour_is_2_off_the_ac(roll):
    campaign = early(roll, sheet={"armour_class": 15})
    do(campaign, "take_hit", attack=12, damage=1)
    do(campaign, "take_hit", attack=13, damage=10)
    assert sheet_of(campaign).shields == 20


@pytest.mark.parametrize(
    ("rolls", "skills"), [((9, 11), ["maneuver"]), ((12, 14), ["probe", "intelligence"]), ((15, 17), ["scan", "probe"])]
)
def test_the_rows_that_give_disadvantage(rolls, skills):
    for roll in rolls:
        assert hindered(early(roll)) == skills


def test_corrupted_computers_cancel_the_advantage_of_fresh_data():
    fly_on(campaign := early(12))
    do(campaign, "buy_data")
    assert "cancel" in assess(campaign.world, "Home", options={"rounds": 3}).notes[0]


@pytest.mark.parametrize(("roll", "save", "lost"), [(18, 12, 15), (19, 13, 7)])
def test_dumped_cargo_does_three_hull_dice_and_can_be_salvaged(roll, save, lost):
    campaign = early(
        roll, sheet={"constitution_save": 2, "shields": 5}, save=[save], damage=[15], tons=[20], price=[30]
    )
    assert (sheet_of(campaign).shields, sheet_of(campaign).hull, sheet_of(campaign).salvage) == (0, 45 - lost, 6000)
    do(campaign := start(world_for("sw5e"), mishap=[roll]), "cause_mishap")
    assert str(asked(campaign, "damage")[0].dice) == "3d8"


@pytest.mark.parametrize(("rounds", "face"), [(1, 18), (1, 20), (4, 12), (4, 20)])
def test_20_and_over_is_nothing_and_the_crew_hears_of_no_roll(rounds, face):
    fly_on(campaign := early(face, rounds=rounds))
    assert (campaign.state.ship.place.id, labels(campaign)) == ("Rim", [])
    assert not any("Clear run" in line for line in crew_log(campaign))


def test_the_gm_may_type_a_die_over_a_clear_run():
    campaign = start(world_for("sw5e", data_age=0), astrogation=[16], mishap=[20])
    plot(campaign, "Rim", options={"rounds": 1})
    while campaign.question:
        campaign.answer()
    do(campaign, "jump")
    fly_on(campaign)
    assert (campaign.question.alert.name, Table(campaign).view().alert) == ("Clear run", None)
    campaign.answer(Answer(value=5), campaign.question.tables[0].key)
    campaign.accept()
    assert labels(campaign) == ["Stripped armour"]


def test_a_natural_1_also_rolls_again():
    campaign = early(1, 10, rounds=3)
    assert labels(campaign) == ["Stripped armour", "Burnt sensors"]
    assert campaign.state.ship.alert.name == "Stripped armour and Burnt sensors"


def test_with_none_done_a_20_comes_out_unhurt_in_an_unknown_place():
    campaign = early(20)
    ship = campaign.state.ship
    assert (ship.faults, ship.voyage, Table(campaign).view().place) == ((), None, "Position unknown")
    assert ship.place.id != "Rim" and not any(ship.place.name in line for line in crew_log(campaign)[1:])
    plot(campaign, "Rim")
    assert campaign.state.ship.position_known


@pytest.mark.parametrize(
    ("size", "price", "hours", "fuel_price", "tank"),
    [
        ("tiny", 50, 4, 25, 5),
        ("small", 100, 8, 50, 10),
        ("medium", 200, 24, 100, 30),
        ("large", 1000, 72, 1000, 300),
        ("huge", 10_000, 5 * 24, 10_000, 600),
        ("gargantuan", 100_000, 35 * 24, 100_000, 1800),
    ],
)
def test_a_refit_and_fuel_go_by_size(size, price, hours, fuel_price, tank):
    world = world_for("sw5e", sheet={"size": size, "hull": 10})
    campaign = start(world.with_state(world.state.with_ship(credits=200_000)), patch=[3, 4])
    do(campaign, "patch_hull")
    do(campaign, "patch_hull")
    assert sheet_of(campaign).hull == 17
    do(campaign, "begin_refit")
    assert (campaign.state.ship.credits, campaign.state.now) == (200_000 - 2 * price, hours * HOUR)
    assert (sheet_of(campaign).hull, sheet_of(campaign).hull_dice_spent) == (40, 0)
    figures = world.ruleset.cost_figures(world, world.house.cost_figures)
    assert (figures.fuel_price, figures.fuel_capacity) == (fuel_price, tank)


@pytest.mark.parametrize(
    ("size", "portions", "docking"),
    [
        ("tiny", 10, 20),
        ("small", 10, 20),
        ("medium", 120, 40),
        ("large", 240_000, 100),
        ("huge", 9_600_000, 1000),
        ("gargantuan", 576_000_000, 10_000),
    ],
)
def test_food_and_docking_go_by_size(size, portions, docking):
    world = world_for("sw5e", sheet={"size": size})
    figures = world.ruleset.cost_figures(world, world.house.cost_figures)
    assert (figures.food_capacity, figures.docking_price) == (portions, docking)


def test_the_largest_stores_can_be_set():
    campaign = start(world_for("sw5e", sheet={"size": "gargantuan"}, house={"running_costs": True}))
    do(campaign, "set_supplies", fuel=1, food=500_000_000)
    assert "500,000,000 food" in crew_log(campaign)[-1]


def hull_die_after(procedure, face, hull=10, **args):
    """The ship's Constitution is +2, and its d8 shows 5."""
    world = world_for("sw5e", sheet={"hull": hull, "constitution": 2})
    campaign = start(world, asking=Asking.PLAYERS)
    do(campaign, procedure, **args)
    campaign.answer(Answer(value=face))
    dice = str(asked(campaign, "patch")[0].dice)
    while campaign.question:
        campaign.answer(Answer(value=5))
    return dice, campaign


@pytest.mark.parametrize(
    ("hull", "face", "dice"), [(10, 13, "d8"), (10, 12, "lower of 2d8"), (30, 8, "d8"), (30, 7, "lower of 2d8")]
)
def test_a_patch_is_checked_against_10_or_half_the_missing_hull(hull, face, dice):
    rolled, campaign = hull_die_after("patch_hull", face, hull)
    assert (rolled, sheet_of(campaign).hull, campaign.state.now) == (dice, hull + 7, 0)


@pytest.mark.parametrize(("face", "dice"), [(10, "lower of 2d8"), (11, "d8"), (20, "d8")])
def test_a_recharge_takes_an_hour_and_spends_no_die_on_a_sound_hull(face, dice):
    rolled, campaign = hull_die_after("recharge", face, hull=27, dice=4)
    sheet = sheet_of(campaign)
    assert (rolled, sheet.hull, sheet.hull_dice_spent, campaign.state.now) == (dice, 40, 2, HOUR)


def test_from_21_a_recharge_takes_the_higher_die():
    campaign = start(world_for("sw5e", sheet={"hull": 1}, crew=[member(mechanics_kit=1)]), check=[20])
    do(campaign, "recharge")
    assert "higher of 2d8" in " ".join(crew_log(campaign))


def test_a_refit_takes_a_port():
    with pytest.raises(Refusal, match="spaceport"):
        do(start(world_for("sw5e", origin="Portless", sheet={"hull": 1}, data_age=DAY)), "begin_refit")


@pytest.mark.parametrize("game", Game)
def test_only_an_sw5e_ship_brings_its_points(game):
    points = {"hull": Points(left=20, most=33), "shields": Points(left=5, most=25)}
    sheet = ruleset_named("sw5e").sheet_for(ShipDescription(name="A", game=game, size="small", **points))
    own = {"hull": 20, "hull_most": 33, "shields": 5, "shields_most": 25, "size": "small"}
    assert {name: sheet[name] for name in own if name in sheet} == (own if game is Game.SW5E else {})
