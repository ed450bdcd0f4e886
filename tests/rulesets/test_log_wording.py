"""What the crew's log and the ledger say of payments, repairs and damage."""

import random
import re
from itertools import pairwise

import pytest

from navicomputer.engine.actions import gm, repairs
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.log import Kind, LogFilter
from navicomputer.engine.model.status import Condition
from navicomputer.engine.procedures.ships_log import in_one_line
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from tests.rulesets.mm3e import shorthand as mm3e
from tests.rulesets.narrative import table as narrative
from tests.rulesets.test_conformance import settle_something, take_a_turn, travel
from tests.support import crew_log, do, gm_log, start, world_for


def ledger(campaign):
    return [(event.detail["for"], event.detail["credits"]) for _, event in campaign.events(LogFilter(having="credits"))]


@pytest.mark.parametrize("key", catalogue())
def test_a_repair_is_logged_as_one_with_its_price(key):
    world = demo_world(ruleset_named(key))
    campaign = start(world.with_state(world.state.but(ship=world.ship.but(credits=2000))))
    drive = world.fitted["hyperdrive"]
    fault = next(each for each in world.ruleset.damage(world, drive) if each.condition is Condition.DISABLED)
    campaign.do(repairs.inflict(fault=fault))
    campaign.do(repairs.repair(id=1))
    assert crew_log(campaign)[-2:] == [
        "Repair work, 8h: hyperdrive",
        "Repaired: hyperdrive (paid 1,500 cr, 500 in hand)",
    ]
    assert ledger(campaign) == [("Repaired: hyperdrive", -1500)]


def test_a_repair_ends_the_alarm():
    campaign = narrative.fly(narrative.bought("SSD", "hyperdrive damage"))
    assert campaign.state.ship.alert
    campaign.do(repairs.repair(id=1))
    assert campaign.state.ship.alert is None


def test_a_tow_names_its_port_and_its_price():
    campaign = start(world_for("d20", origin="Portless"))
    assert repairs.call_tow.title(campaign.world) == "Call for a tow to Loner"
    do(campaign, "call_tow")
    assert crew_log(campaign)[1:] == [
        "Called for a tow to Loner, 1d away (paid 1,000 cr, 49,000 in hand)",
        "Towed into Loner",
    ]


def test_credits_that_the_gm_writes_in_get_a_line_of_their_own():
    campaign = start(world_for("5e"))
    campaign.do(gm.refit(design=campaign.state.ship.design.but(credits=50_250)))
    assert crew_log(campaign)[-1] == "Received 250 cr, 50,250 in hand"
    assert ledger(campaign) == [("Edit the ship", 250)]


def test_a_fine_is_called_one_and_the_gm_is_told_when_the_crew_cant_meet_it():
    world = mm3e.hopper(sheet={"hops_flown": 4})
    campaign = start(world.with_state(world.state.but(ship=world.ship.but(credits=300))))
    do(campaign, "inspect")
    assert "1,000 cr, but the crew has only 300" in mm3e.asking(campaign).label
    campaign.answer()
    assert crew_log(campaign)[-1] == "Fined by the inspector (paid 300 cr, 0 in hand)"


def test_damage_named_after_its_mishap_is_not_named_again():
    campaign = mm3e.meet(2)
    assert "Supernova radiation (every trait and onboard check at −5)" in campaign.question.changes
    campaign.accept()
    assert gm_log(campaign)[-1] == "Effect: every trait and onboard check at −5"
    assert sum("Supernova radiation" in line for line in crew_log(campaign)) == 1


def test_the_count_of_starhops_is_not_logged_at_each_hop():
    campaign = start(mm3e.hopper())
    mm3e.set_out(campaign, "Rim", 3)
    mm3e.hop(campaign, 2)
    assert campaign.state.ship.sheet["hops_flown"] == 2
    assert not any("→" in line for line in crew_log(campaign))


