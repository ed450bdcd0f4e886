"""The crew learns that an anchor has moved only when it arrives."""

import pytest

from navicomputer.engine.crew.build_view import player_view
from navicomputer.engine.crew.view import Clock, Staging
from navicomputer.refusal import Refusal
from tests.rulesets.foam.shorthand import finish, with_a_planet
from tests.support import assess, crew_log, do, plan, plot

DOCK = {"coordinate": "Dock"}
CHANGES = [
    ("move_body", {"system": "Near"}),
    ("move_body", {"system": "Sol"}),
    ("move_body", {"system": "Island"}),
    ("break_body", {"percent": 50, "system": "Near"}),
    ("break_body", {"debris": True}),
]


def seen(campaign):
    return player_view(campaign.world, Clock(time=0), None, tuple(crew_log(campaign)), Staging(showing_odds=True))


@pytest.mark.parametrize("when", range(3))
@pytest.mark.parametrize(("action", "how"), CHANGES)
def test_the_cockpit_is_the_same_as_if_nothing_had_happened(action, how, when):
    plain, changed = with_a_planet(), with_a_planet()
    steps = (lambda each: plan(each, "Edge", options=DOCK), lambda each: do(each, "plot"), lambda each: None)
    for number, step in enumerate(steps):
        if number == when:
            do(changed, action, body="Planet", **how)
        step(plain)
        step(changed)
        assert seen(changed) == seen(plain)


def test_the_gm_is_told_where_it_leads_and_the_crew_learns_on_arrival():
    campaign = with_a_planet()
    do(campaign, "move_body", body="Planet", system="Near")
    with pytest.raises(Refusal, match=r"Dock leads to Near\. They still plot for it at Edge"):
        assess(campaign.world, "Near", options=DOCK)
    plot(campaign, "Edge", options=DOCK)
    assert "Dock leads to Near" in campaign.state.ship.course.verdict
    do(campaign, "jump")
    assert "Near" not in f"{seen(campaign).course} {crew_log(campaign)}"
    finish(campaign)
    assert campaign.state.ship.place.id == "Near"
    do(campaign, "move_ship", system="Sol")
    plot(campaign, "Near", options=DOCK)
    assert seen(campaign).course.destination == "Dock at Near"


def test_the_gm_can_tell_the_crew_afterwards():
    campaign = with_a_planet()
    plan(campaign, "Edge", options=DOCK)
    do(campaign, "move_body", body="Planet", system="Near")
    do(campaign, "move_body", body="Planet", system="Near", known=True)
    do(campaign, "plot")
    assert seen(campaign).course.destination == "Dock at Near"
