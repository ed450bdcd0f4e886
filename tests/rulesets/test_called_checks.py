"""A check for any of the crew, under every ruleset."""

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.state import Asking
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from tests.support import Wall, crew_log, do, gm_log, start, world_for

KEYS = list(catalogue())


def called(rules, skill=None, **args):
    world = world_for(rules, skill=skill) if skill else demo_world(ruleset_named(rules))
    campaign = start(world, asking=Asking.PLAYERS)
    do(campaign, "call_for_check", **args)
    return campaign, campaign.question.exchanges[-1].request


@pytest.mark.parametrize("rules", KEYS)
def test_each_of_the_crew_is_called_on_the_cockpit(rules):
    campaign = start(demo_world(ruleset_named(rules)), asking=Asking.PLAYERS)
    table = Table(campaign, Wall())
    for member in campaign.state.ship.crew:
        do(campaign, "call_for_check", who=member.name, difficulty="hard")
        assert table.prompt.called.who == member.name
        while campaign.question:
            campaign.answer(None)
        assert "check" in crew_log(campaign)[-1]


@pytest.mark.parametrize(("rules", "dc"), [("d20", 15), ("mm3e", 15), ("5e", 20), ("saga", 20), ("d6", 20)])
def test_hard(rules, dc):
    assert called(rules, difficulty="hard")[1].target == dc


def test_meeting_the_dc_passes_and_the_crew_is_not_told_it():
    campaign, _ = called("d20", other="Bluff", rating="+4", against=17)
    campaign.answer(Answer(value=13))
    assert gm_log(campaign)[-1] == "Bluff check: 13 + 4 = 17 against DC 17, success"
    assert crew_log(campaign)[-1] == "Bluff check: 17"


def test_ratings_in_each_rulesets_own_dice():
    pool = called("narrative", other="Charm", rating="3/2", difficulty="daunting")[1].dice
    assert str(pool) == "2 proficiency, 1 ability, 4 difficulty"
    assert str(called("narrative", skill="4/1", difficulty="easy")[1].dice) == "1 proficiency, 3 ability, 1 difficulty"
    roll = called("d6", other="Con", rating="4D+1")[1]
    assert (roll.dice.count, roll.bonus) == (4, 1)


@pytest.mark.parametrize("rules", KEYS)
@pytest.mark.parametrize("args", [{"rating": "lots"}, {"who": "Nobody"}, {"skill": "knitting"}])
def test_nonsense_is_refused(rules, args):
    with pytest.raises(Refusal, match=next(iter(args.values()))):
        called(rules, **args)
