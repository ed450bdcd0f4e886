"""Lost hull and shields, and their repair."""

import pytest

from navicomputer.engine.crew.build_view import ship_status
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.status import Condition
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from tests.support import do, jump, start, world_for


def holed(rules, lost, origin="Home", **faces):
    """With a hull of 120."""
    sheet = {"hull": 120 - lost} if rules == "d20" else {"hull_trauma": lost, "hull_most": 120}
    return start(world_for(rules, origin, sheet=sheet), **faces)


def hull_left(campaign):
    gauge = ship_status(campaign.world).gauges[0]
    return gauge.most - gauge.value if gauge.counts_up else gauge.value


@pytest.mark.parametrize("rules", ["d20", "narrative"])
@pytest.mark.parametrize(("lost", "quarters"), [(1, 1), (30, 1), (31, 2), (114, 4)])
def test_a_port_takes_a_day_and_1000_credits_for_each_quarter_begun(rules, lost, quarters):
    campaign = holed(rules, lost)
    do(campaign, "patch_hull" if rules == "d20" else "repair_hull")
    state = campaign.state
    assert (hull_left(campaign), state.now, state.ship.credits) == (120, quarters * DAY, 50_000 - quarters * 1000)


def test_one_patch_gives_back_a_tenth_until_a_port_has_seen_the_ship():
    campaign = holed("d20", 114, "Portless")
    do(campaign, "patch_hull")
    assert (hull_left(campaign), campaign.state.now, campaign.state.ship.credits) == (18, 8 * HOUR, 50_000)
    for procedure in ("patch_hull", "repair_hull"):
        with pytest.raises(Refusal, match="port"):
            do(campaign, procedure)
    do(campaign, "move_ship", system="Home")
    do(campaign, "move_ship", system="Portless")
    do(campaign, "patch_hull")
    assert hull_left(campaign) == 30


def test_a_patch_in_hyperspace_gives_back_only_a_tenth():
    campaign = holed("d20", 114, astrogation=[20], daily=[1] * 5)
    jump(campaign, "Rim")
    do(campaign, "patch_hull")
    assert hull_left(campaign) == 18 and campaign.state.ship.voyage


def test_work_that_was_saved_without_an_amount_mends_it_all():
    campaign = holed("d20", 114, "Portless")
    campaign.do(Call(procedure="finish_hull"))
    assert hull_left(campaign) == 120


def test_the_mend_form_offers_one_patch_away_from_a_port():
    campaign = holed("narrative", 114, "Portless")
    suggests = campaign.world.ruleset.procedure("mend").suggests
    assert suggests(campaign.world) == {"hull": 12, "strain": 0, "time": 8 * HOUR, "price": 0}
    do(campaign, "mend", **suggests(campaign.world))
    assert suggests(campaign.world) == {"strain": 0}


@pytest.mark.parametrize(
    ("rules", "sheet", "system", "condition"),
    [
        ("d20", {}, "hull", Condition.OK),
        ("d20", {"hull": 119}, "hull", Condition.IMPAIRED),
        ("d20", {"hull": 6}, "hull", Condition.DAMAGED),
        ("d20", {"hull": 0}, "hull", Condition.DISABLED),
        ("d20", {"shields": 0}, "shields", Condition.DISABLED),
        ("narrative", {"hull_trauma": 22}, "hull", Condition.DAMAGED),
        ("narrative", {"hull_trauma": 23}, "hull", Condition.DISABLED),
        ("narrative", {"system_strain": 8}, "power", Condition.DAMAGED),
    ],
)
def test_the_schematic_shows_lost_points(rules, sheet, system, condition):
    systems = ship_status(world_for(rules, sheet=sheet)).systems
    assert {each.key: each.condition for each in systems}[system] is condition
