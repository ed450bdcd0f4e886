"""A talent counts on the checks of the skill that it names, and on no others."""

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.ship import Station
from navicomputer.engine.model.state import Asking
from navicomputer.engine.model.talents import Talent
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit import checks
from navicomputer.refusal import Refusal
from navicomputer.rulesets import ruleset_named
from tests.rulesets.shorthand import asked, member
from tests.support import assess, do, gm_log, start, world_for


def talented(skill, *effects, station=Station.ENGINEER, helps=False, **skills):
    talents = [Talent(name="Knack", skill=skill, effect=effect, amount=2, helps=helps) for effect in effects]
    return member("Ann", station, **skills).but(talents=talents)


def repair_roll(key, *crew):
    world = world_for(key, crew=crew)
    return next(world.ruleset.repair_check(Play(world), 15))


@pytest.mark.parametrize(
    ("key", "skill"),
    [(key, skill) for key in ("d20", "mm3e", "saga", "sw5e") for skill in ruleset_named(key).checked_skills],
)
def test_a_bonus_counts_for_that_skill_alone(key, skill):
    world = world_for(key, crew=[talented(skill, "add a bonus")])
    totals = {each: checks.bonus(world, world.ship.crew[0], each).total for each in world.ruleset.checked_skills}
    assert totals == dict.fromkeys(totals, 0) | {skill: 2}


@pytest.mark.parametrize("key", ["d20", "saga"])
@pytest.mark.parametrize("effect", ["add a bonus", "lower the difficulty"])
def test_a_mechanics_talent_counts_on_a_repair_and_anothers_only_if_it_helps(key, effect):
    assert repair_roll(key, talented("mechanics", effect)).bonus == 2
    assert repair_roll(key, talented("", effect)).bonus == 0
    for helps in (False, True):
        other = talented("mechanics", effect, station=Station.PASSENGER, helps=helps)
        assert repair_roll(key, member("Bo", Station.ENGINEER), other).bonus == 2 * helps


def test_a_repair_in_d6_takes_dice_pips_and_a_lower_difficulty():
    roll = repair_roll("d6", talented("repair", "add dice", "add a bonus", "lower the difficulty", repair="3D+1"))
    assert (str(roll.dice), roll.bonus, roll.target) == ("5D", 3, 13)


def test_a_pilots_talents_change_the_pool():
    effects = ("add boost dice", "remove setbacks", "lower the difficulty", "upgrade the ability", "add advantage")
    world = world_for("narrative", crew=[talented("piloting", *effects, station=Station.PILOT)])
    campaign = start(world, asking=Asking.PLAYERS)
    do(campaign, "crew_check", task="piloting", setbacks=3)
    pool = asked(campaign, "piloting")[0].dice
    dice = {die.name: count for die, count in pool.dice if count}
    assert dice == {"proficiency": 2, "boost": 2, "difficulty": 1, "setback": 1}
    campaign.answer(Answer(value="S"))
    assert "Ann, Knack" in gm_log(campaign)[-1] and f"with {pool.read('AA')} left" in gm_log(campaign)[-1]


@pytest.mark.parametrize(
    ("key", "skill", "skills", "gain"),
    [
        ("saga", "use_computer", {}, 2),
        ("saga", "pilot", {}, 0),
        ("d20", "computer_use", {"computer_use_trained": True}, 2),
        ("d20", "computer_use", {"astrogation_trained": True}, 0),
        ("mm3e", "technology", {}, 2),
        ("mm3e", "technology", {"expertise": 5}, 0),
    ],
)
def test_it_counts_on_a_plot_that_is_made_with_its_skill(key, skill, skills, gain):
    crews = ([talented(skill, *effects, **skills)] for effects in ((), ("add a bonus",)))
    plain, better = (assess(world_for(key, crew=crew), "Rim").tally("bonus").total for crew in crews)
    assert better - plain == gain


def test_a_skill_that_the_rules_never_check_is_refused():
    with pytest.raises(Refusal, match=r"can't apply to 'pilot'\. Choose from: astrogation, repair"):
        world_for("d6", crew=[talented("pilot", "add a bonus")])
