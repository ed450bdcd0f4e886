"""Progress is kept, a ship that is pulled out at a system is there, and going astray is no shortcut."""

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.planned import PlannedEvent, Scene
from navicomputer.engine.model.terms import Adjustment
from navicomputer.engine.story import events
from navicomputer.galaxy.squares import square_at, squares_between
from navicomputer.gametime import HOUR
from tests.support import assess, do, fly_on, gm_log, plot, start, world_for

NOT_BY_DISTANCE = ["narrative", "5e", "saga", "sw5e"]


def settle(campaign):
    while campaign.question:
        campaign.accept() if campaign.question.alert else campaign.answer()


def jumped(key, destination="Rim", origin="Home", sheet=None, faces=None, **trip):
    good = {"astrogation": ["S" if key == "narrative" else 20] * 2, "days": [5, 1], **(faces or {})}
    skill = None if key in ("narrative", "d6") else "20"
    campaign = start(world_for(key, origin, sheet=sheet, skill=skill), **good)
    plot(campaign, destination, **trip)
    settle(campaign)
    do(campaign, "jump")
    return campaign


def fly_share(campaign, share):
    """The seconds that are then left."""
    voyage = campaign.state.ship.voyage
    campaign.pass_time(voyage.departed + round(share * (voyage.arrives - voyage.departed)))
    return voyage.arrives - campaign.state.now


def broken(key, **more):
    campaign = jumped(key, **more)
    left = fly_share(campaign, 0.7)
    do(campaign, "drop_out")
    do(campaign, "scrap_course")
    return campaign, left


def ambush(campaign, system):
    event = PlannedEvent(name="Ambush", when={"passing": system}, effects=[{"kind": "drop out"}])
    campaign.do(events.save_event(event=event))
    fly_on(campaign)
    campaign.accept()


@pytest.mark.parametrize("key", NOT_BY_DISTANCE)
def test_a_new_plot_takes_what_was_still_to_fly_however_often_the_journey_is_broken(key):
    campaign, left = broken(key, sheet={"hyperdrive": 2})
    quoted = assess(campaign.world, "Rim")
    assert (quoted.time.total, quoted.time_range) == (left, None)
    plot(campaign, "Rim")
    settle(campaign)
    do(campaign, "jump")
    assert fly_share(campaign, 0.5) == pytest.approx(left / 2, abs=1)
    do(campaign, "drop_out")
    assert assess(campaign.world, "Rim").time.total == pytest.approx(left / 2, abs=1)


@pytest.mark.parametrize("key", NOT_BY_DISTANCE)
def test_a_slower_drive_takes_longer_over_the_rest(key):
    campaign, left = broken(key, sheet={"hyperdrive": 2})
    world = campaign.world
    slower = world.with_state(world.state.with_ship(sheet=world.ship.sheet | {"hyperdrive": 10}))
    assert assess(slower, "Rim").time.total == 5 * left


@pytest.mark.parametrize("key", NOT_BY_DISTANCE)
def test_another_destination_a_new_stop_or_a_move_is_another_journey(key):
    campaign, _ = broken(key)
    assert "Still to fly" not in str([assess(campaign.world, "Hutt"), assess(campaign.world, "Rim", via=("Loner",))])
    campaign.do(gm.move_ship(system="Home"))
    assert assess(campaign.world, "Rim").time == assess(world_for(key), "Rim").time


def test_the_gms_time_for_the_whole_trip_is_not_flown_twice_and_a_new_one_holds():
    campaign, _ = broken("narrative", adjustments={"time": Adjustment(total=30 * HOUR)})
    assert assess(campaign.world, "Rim", adjustments=campaign.state.ship.plan.adjustments).time.total == 9 * HOUR
    assert assess(campaign.world, "Rim", adjustments={"time": Adjustment(total=HOUR)}).time.total == HOUR


def test_a_fixed_time_in_d6_is_not_flown_twice():
    campaign, _ = broken("d6", options={"standard_time": 30 * HOUR})
    assert assess(campaign.world, "Rim", options={"standard_time": 30 * HOUR}).time.total == 9 * HOUR


@pytest.mark.parametrize("critical", [8, 5], ids=["in place", "knocked aside"])
def test_a_collision_keeps_the_progress(critical):
    campaign = jumped("narrative", faces={"mishap": [critical]})
    left = fly_share(campaign, 0.7)
    do(campaign, "cause_mishap", mishap="gravity shadow collision")
    settle(campaign)
    assert campaign.state.ship.course is None
    assert any("came out at" in line for line in gm_log(campaign)) == (critical == 5)
    assert assess(campaign.world, "Rim").time.total == left


@pytest.mark.parametrize("key", [*NOT_BY_DISTANCE, "d20", "d6"])
def test_a_ship_ambushed_where_its_course_calls_is_at_that_system_and_can_go_on(key):
    campaign = jumped(key, faces={"mishap": [1] * 9} if key == "d20" else None, route="lanes")
    arrives = campaign.state.ship.voyage.arrives
    ambush(campaign, "Middle")
    assert campaign.world.system.id == campaign.state.ship.last_system == "Middle"
    do(campaign, "jump")
    assert campaign.state.ship.voyage.arrives == pytest.approx(arrives, abs=1)


@pytest.mark.parametrize("system", ["Home", "Twin"])
def test_of_two_calls_in_one_square_it_is_the_one_named(system):
    campaign = jumped("d6", "Twin", "Rim", route="lanes")
    ambush(campaign, system)
    assert campaign.state.ship.place.id == system


def test_an_event_that_the_gm_changes_as_it_comes_up_keeps_its_system():
    campaign = jumped("d6", "Twin", "Rim", route="lanes")
    campaign.do(events.save_event(event=PlannedEvent(name="A hail", when={"passing": "Twin"})))
    fly_on(campaign)
    campaign.change_event(Scene(name="Ambush", effects=[{"kind": "drop out"}]))
    campaign.accept()
    assert campaign.state.ship.place.id == "Twin"


def test_a_blockade_stops_the_ship_short_of_a_system_that_it_covers():
    world = world_for("d6", "Twin")
    planned = world.state.planned.but(blockades={"systems": ["Home"]})
    campaign = start(world.with_state(world.state.but(planned=planned)), astrogation=[20])
    plot(campaign, "Rim", route="lanes", via=("Home",))
    do(campaign, "jump")
    fly_on(campaign)
    campaign.accept()
    assert campaign.state.ship.place.id != "Home"


def test_a_ship_that_only_crosses_the_systems_square_is_in_deep_space():
    campaign = jumped("sw5e", route="direct")
    ambush(campaign, "Middle")
    assert campaign.state.ship.place.id is None


def test_a_blind_jump_comes_out_near_where_the_ship_really_is():
    faces = {"mishap": [20], "strike": [1000]}
    campaign = jumped("sw5e", "Beyond", faces=faces, options={"rounds": 0})
    fly_on(campaign)
    settle(campaign)
    place, home = campaign.state.ship.place, campaign.world.chart.systems["Home"]
    assert squares_between(square_at(place.x, place.y), home.square) <= 2
