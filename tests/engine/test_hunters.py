"""A ship that tracks the crew. On the test chart, d20's Home to Rim takes three days."""

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.rivals import Order
from navicomputer.gametime import DAY, HOUR
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from tests.support import Wall, crew_log, do, fly_on, jump, plot, start, world_for


def hunted(origin="Home", **faces):
    campaign = start(world_for("d20", skill=60), daily=[1] * 20, **faces)
    do(campaign, "add_rival", name="Hound", origin=origin, order=Order.TRACK)
    return campaign


def bound_for(campaign):
    return campaign.state.rivals[0].path[-1][4]


def asked(campaign):
    return campaign.question.exchanges[-1].request


def test_it_makes_for_where_they_were_last_seen_and_not_where_they_go():
    campaign = hunted("Colony")
    jump(campaign, "Rim")
    assert bound_for(campaign) == "Home"


@pytest.mark.parametrize(("face", "goal"), [(3, "Home"), (4, "Rim")])
def test_an_hour_after_they_leave_it_finds_the_trail_on_four_or_more(face, goal):
    campaign = hunted(hunt=[face])
    jump(campaign, "Rim")
    left = campaign.state.now
    campaign.pass_time(left + DAY)
    assert (campaign.state.now, asked(campaign).label) == (left + HOUR, "Hound looks for the crew's trail at Home")
    campaign.answer()
    assert bound_for(campaign) == goal
    assert "Hound" not in " ".join(crew_log(campaign))


def test_one_that_finds_nothing_tries_again_in_a_day_until_it_gives_up():
    campaign = hunted()
    jump(campaign, "Rim")
    left = campaign.state.now
    for choice, due in (("again", HOUR), ("lost", HOUR + DAY)):
        campaign.pass_time(left + 3 * DAY)
        assert campaign.state.now == left + due
        campaign.answer(Answer(value=choice))
    fly_on(campaign)
    assert (campaign.question, campaign.state.ship.place.id, bound_for(campaign)) == (None, "Rim", "Home")


def test_it_can_be_sent_after_another_ship_and_finds_no_trail_there():
    campaign = hunted()
    do(campaign, "add_rival", name="Decoy", origin="Home", to="Colony")
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.now + DAY)
    assert asked(campaign).options["to Colony"] == "It goes after Decoy, to Colony"
    campaign.answer(Answer(value="to Colony"))
    fly_on(campaign)
    if not campaign.question:
        do(campaign, "wait", time=9 * DAY)
    assert asked(campaign).label.endswith("at Colony") and "roll" not in asked(campaign).options


def test_the_gm_decides_before_the_stretch_plays():
    campaign = hunted()
    plot(campaign, "Rim")
    table = Table(campaign, Wall())
    table.pace.jump_now()
    before = table.view()
    table.pace.go_on()
    assert asked(campaign).name == "trail" and table.view() == before


@pytest.mark.parametrize("rules", catalogue())
def test_under_any_rules_it_can_follow_their_jump(rules):
    world = demo_world(ruleset_named(rules), seed=3)
    origin, goal = world.ship.place.id, world.ship.plan.destination
    campaign = start(world)
    do(campaign, "add_rival", name="Hound", origin=origin, order=Order.TRACK)
    do(campaign, "move_ship", system=goal)
    do(campaign, "wait", time=2 * HOUR)
    campaign.answer(Answer(value=f"to {goal}"))
    assert bound_for(campaign) == goal


def test_a_new_note_or_look_leaves_a_ship_on_its_way_and_only_the_look_is_seen():
    campaign = hunted("Colony")
    was = campaign.state.rivals[0]
    orders = was.orders.but(origin="", note="A traitor", hull=77, look="raider", secret=False)
    do(campaign, "order_rival", name="Hound", orders=orders)
    view = Table(campaign).view()
    assert campaign.state.rivals[0].path == was.path and view.contacts[0].look == "raider"
    assert "traitor" not in repr(view)
