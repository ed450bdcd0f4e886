"""What Ahead lists for a course that is laid in is what the next jump will bring."""

from navicomputer.engine.model.state import JUMP
from navicomputer.engine.story.ahead import Sort, marks_ahead
from navicomputer.gametime import DAY, MINUTE
from navicomputer.rulesets import ruleset_named
from navicomputer.slices import finished
from navicomputer.storage.samples import demo_world
from tests.support import do, jump, plot, start, world_for


def listed(campaign, *sorts):
    marks = finished(marks_ahead(campaign.world, campaign.script))
    return [(mark.name, mark.at - campaign.state.now) for mark in marks if mark.sort in sorts]


def test_of_a_starhop_it_is_one_hop():
    world = world_for("mm3e", skill="30", sheet={"safety": "removed"})
    campaign = start(world, astrogation=[20], jumps=[4])
    do(campaign, "save_event", event={"name": "Far on", "when": {"passing": "Middle"}})
    plot(campaign, "Rim", options={"mode": "starhop"})
    while campaign.question:
        campaign.answer()
    # Four degrees of success, with data, make a hop of one minute.
    assert listed(campaign, Sort.EVENT, Sort.ARRIVAL) == [("This jump ends", MINUTE)]
    campaign.do(JUMP)
    assert listed(campaign, Sort.EVENT, Sort.ARRIVAL) == [("This jump ends", MINUTE)]


def test_foams_window_closing_after_the_jump_is_no_threat_of_a_misjump():
    campaign = start(demo_world(ruleset_named("foam"), seed=3), astrogation=[20])
    plot(campaign, "Sirius")
    assert listed(campaign, Sort.ARRIVAL) and not listed(campaign, Sort.DATA)


def test_it_lists_a_meeting_with_a_ship_of_the_hangar():
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    do(campaign, "add_ship", design=campaign.state.ship.design.but(name="Skiff"))
    do(campaign, "look_at_ship", id=1)
    do(campaign, "move_ship", system="Rim")
    do(campaign, "look_at_ship", id=0)
    jump(campaign, "Rim")
    assert listed(campaign, Sort.SHIP) == [("Meet Skiff", 3 * DAY)]
