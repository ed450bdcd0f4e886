"""Destiny, talents, Mechanics and Piloting."""

from fractions import Fraction

import pytest

from navicomputer.engine.actions.repairs import jobs
from navicomputer.engine.model.ship import CrewMember
from navicomputer.engine.model.state import Asking
from navicomputer.engine.model.status import Condition
from navicomputer.engine.model.tables import MishapRow
from navicomputer.engine.model.talents import Talent
from navicomputer.engine.rulekit.faults import system_fault
from navicomputer.refusal import Refusal
from navicomputer.rulesets.narrative.mishaps import ENDINGS
from tests.rulesets.narrative.table import buy, dice, fly, menu, world
from tests.support import assess, do, fly_on, jump, plot, start


def crew(*talents, **skills):
    return [CrewMember(name="Ann", station="astrogator", skills=skills, talents=talents)]


def test_a_destiny_point_upgrades_either_sides_dice():
    plain = world("basic", crew=crew(intellect=2))
    assert dice(plain, "Rim", options={"light_side": True}) == {"proficiency": 1, "ability": 1, "difficulty": 1}
    assert dice(plain, "Rim", options={"dark_side": True}) == {"ability": 2, "challenge": 1}
    # One proficiency die shows 1 success on 6 faces and 2 on 2; a difficulty die, no failure on 5 and 1 on 2.
    odds = assess(world("basic", crew=crew(intellect=1)), "Rim", options={"light_side": True}).odds
    assert odds.success == Fraction(8 * 5 + 2 * 2, 96)


@pytest.mark.parametrize("face", ["S", "F"])
def test_a_destiny_point_is_for_one_check(face):
    campaign = start(world(), astrogation=[face])
    plot(campaign, "Rim", options={"light_side": True, "dark_side": True})
    ship = campaign.state.ship
    assert not ship.plan.options
    assert face == "F" or ship.course.trip == ship.plan


def test_talents_remove_only_the_setbacks_that_there_are_and_stop_at_easy():
    talents = (
        Talent(name="A", effect="remove setbacks", amount=2),
        Talent(name="B", effect="lower the difficulty", amount=9),
    )
    trip = {"route": "direct", "options": {"difficult_space": 3}}
    before, after = (dice(world(crew=crew(*each)), "Rim", **trip) for each in ((), talents))
    assert (after["setback"], after["difficulty"]) == (before["setback"] - 2, 1)


def in_flight(*faces, **changes):
    campaign = start(world(**changes), astrogation=["S"], mechanics=list(faces))
    jump(campaign, "Rim", route="lanes")
    return campaign


@pytest.mark.parametrize(("face", "minutes", "price"), [("F", 480, 0), ("S", 480, 750), ("SSS", 384, 750)])
def test_with_no_shipyard_a_repair_is_a_mechanics_check(face, minutes, price):
    campaign = in_flight(face)
    do(campaign, "inflict", fault=system_fault(campaign.world, "sensors", Condition.DAMAGED))
    (job,), before = jobs(campaign.world), campaign.state
    assert job.repair.check == "Average Mechanics"
    campaign.do(job.mend)
    assert campaign.state.now - before.now == minutes * 60
    assert before.ship.credits - campaign.state.ship.credits == price
    assert bool(campaign.state.ship.faults) == (not price)


def test_each_success_mends_a_point_and_the_hull_is_patched_once():
    campaign = in_flight("SSS", "SS", sheet={"hull_trauma": 5, "system_strain": 3})
    do(campaign, "crew_check", task="hull")
    do(campaign, "crew_check", task="strain")
    gauges = {each.label: (each.value, each.most) for each in campaign.world.ruleset.gauges(campaign.world)}
    assert (gauges["Hull trauma"], gauges["System strain"]) == ((2, 22), (1, 15))
    with pytest.raises(Refusal):
        do(campaign, "crew_check", task="hull")


def test_piloting_goes_by_agility_and_handling():
    campaign = start(world(crew=crew(agility=4, piloting=1), sheet={"handling": -1}), asking=Asking.PLAYERS)
    do(campaign, "crew_check", task="piloting", light_side=True)
    assert str(campaign.question.exchanges[-1].request.dice) == "2 proficiency, 2 ability, 2 difficulty, 1 setback"


def test_the_gms_own_ending_is_bought_with_symbols():
    row = MishapRow(low=5, high=5, name="Toll", effects=[{"kind": "credits", "amount": -100}])
    campaign = start(world(), astrogation=["STTT"])
    do(campaign, "set_house_rules", values={}, tables={"endings": ENDINGS.but(rows=(*ENDINGS.rows, row))})
    plot(campaign, "Rim", route="lanes")
    assert [(each.label, each.cost) for each in menu(campaign).values() if each.key == "row 5"] == [("Toll", "TTT")]
    buy(campaign, "row 5")
    credits = campaign.state.ship.credits
    fly_on(fly(campaign))
    assert (campaign.state.ship.credits, campaign.state.ship.place.name) == (credits - 100, "Rim")
