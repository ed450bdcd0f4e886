import pytest

from navicomputer.engine.model.status import Condition, Part
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets.mm3e.flying.mishaps import MISHAPS, OUTCOMES
from navicomputer.rulesets.mm3e.ship import faults
from navicomputer.table.cues import is_out
from navicomputer.table.table import Table
from tests.rulesets.mm3e.shorthand import answer, astrogator, health, meet, ship, suffer, time_to_land
from tests.rulesets.shorthand import asked, facts, labels, member
from tests.support import assess, crew_log, do, fly_on, jump, start

ROWS = [
    (-2, -2, "ship destroyed"),
    (-1, -1, "ship wrecked"),
    (0, 0, "ship wracked"),
    (1, 1, "ship damaged"),
    (2, 2, "Supernova"),
    (3, 3, "Hyperdrive destroyed"),
    (4, 4, "Black hole"),
    (5, 5, "cut-out and damaged"),
    (6, 6, "Major power loss"),
    (7, 7, "Corrosive gas"),
    (8, 8, "non-critical system disabled"),
    (9, 11, ": critical system impaired"),
    (12, 13, "Minor power loss"),
    (14, 14, "non-critical system impaired"),
    (15, 16, "Radiation fluctuations"),
    (17, 18, "Off course"),
    (19, 20, "Hyperdrive cut-out"),
]
ELECTRONICS = {"sensors", "computer", "navicomputer", "comms", "weapons", "hyperdrive"}


def traits(campaign):
    return [*(facts(campaign)[name] for name in ("Strength", "Speed", "Defense")), toughness_shown(campaign)]


def toughness_shown(campaign):
    assert "Toughness" not in facts(campaign)
    return str(campaign.world.ruleset.gauges(campaign.world)[0].value).replace("-", "−")


def astrogation(campaign):
    return assess(campaign.world, "Spur").tally("bonus").total


def befall(campaign, result):
    do(campaign, "cause_mishap")
    answer(campaign, result, "mishap#0")
    campaign.accept()


@pytest.mark.parametrize(
    ("result", "name"), [(roll, name) for low, high, name in ROWS for roll in range(low, high + 1)]
)
def test_each_result_ends_the_jump_or_makes_it_a_rank_longer(result, name):
    campaign = meet(result, radiation=[2])
    assert name in campaign.question.alert.name
    struck = campaign.state.now
    campaign.accept()
    if result in (-2, -1, 0, 1, 3, 5, 19, 20):
        ship = campaign.state.ship
        assert (ship.voyage, ship.course, ship.place.id, campaign.state.now) == (None, None, None, struck)
    else:
        assert time_to_land(campaign) == (24 if result in (15, 16) else 12) * HOUR
        assert (campaign.state.ship.place.id == "Rim") is (result not in (17, 18))


def test_the_table_has_seventeen_rows_each_with_its_own_outcome():
    assert sorted(name for row in MISHAPS.rows for name in row.outcomes) == sorted(OUTCOMES)
    assert len(OUTCOMES) == 17


def test_a_mishap_that_is_waved_off_keeps_the_planned_time():
    campaign = meet(2)
    campaign.wave_off()
    assert (time_to_land(campaign), labels(campaign)) == (6 * HOUR, [])


def test_a_destroyed_ship_is_lost_with_all_hands():
    campaign = suffer(-2, ship(crew=(astrogator(), member())))
    assert health(campaign) == ["dead", "dead"]
    assert assess(campaign.world, "Rim").obstacle == "The ship is destroyed."
    with pytest.raises(Refusal, match="No repair"):
        do(campaign, "repair", id=1)


def test_a_wreck_keeps_its_life_support_and_can_be_towed_and_rebuilt():
    campaign = meet(-1, ship(crew=(astrogator(), member())))
    answer(campaign, "1", "breach#0")
    campaign.accept()
    assert health(campaign) == ["well", "dead"]
    assert campaign.state.ship.condition("life support") is Condition.OK
    assert assess(campaign.world, "Wilds").obstacle == "The ship is wrecked."
    do(campaign, "call_tow")
    do(campaign, "repair", id=1)
    assert assess(campaign.world, "Wilds").obstacle is None


