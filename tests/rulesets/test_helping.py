"""Helping a plot, and what the crew can do after a narrative mishap."""

from fractions import Fraction

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.ship import CrewMember
from navicomputer.engine.model.state import PLOT, Asking
from navicomputer.table.table import Table
from tests.support import Wall, assess, do, jump, plan, plot, run, start, world_for


def game(rules, skill=None, helper=None, **faces):
    world = world_for(rules, skill=skill, data_age=3 * 86400)
    crew = (*world.ship.crew, CrewMember(name="Mate", station="pilot", id=99, skills=helper or {}))
    return start(world.with_state(world.state.with_ship(crew=crew)), **faces)


def asked(campaign, **trip):
    plan(campaign, "Colony", **trip)
    do(campaign, "ask_for", asking=Asking.PLAYERS)
    campaign.do(PLOT)
    roll = campaign.question.exchanges[-1].request
    campaign.cancel()
    do(campaign, "ask_for", asking=Asking.NONE)
    return roll


@pytest.mark.parametrize(("rules", "face", "added"), [("d20", 10, 2), ("d20", 9, 0), ("saga", 10, 2), ("d6", 0, 1)])
def test_help_adds_to_the_check_until_the_jump(rules, face, added):
    campaign = game(rules, "20D" if rules == "d6" else 60, **{"crew-check": [face]})
    alone = asked(campaign).bonus
    do(campaign, "help_plot", who="Mate")
    assert asked(campaign).bonus == alone + added
    jump(campaign, "Colony")
    assert not campaign.state.ship.helpers


def test_help_gives_advantage_and_the_odds_know_it():
    campaign = game("5e")
    alone = assess(campaign.world, "Rim").odds.success
    do(campaign, "help_plot", who="Mate")
    assert str(asked(campaign).dice) == "higher of 2d20"
    assert 0 < alone < 1 and assess(campaign.world, "Rim").odds.success == 1 - (1 - Fraction(alone)) ** 2


def test_help_gives_advantage_on_the_equations():
    campaign = game("sw5e")
    assert str(asked(campaign, options={"rounds": 3}).dice) == "d20"
    do(campaign, "help_plot", who="Mate")
    assert str(asked(campaign, options={"rounds": 3}).dice) == "higher of 2d20"


@pytest.mark.parametrize(
    ("helper", "good"),
    [
        ({}, "1 proficiency, 2 ability, 1 boost"),
        ({"intellect": 4}, "1 proficiency, 3 ability"),
        ({"astrogation": 3}, "3 proficiency"),
    ],
)
def test_a_narrative_helper_lends_what_is_higher_or_else_a_boost(helper, good):
    campaign = game("narrative", "3/1", helper)
    do(campaign, "help_plot", who="Mate")
    assert str(asked(campaign).dice).startswith(f"{good}, 1 difficulty")


def test_each_station_has_a_part_after_a_narrative_mishap():
    campaign = game("narrative", "9/9", **{"crew-check": ["SS"]})
    plot(campaign, "Colony")
    while campaign.question:
        campaign.answer(None)
    ship = campaign.state.ship
    ship = ship.but(sheet=ship.sheet | {"system_strain": 3})
    campaign = start(campaign.world.with_state(campaign.state.but(ship=ship)), **{"crew-check": ["SS"]})
    table = Table(campaign, Wall())
    table.pace.jump_now()
    run(table, 1)
    table.pace.do(campaign.world.ruleset.procedure("cause_mishap")(mishap="emergency abort"))
    table.pace.do(lambda campaign: campaign.accept())
    options = table.view().prompt.decision.options
    table.pace.do(lambda campaign: campaign.answer(Answer(value=str(options.index("Reroute the power")))))
    assert campaign.state.ship.sheet["system_strain"] == 1
