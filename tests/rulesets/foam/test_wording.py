"""What the GM and the crew are told of coordinates, collisions and misjumps."""

import pytest

from navicomputer.engine.model.log import LogFilter
from navicomputer.rulesets.foam.tome import find
from navicomputer.table.table import Table
from tests.rulesets.foam.shorthand import choose, facts, finish, ship, with_a_planet
from tests.support import assess, crew_log, do, gm_log, jump, plan, plot, start


def test_a_course_is_named_for_its_coordinate():
    campaign = with_a_planet()
    plot(campaign, "Edge", options={"coordinate": "Dock"})
    assert Table(campaign).view().course.destination == "Dock at Edge"
    assert crew_log(campaign)[-1].startswith("Course laid in for Dock at Edge by one jump")
    do(campaign, "jump")
    finish(campaign)
    assert campaign.state.ship.place.name == "Edge"
    assert " off Dock" in crew_log(campaign)[-1]


def test_a_certain_collision_is_foretold_and_the_crews_damage_is_told_once():
    campaign = with_a_planet(faces={"damage": [3]}, matter="solid ground")
    plot(campaign, "Edge", options={"coordinate": "Dock"})
    assert campaign.state.ship.course.verdict.endswith("The ship will come out in solid ground.")
    do(campaign, "jump")
    finish(campaign)
    assert "All aboard take 7 damage" in crew_log(campaign)
    assert not any("Damage taken" in line for line in crew_log(campaign))
    assert facts(campaign)["Crew's damage"] == "Astrogator 7"


def test_a_misjump_is_logged_at_the_time_that_the_ship_comes_out():
    for seed in range(6):
        campaign = start(ship(seed=seed), astrogation=[1])
        jump(campaign, "Near")
        finish(campaign)
        ((_, event),) = campaign.events(LogFilter(having="mishap"))
        assert event.time == campaign.state.now


def test_a_coordinate_inside_a_star_is_queried():
    campaign = start(ship())
    for name, answer, distance in (("Far out", "out", 149_600_000), ("Core", "keep", 7000)):
        do(campaign, "add_coordinate", name=name, system="Edge")
        choose(campaign, answer)
        assert find(campaign.world, name).position.length == distance


def test_the_tome_lists_entries_by_system_with_the_destinations_first():
    campaign = with_a_planet(ship("Near"))
    do(campaign, "read_tome")
    assert "\nEdge › Dock: " in gm_log(campaign)[-1]
    plan(campaign, "Edge")
    do(campaign, "aim")
    assert next(iter(campaign.question.exchanges[-1].request.options.values())).startswith("Edge › Dock")


def test_a_named_course_outlasts_an_edit_elsewhere_on_the_chart():
    campaign = with_a_planet()
    plot(campaign, "Edge", options={"coordinate": "Dock"})
    do(campaign, "delete", sort="systems", name="Island")
    assert campaign.state.ship.course.route.destination.name == "Dock at Edge"


@pytest.mark.parametrize(("destination", "route"), [("Island", "best"), ("Far", "direct")])
def test_a_route_out_of_range_has_no_odds(destination, route):
    odds = assess(ship(), destination, route=route).odds
    assert (odds.success, odds.mishap, odds.bars) == (None, None, ())