def test_the_crew_is_told_what_its_own_symbols_bought_and_not_what_the_gms_did():
    campaign = narrative.rolled("SSAAAAD")
    campaign.answer(Answer(value=("efficient", "hyperdrive damage")))
    told = "\n".join(crew_log(campaign))
    assert "Found a quicker way" in told
    assert "Hyperdrive damage" not in told


def test_counterfeit_charts_show_on_the_gms_dial_and_in_a_secret_entry():
    campaign = start(narrative.world())
    do(campaign, "update_charts", counterfeit=True)
    dial = campaign.world.ruleset.dial(campaign.world, None)
    assert dial.band_at(campaign.state.now).effect == "+1 difficulty"
    assert ["counterfeit" in event.text for _, event in campaign.events(LogFilter(secret=True))] == [True]
    assert crew_log(campaign)[-1] == "Charts updated"


LONGEST_LINE = 90
RULES_TALK = re.compile(r"→|; |\bBought with\b|\bEffect:|\bCleared:|\bDC\b|% (less|shorter|longer)|\bGM\b|\b0s$")


def seeded_flights(key):
    """The entries of each action, in campaigns with running costs that are flown and meddled with at random."""
    for seed in range(4):
        world, chance = demo_world(ruleset_named(key), seed), random.Random(seed)
        campaign = start(world.with_state(world.state.but(house_rules={"running_costs": True})))
        for _ in range(40):
            before = campaign.log_length
            take_a_turn(chance, campaign)
            yield [event for number, event in reversed(campaign.events(LogFilter(), most=60)) if number > before]


@pytest.mark.parametrize("key", catalogue())
def test_the_crews_log_is_short_lines_with_no_rules_talk_and_nothing_twice(key):
    read = 0
    for events in seeded_flights(key):
        told = [event for event in events if event.public]
        read += len(told)
        for event in told:
            assert not RULES_TALK.search(event.public) or event.kind in (Kind.MISHAP, Kind.COMMS), event.public
            # A hazard's own description, and a message, are somebody's prose.
            assert len(event.public) <= LONGEST_LINE or event.kind in (Kind.MISHAP, Kind.COMMS), event.public
            parts = event.public.lower().split(", ")
            assert len(set(parts)) == len(parts), event.public
        for first, second in pairwise(told):
            assert first.public != second.public or first.kind is Kind.ROLL
    assert read > 30


@pytest.mark.parametrize(
    ("hull", "shields", "told"), [(56, 0, "Hull down to 56, shields gone"), (120, 9, "Shields down to 9")]
)
def test_the_gm_gets_the_figures_of_damage_and_the_crew_a_short_line(hull, shields, told):
    campaign = start(world_for("d20", sheet={"hull": 120, "hull_most": 120, "shields": 30, "shields_most": 30}))
    design = campaign.state.ship.design
    campaign.do(gm.refit(design=design.but(sheet=design.sheet | {"hull": hull, "shields": shields})))
    assert crew_log(campaign)[-1] == told
    assert gm_log(campaign)[-1].endswith(f"Shields: 30 → {shields}")


def test_a_long_list_of_damage_is_cut_to_a_line_and_names_nothing_twice():
    parts = ["sensors disabled", "hull breach", "hull breach", "cargo lift disabled", "comms disabled", "fire"]
    assert in_one_line(parts) == "sensors disabled, hull breach, cargo lift disabled, and 2 more"


@pytest.mark.parametrize("key", catalogue())
def test_nobody_waits_in_hyperspace(key):
    campaign = start(demo_world(ruleset_named(key), seed=1))
    campaign.do(gm.wait(time=3600))
    assert crew_log(campaign)[-1] == "Waiting for 1h"
    chance = random.Random(1)
    for _ in range(100):
        if campaign.question or not campaign.state.ship.voyage:
            (settle_something if campaign.question else travel)(chance, campaign)
    assert campaign.state.ship.voyage
    campaign.do(gm.wait(time=1))
    assert "Waiting for 1s" in gm_log(campaign)
    assert "Waiting for 1s" not in crew_log(campaign)
