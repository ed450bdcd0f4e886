"""A jump takes hours by the calendar, and no time for those aboard."""

from navicomputer.engine.actions import gm
from navicomputer.engine.model.state import JUMP, PLOT
from navicomputer.engine.navigation.consumption import food_left, living_people, quote
from navicomputer.engine.navigation.surveying import survey
from navicomputer.gametime import DAY
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.samples import demo_world
from tests.support import fly_on, start


def test_the_crew_eats_nothing_in_a_jump_and_eats_again_after_it():
    world = demo_world(ruleset_named("foam"), seed=3)
    campaign = start(world.with_state(world.state.but(house_rules={"running_costs": True})))
    assert quote(campaign.world, survey(campaign.world, campaign.world.trip).timetable).food.most == 0
    full = food_left(campaign.world)
    campaign.do(PLOT)
    campaign.do(JUMP)
    voyage = campaign.state.ship.voyage
    campaign.pass_time(voyage.arrives - 1)
    assert food_left(campaign.world) == full
    fly_on(campaign)
    assert (campaign.state.ship.place.name, food_left(campaign.world)) == ("Sirius", full)
    campaign.do(gm.wait(time=DAY))
    assert food_left(campaign.world) == full - living_people(campaign.world) < full