def test_a_minor_breach_can_put_the_astrogator_out_of_action():
    campaign = meet(0, ship(crew=(astrogator(technology=9), member(technology=2))))
    answer(campaign, "0", "breach#0")
    campaign.accept()
    assert (labels(campaign), health(campaign), astrogation(campaign)) == (
        ["Ship wracked"],
        ["incapacitated", "well"],
        2,
    )


@pytest.mark.parametrize(("result", "fate"), [(-1, "dead"), (0, "incapacitated")])
def test_a_breach_takes_everyone_who_is_at_it(result, fate):
    campaign = meet(result, ship(crew=(astrogator(), member("Second"), member("Third"))))
    answer(campaign, "2", "breach#0")
    answer(campaign, "0", "breach#1")
    campaign.accept()
    assert health(campaign) == [fate, "well", fate]


@pytest.mark.parametrize(("condition", "out"), [("impaired", False), ("disabled", False), ("damaged", True)])
def test_the_cockpit_shows_sensors_as_offline_only_when_they_do_not_work(condition, out):
    campaign = start(ship())
    do(campaign, "inflict", fault=faults.of_system(campaign.world, Part.SENSORS, Condition(condition)))
    assert is_out(Table(campaign).view(), Part.SENSORS) is out


@pytest.mark.parametrize("settle", ["accept", "wave_off"])
def test_the_verdict_stops_foretelling_a_mishap_that_is_past(settle):
    campaign = meet(14)
    do(campaign, "note", text="Beside the open question")
    assert campaign.state.ship.course.verdict == "One degree of failure: a mishap will strike."
    getattr(campaign, settle)()
    assert campaign.state.ship.course.verdict == "One degree of failure."


def test_shielding_seals_a_minor_breach_before_anyone_is_harmed():
    campaign = meet(0, ship(sheet={"breach_shields": True}))
    assert [each.request.name for each in campaign.question.reviewed] == ["mishap"]


@pytest.mark.parametrize(
    ("total", "damage"),
    [
        (25, []),
        (24, ["Hull dented"]),
        (15, ["Hull dented"]),
        (14, ["Ship wracked"]),
        (10, ["Ship wracked"]),
        (9, ["Ship wrecked"]),
    ],
)
def test_a_collision_is_resisted_at_dc_25(total, damage):
    campaign = suffer(1, ship(sheet={"toughness": 8}), toughness=[total - 8])
    assert labels(campaign) == damage
    assert toughness_shown(campaign) == {"Hull dented": "7", "Ship wrecked": "0"}.get("".join(damage), "8")


def test_dents_add_up_and_a_second_wracking_wrecks():
    campaign = suffer(1, toughness=[10, 10, 3, 3])
    for toughness in (9, 9, 0):
        befall(campaign, 1)
        assert toughness_shown(campaign) == str(toughness)
        assert campaign.world.ruleset.gauges(campaign.world)[0].value == toughness
    assert labels(campaign) == ["Hull dented", "Hull dented", "Ship wracked", "Ship wrecked"]


def test_a_supernova_sets_every_trait_and_check_to_minus_five():
    campaign = suffer(2)
    assert (traits(campaign), astrogation(campaign)) == (["−5"] * 4, -5)
    assert campaign.state.ship.voyage


@pytest.mark.parametrize(("result", "repair"), [(3, (3 * DAY, 5000, True)), (5, (8 * HOUR, 1500, False))])
def test_a_destroyed_or_damaged_drive_does_not_jump(result, repair):
    campaign = suffer(result)
    job = campaign.state.ship.faults[0].repair
    assert (job.seconds, job.credits, job.at_port) == repair
    with pytest.raises(Refusal, match="no working hyperdrive"):
        do(campaign, "plot")


def test_a_black_hole_sets_toughness_to_minus_five_for_later_collisions_until_repaired():
    campaign = suffer(4)
    assert traits(campaign) == ["10", "12", "6", "−5"]
    do(campaign, "cause_mishap")
    answer(campaign, 1, "mishap#0")
    assert asked(campaign, "toughness")[0].bonus == -5
    campaign.wave_off()
    do(campaign, "repair", id=1)
    assert toughness_shown(campaign) == "11"


