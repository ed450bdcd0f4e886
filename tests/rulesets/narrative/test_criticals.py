import pytest

from navicomputer.engine.actions import repairs
from navicomputer.engine.crew.build_view import ship_status
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.state import JUMP
from navicomputer.galaxy.squares import squares_between
from navicomputer.refusal import Refusal
from navicomputer.rulesets.narrative.criticals import TABLE
from tests.rulesets.narrative.table import against, bought, fly, rolled, sheet, strains, world
from tests.support import assess, do, gm_log, start

SHIELDED = {"defence_fore": 3, "defence_port": 2, "defence_starboard": 2, "defence_aft": 2}


def hit(total, choice=None, **changes):
    campaign = start(world(sheet=SHIELDED | changes), mishap=[1, 1])
    do(campaign, "take_hit", critical=True, bonus=total - 1)
    if choice:
        campaign.answer(Answer(value=choice), campaign.question.reviewed[-1].key)
    campaign.accept()
    return campaign


def seen(campaign):
    status = ship_status(campaign.world)
    out = {system.key for system in status.systems if system.condition.is_out}
    facts = {fact.label: fact.value for fact in status.facts}
    return facts | {"out": out, "strain": sheet(campaign).system_strain, "crew": strains(campaign)[0]}


def test_the_rows_start_where_they_should():
    starts = [1, 10, 19, 28, 37, 46, 55, 64, 73, 82, 91, 100, 109, 118, 127, 134, 139, 145, 154]
    assert [row.low for row in TABLE.rows] == starts


@pytest.mark.parametrize(
    ("total", "choice", "changed"),
    [
        (9, None, {"strain": 1}),
        (18, None, {"crew": 1}),
        (27, "port", {"Defence": "3/1/2/2"}),
        (36, None, {}),
        (45, None, {}),
        (54, "sensors", {"out": {"sensors"}}),
        (63, None, {"Defence": "2/1/1/1"}),
        (72, None, {"out": {"navicomputer"}}),
        (81, None, {}),
        (90, "fore", {"Defence": "0/1/1/1"}),
        (99, None, {"Speed": "2"}),
        (108, None, {"Defence": "0/0/0/0", "strain": 2, "out": {"shields"}}),
        (117, None, {"Speed": "0", "out": {"engines"}}),
        (126, "hyperdrive", {"Drive": "Out", "out": {"hyperdrive"}}),
        (133, None, {"out": {"life_support"}}),
        (138, None, {}),
        (144, None, {"strain": 2}),
        (153, None, {"out": {"hull"}}),
        (200, None, {"out": {"hull"}}),
    ],
)
def test_each_row_does_that_and_no_more(total, choice, changed):
    assert seen(hit(total, choice)) == seen(start(world(sheet=SHIELDED))) | {"Criticals": "1"} | changed


def test_each_unrepaired_hit_adds_ten():
    campaign = hit(81)
    assert "can't spend system strain" in campaign.state.ship.faults[0].effect
    do(campaign, "cause_mishap", mishap="gravity shadow collision")
    campaign.accept()
    assert any("(rolled 41)" in line for line in gm_log(campaign))


def test_a_tailspin_costs_a_round():
    assert hit(45).state.now == 60


def test_a_stunned_component_is_back_in_a_round():
    campaign = hit(54, "navicomputer")
    assert against(campaign.world, "Colony") == (4, 0, 0)
    do(campaign, "wait", time=60)
    assert against(campaign.world, "Colony") == (1, 0, 0)


def test_a_knock_between_the_stars_moves_the_ship_a_square():
    knocked, strained = (fly(bought("DD", "gravity shadow collision", mishap=[face])) for face in (1, 45))
    assert squares_between(knocked.state.ship.place.square, strained.state.ship.place.square) == 1


def test_halved_thresholds_make_light_damage_heavy_until_repaired():
    campaign = hit(138, hull_most=20, hull_trauma=5)
    assert against(campaign.world, "Colony") == (3, 0, 0)
    campaign.do(repairs.repair(id=campaign.state.ship.faults[0].id))
    assert against(campaign.world, "Colony") == (2, 0, 0)


def test_a_ship_that_is_breaking_up_is_lost_a_round_later_unless_the_gm_relents():
    lost, spared = hit(153), hit(153)
    spared.do(repairs.clear_fault(id=spared.state.ship.faults[0].id))
    for campaign in (lost, spared):
        do(campaign, "wait", time=60)
    assert [assess(each.world, "Rim").obstacle for each in (lost, spared)] == ["The ship is destroyed.", None]


def test_armour_comes_off_damage_and_rest_cures_strain():
    campaign = hit(18)
    do(campaign, "take_hit", damage=8)
    do(campaign, "rest_crew")
    assert (sheet(campaign).hull_trauma, strains(campaign)) == (5, [0])


def test_losing_the_drive_in_flight_drops_the_ship_out_and_the_backup_needs_a_new_course():
    campaign = rolled("S", sheet={"backup_hyperdrive": 10})
    do(campaign, "jump")
    world_now = campaign.world
    drive = world_now.fitted["hyperdrive"]
    faulty, damaged, *_ = world_now.ruleset.damage(world_now, drive)
    campaign.do(repairs.inflict(fault=faulty))
    assert campaign.state.ship.voyage
    campaign.do(repairs.inflict(fault=damaged))
    assert not campaign.state.ship.voyage and "no longer running" in campaign.objection(JUMP)


def test_the_pilot_spends_system_strain_unless_the_power_is_unsteady():
    campaign = hit(81)
    with pytest.raises(Refusal, match="can't spend system strain"):
        do(campaign, "push_ship")
    campaign.do(repairs.repair(id=campaign.state.ship.faults[0].id))
    do(campaign, "push_ship")
    assert sheet(campaign).system_strain == 2


@pytest.mark.parametrize(("total", "at_once", "a_jump_later"), [(133, (0, 0), (0, 2)), (144, (2, 0), (4, 0))])
def test_a_breach_and_a_fire_tell_on_each_later_jump(total, at_once, a_jump_later):
    campaign = rolled("S", mishap=[1])
    do(campaign, "take_hit", critical=True, bonus=total - 1)
    campaign.accept()
    assert (sheet(campaign).system_strain, *strains(campaign)) == at_once
    fly(campaign)
    assert (sheet(campaign).system_strain, *strains(campaign)) == a_jump_later


def test_without_air_the_crew_rests_only_at_a_port():
    campaign = hit(133)
    do(campaign, "rest_crew")
    do(campaign, "move_ship", system="Portless")
    with pytest.raises(Refusal, match="only at a port"):
        do(campaign, "rest_crew")
