"""Under d20 a plot takes a minute, and Home is three days from Rim at class 1."""

import pytest

from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.story import race
from navicomputer.engine.story.adventures import gathering
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from tests.support import assess, do, fly_on, jump, start, world_for


@pytest.fixture
def campaign():
    """Skiff, of the hangar, jumps for Rim as soon as it is ready."""
    campaign = start(world_for("d20"), astrogation=[20] * 9, daily=[1] * 40)
    do(campaign, "add_ship", design=campaign.state.ship.design.but(name="Skiff"))
    do(campaign, "look_at_ship", id=1)
    jump(campaign, "Rim")
    do(campaign, "look_at_ship", id=0)
    return campaign


def said(campaign):
    world = campaign.world
    trip = race.crews_trip(world, assess(world, "Rim"))
    return [
        race.in_words(world, race.standing(world, each, trip), trip, None, Spread.of(0)) for each in world.state.others
    ]


def meet(campaign, name):
    do(campaign, "save_event", event={"name": "Reunion", "when": {"meeting": name}})


def test_a_ship_of_the_hangar_is_in_the_race_before_during_and_after_its_jump(campaign):
    assert said(campaign) == ["Skiff reaches Rim with the crew."]
    do(campaign, "wait", time=5 * HOUR + 60)
    assert said(campaign) == ["Skiff reaches Rim 5h 1m before the crew."]
    do(campaign, "wait", time=3 * DAY)
    assert said(campaign) == ["Skiff is at Rim already."]


def test_the_race_of_a_ship_that_the_crew_is_not_aboard_goes_by_its_name(campaign):
    do(campaign, "add_rival", name="Hound", origin="Home", to="Rim", after="5h")
    do(campaign, "look_at_ship", id=1)
    world = campaign.world
    trip = race.crews_trip(world, assess(world, "Rim"))
    standing = race.standing(world, world.state.rivals[0], trip)
    assert race.in_words(world, standing, trip, None, Spread.of(0)) == "Hound reaches Rim 4h 59m after Skiff."


@pytest.mark.parametrize(("name", "comes"), [("skiff", True), ("", False)])
def test_meeting_it_sets_off_an_event_that_names_it_even_after_a_rename(campaign, name, comes):
    meet(campaign, name)
    do(campaign, "wait", time=HOUR)
    do(campaign, "look_at_ship", id=1)
    do(campaign, "refit", design=campaign.state.ship.design.but(name="Gig"))
    do(campaign, "look_at_ship", id=0)
    jump(campaign, "Rim")
    fly_on(campaign)
    assert bool(campaign.question) == comes
    assert campaign.state.now == HOUR + 60 + 3 * DAY


def test_an_adventure_that_could_not_be_loaded_without_it_is_not_exported(campaign):
    meet(campaign, "Skiff")
    with pytest.raises(Refusal, match="Skiff is in the hangar"):
        gathering.adventure_of(campaign.world, campaign.world.base_chart)