@pytest.mark.parametrize(("result", "penalty"), [(6, -5), (12, -2)])
def test_a_power_loss_hits_the_electronics_and_the_shields_controls(result, penalty):
    campaign = suffer(result, technology=[15] * 3)
    assert set(campaign.state.ship.faults[0].systems) == ELECTRONICS
    assert (traits(campaign), astrogation(campaign)) == (["10", "12", "6", "11"], penalty)
    for system, total in (("sensors", 15 + penalty), ("shields", 15 + penalty), ("engines", 15)):
        do(campaign, "use_system", system=system)
        assert crew_log(campaign)[-1].endswith(f": {total}")


def test_penalties_do_not_add_and_the_worst_applies():
    campaign = suffer(12)
    befall(campaign, 13)
    assert astrogation(campaign) == -2
    befall(campaign, 6)
    assert astrogation(campaign) == -5
    do(campaign, "repair", id=3)
    assert astrogation(campaign) == -2


@pytest.mark.parametrize(("total", "left"), [(15, 4), (14, 3), (11, 0), (10, -1), (5, -1)])
def test_corrosive_gas_takes_the_shortfall_from_dc_15_and_at_most_five(total, left):
    campaign = suffer(7, ship(sheet={"toughness": 4}), toughness=[total - 4])
    assert toughness_shown(campaign) == str(left).replace("-", "−")


@pytest.mark.parametrize(("result", "penalty"), [(8, -5), (14, -2)])
def test_a_non_critical_system_is_hit_and_still_works_at_its_penalty(result, penalty):
    campaign = meet(result)
    offered = {"computer", "hyperdrive", "navicomputer", "sensors", "shields", "weapons"}
    assert set(asked(campaign, "system-hit")[0].options) == offered
    answer(campaign, "navicomputer", "system-hit#0")
    campaign.accept()
    fly_on(campaign)
    assert (astrogation(campaign), assess(campaign.world, "Spur").obstacle) == (penalty, None)


@pytest.mark.parametrize(
    ("system", "expected"),
    [("hold", "−2 12 6 11"), ("engines", "10 −2 6 11"), ("hull", "10 12 6 −2"), ("life support", "10 12 6 11")],
)
def test_an_impaired_critical_system_sets_its_trait_to_minus_two(system, expected):
    campaign = meet(9)
    offered = {"hold", "hull", "life support", "radiation shielding", "engines"}
    assert set(asked(campaign, "system-hit")[0].options) == offered
    answer(campaign, system, "system-hit#0")
    campaign.accept()
    assert traits(campaign) == expected.split()


@pytest.mark.parametrize(("options", "hours"), [({}, 6), ({"shortcut": True}, 3)])
def test_radiation_that_takes_a_rank_off_cancels_the_failures_rank(options, hours):
    campaign = meet(15, options=options, radiation=[1])
    campaign.accept()
    assert time_to_land(campaign) == hours * HOUR


def test_off_course_ends_within_two_squares_of_the_destination_or_where_the_gm_says():
    campaign = meet(17)
    assert list(asked(campaign, "comes-out")[0].options) == ["Middle"]
    campaign.accept()
    do(campaign, "send_off_course", system="Wilds")
    fly_on(campaign)
    assert campaign.state.ship.place.id == "Wilds"


def test_a_mishap_that_the_gm_causes_on_a_sound_plot_adds_no_rank():
    campaign = start(ship(), astrogation=[20])
    jump(campaign, "Rim")
    befall(campaign, 12)
    assert time_to_land(campaign) == 6 * HOUR


@pytest.mark.parametrize("result", range(1, 21))
def test_any_mishap_can_befall_a_ship_in_port(result):
    campaign = start(ship(), toughness=[1])
    befall(campaign, result)
    assert campaign.state.ship.place.id == "Home"
    assert bool(labels(campaign)) is (result < 15)
