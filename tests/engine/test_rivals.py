"""On the small chart under d20, a square of major lane is 12 hours at class 1, and Home is six from Rim."""

import math
from itertools import pairwise

import pytest

from navicomputer.commands.plot import other_ships
from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model.rivals import Orders
from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.navigation.surveying import survey
from navicomputer.engine.story import race
from navicomputer.engine.story.event_times import is_with_crew, next_meeting
from navicomputer.engine.story.rival_mishaps import roll_mishap
from navicomputer.engine.story.rival_words import doing, next_arrival, where
from navicomputer.engine.story.rivals import orders_now
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal, checked
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.slices import finished
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from tests.support import assess, crew_log, do, fly_on, jump, start, world_for


@pytest.fixture
def campaign():
    return start(world_for("d20"), astrogation=[20] * 9, daily=[1] * 40)


def next_meetings(world):
    return {each.name: time for each in world.state.rivals if (time := next_meeting(world, each)) is not None}


def add(campaign, name="Hound", **orders):
    do(campaign, "add_rival", name=name, **orders)


def hound(campaign):
    return campaign.world, campaign.state.rivals[0]


def arrives(campaign):
    return next_arrival(*hound(campaign)).time


def said(campaign, destination):
    world = campaign.world
    trip = race.crews_trip(world, assess(world, destination))
    standing = race.standing(world, campaign.state.rivals[0], trip)
    return race.in_words(world, standing, trip, [None, *race.cutting_off(world, standing.ship, trip)][-1], Spread.of(0))


def test_it_waits_and_then_flies_at_its_class_on_the_campaigns_clock(campaign):
    add(campaign, origin="home", to="Rim", drive_class=2, after="12h")
    assert doing(*hound(campaign)) == "Bound for Rim, jumps in 12h, arrives in 6d 12h"
    seen = []
    for hours in (11, 25, 120):
        do(campaign, "wait", time=hours * HOUR)
        seen.append(where(*hound(campaign)))
    assert seen == ["Home", "Hyperspace, D-5", "Rim"]


def test_the_keys_of_an_adventure_file_make_its_orders():
    orders = checked(Orders, {"name": "Hound", "class": 2, "from": "Home", "to": "Rim", "after": "12h"})
    assert (orders.drive_class, orders.origin, orders.after, orders.secret) == (2, "Home", 12 * HOUR, True)


@pytest.mark.parametrize("key", catalogue())
def test_under_any_rules_it_takes_as_long_as_a_plain_ship_however_old_the_campaign(key):
    ruleset = ruleset_named(key)
    world, demo = demo_world(ruleset, seed=1), ruleset.demo
    plain = world_for(key, demo.origin, world.chart)
    campaign = start(world.with_state(world.state.but(now=900 * DAY, rivals=())))
    add(campaign, origin=demo.origin, to=demo.destination)
    assert arrives(campaign) - 900 * DAY == survey(plain, Trip(destination=demo.destination)).time.total
    add(campaign, "Slug", origin=demo.origin, to=demo.destination, drive_class=4)
    slow = world_for(key, demo.origin, world.chart, sheet=ruleset.trial_ship(4, None).sheet)
    # Under foam a drive has no class, so the class divides its speed.
    takes = survey(slow, Trip(destination=demo.destination)).time.total * (4 if key == "foam" else 1)
    assert next_arrival(campaign.world, campaign.state.rivals[1]).time - 900 * DAY == takes


def test_it_has_data_for_a_system_that_is_off_the_record():
    campaign = start(world_for("mm3e"))
    add(campaign, origin="Home", to="Base")
    assert next_arrival(*hound(campaign)).system == "Base"


def test_past_its_range_it_chains_jumps():
    campaign = start(demo_world(ruleset_named("foam"), seed=1))
    add(campaign, origin="Sol", to="Tau Ceti")
    points = [turn[1:4] for turn in campaign.state.rivals[-1].path]
    assert len(points) > 2
    assert all(math.dist(*pair) <= 10 for pair in pairwise(points))


def test_it_may_start_from_a_hidden_system(campaign):
    campaign.do(edit_chart.hide(sort="systems", name="Rim"))
    add(campaign, origin="Rim", to="Home")
    assert (where(*hound(campaign)), arrives(campaign)) == ("Rim", 3 * DAY)


def test_a_patrol_stays_six_hours_at_each_end_for_ever(campaign):
    add(campaign, origin="Colony", to="Home", order="patrol")
    assert next_meetings(campaign.world) == {"Hound": DAY}
    do(campaign, "wait", time=1000 * 60 * HOUR + 25 * HOUR)
    assert is_with_crew(*hound(campaign))
    assert next_meetings(campaign.world) == {"Hound": campaign.state.now + 59 * HOUR}
    assert doing(*hound(campaign)) == "Patrols to Colony, arrives in 1d 5h"


def test_the_crew_meets_a_ship_that_waits_on_their_way_at_their_goal_or_comes_head_on(campaign):
    for name, origin in (("Picket", "Middle"), ("Buyer", "Rim"), ("Far", "Spur"), ("Left behind", "Home")):
        add(campaign, name, origin=origin)
    jump(campaign, "Rim")
    add(campaign, "Convoy", origin="Rim", to="Home")
    hours = {name: (time - campaign.state.now) / HOUR for name, time in next_meetings(campaign.world).items()}
    assert hours == {"Picket": 48, "Buyer": 72, "Convoy": 36}


def test_a_pursuer_jumps_after_the_crew_and_overtakes_them(campaign):
    add(campaign, origin="Home", order="follow the crew", drive_class=0.5, after="12h")
    assert doing(*hound(campaign)) == "Waits to follow the crew"
    jump(campaign, "Rim")
    assert arrives(campaign) == 48 * HOUR
    assert next_meetings(campaign.world) == {"Hound": 24 * HOUR - campaign.state.now}


def test_a_pursuer_halts_beside_a_crew_that_is_adrift_and_goes_on_when_they_do(campaign):
    add(campaign, origin="Home", order="follow the crew", after="12h")
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.now + 30 * HOUR)
    do(campaign, "drop_out")
    assert next_meetings(campaign.world) == {"Hound": 42 * HOUR}
    do(campaign, "wait", time=5 * DAY)
    assert is_with_crew(*hound(campaign))
    do(campaign, "jump")
    assert arrives(campaign) == campaign.state.now + 42 * HOUR


@pytest.mark.parametrize("key", catalogue())
def test_under_any_rules_a_pursuer_finds_a_crew_in_deep_space(key):
    world = demo_world(ruleset_named(key), seed=1)
    far, here = world.chart.find(world.ruleset.demo.destination), world.ship.place
    adrift = world.chart.deep_space(*((a + b) / 2 for a, b in zip(here.point, far.point, strict=True)))
    campaign = start(world.with_state(world.state.with_ship(place=adrift).but(rivals=())))
    add(campaign, origin=far.id, order="follow the crew")
    do(campaign, "wait", time=next_meetings(campaign.world)["Hound"])
    assert is_with_crew(*hound(campaign))


def test_a_pursuer_turns_at_its_next_stop(campaign):
    add(campaign, origin="Rim", order="follow the crew")
    do(campaign, "wait", time=30 * HOUR)
    do(campaign, "move_ship", system="Rim")
    # Colony is two days from Rim.
    assert arrives(campaign) == 4 * DAY


def test_mishaps_add_up_and_leave_it_where_it_is_meanwhile(campaign):
    add(campaign, origin="Home", to="Rim")
    do(campaign, "wait", time=DAY)
    for _ in range(2):
        do(campaign, "hold_up_rival", name="hound", time="6h")
        do(campaign, "wait", time=2 * HOUR)
    assert (where(*hound(campaign)), arrives(campaign)) == ("Colony", 84 * HOUR)


def test_new_orders_start_from_where_it_is_and_a_new_name_changes_no_course(campaign):
    add(campaign, origin="Home", to="Rim")
    do(campaign, "wait", time=DAY)
    path = campaign.state.rivals[0].path
    do(campaign, "order_rival", name="Hound", orders=orders_now(*hound(campaign)).but(name="Wolf"))
    assert campaign.state.rivals[0].path == path
    do(campaign, "order_rival", name="Wolf", orders=orders_now(*hound(campaign)).but(to="Home"))
    assert arrives(campaign) == 2 * DAY


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ({"name": "HOUND", "origin": "Rim"}, "already a ship called"),
        ({"name": " ", "origin": "Rim"}, "name"),
        ({"name": "B"}, "where B starts"),
        ({"name": "B", "origin": "Rimm"}, "Rimm"),
        ({"name": "B", "origin": "Rim", "order": "patrol"}, "two places"),
    ],
)
def test_bad_orders_are_refused(campaign, orders, words):
    add(campaign, origin="Home")
    before = campaign.state
    with pytest.raises(Refusal, match=words):
        add(campaign, **orders)
    assert campaign.state == before


def test_the_crew_knows_nothing_until_it_is_revealed(campaign):
    ship, log = campaign.state.ship, crew_log(campaign)
    add(campaign, origin="Neighbour")
    do(campaign, "hold_up_rival", name="Hound")
    assert (campaign.state.ship, campaign.state.now, campaign.state.agenda) == (ship, 0, ())
    assert (crew_log(campaign), Table(campaign).view().contacts) == (log, ())
    do(campaign, "reveal_rival", name="Hound")
    assert [(each.name, each.near) for each in Table(campaign).view().contacts] == [("Hound", "1.0 squares off")]
    jump(campaign, "Rim")
    fly_on(campaign)
    assert [(each.position, each.near) for each in Table(campaign).view().contacts] == [((2.5, 6.5), "")]


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        (
            {"origin": "Middle", "to": "Rim"},
            "Hound reaches Rim 2d before the crew; could cut them off at Colony, with 1m to spare.",
        ),
        ({"origin": "Home", "order": "follow the crew", "after": "5h"}, "Hound reaches Rim 4h 59m after the crew."),
        ({"origin": "Colony"}, "Hound meets the crew at Colony in 1d."),
        ({"origin": "Rim"}, "Hound is at Rim already; could cut them off at Middle, with 1d to spare."),
        ({"origin": "Beyond"}, ""),
    ],
)
def test_who_gets_there_first_and_where_the_crew_can_be_cut_off(campaign, orders, words):
    add(campaign, **orders)
    assert said(campaign, "Rim") == words


def test_an_event_reveals_it_and_follows_its_change_of_name(campaign):
    add(campaign, origin="Rim")
    event = {"name": "Seen", "when": {"meeting": "Hound"}, "effects": [{"kind": "reveal", "name": "Hound"}]}
    do(campaign, "save_event", event=event)
    do(campaign, "order_rival", name="Hound", orders=orders_now(*hound(campaign)).but(name="Wolf"))
    jump(campaign, "Rim")
    fly_on(campaign)
    assert campaign.state.rivals[0].orders.secret
    campaign.accept()
    assert "Now tracking Wolf" in crew_log(campaign)


def test_the_command_line_gives_the_hours_until_each_arrives(campaign):
    add(campaign, origin="Home", order="follow the crew", drive_class=2, after="12h")
    add(campaign, "Picket", origin="Middle")
    report = other_ships(campaign.world, assess(campaign.world, "Rim"))
    assert report.data == {"ships": [{"name": "Hound", "hours": 156}, {"name": "Picket", "hours": None}]}


@pytest.mark.parametrize("rules", catalogue())
def test_any_rules_roll_it_a_mishap_from_their_own_tables(rules):
    campaign = start(world := demo_world(ruleset_named(rules), seed=13))
    add(campaign, origin=world.ship.place.id, to=world.ship.plan.destination)
    rolled = [finished(roll_mishap(campaign.world, campaign.state.rivals[-1], attempt)) for attempt in range(6)]
    rows = tuple(row.name for table in world.ruleset.tables(world) for row in table.rows)
    assert all(each.name.startswith(rows) for each in rolled) and len(set(rolled)) > 1


@pytest.fixture(params=["d20", "narrative"])
def side_by_side(request):
    """On the shipped chart, whose lanes have several stops in one square."""
    world = demo_world(ruleset_named(request.param))
    state = world.state.alone().but(rivals=()).with_ship(place=world.chart.find("Corellia").place)
    campaign = start(world.with_state(state), astrogation=[20 if request.param == "d20" else "S"], daily=[1] * 9)
    add(campaign, origin="Corellia", order="follow the crew", drive_class=state.ship.sheet["hyperdrive"])
    jump(campaign, "Ryloth")
    return campaign


def test_a_ship_that_flies_beside_the_crew_does_not_keep_meeting_them(side_by_side):
    assert next_meetings(side_by_side.world) == {}


@pytest.mark.parametrize("hours", [7, 60])
def test_a_pursuer_that_flies_beside_the_crew_drops_out_with_them(side_by_side, hours):
    side_by_side.pass_time(side_by_side.state.now + hours * HOUR)
    do(side_by_side, "drop_out")
    do(side_by_side, "wait", time=HOUR)
    assert is_with_crew(*hound(side_by_side))


def test_the_race_goes_by_what_is_left_of_a_course_and_not_by_a_new_plot(side_by_side):
    due = side_by_side.state.ship.voyage.arrives
    side_by_side.pass_time(side_by_side.state.now + 55 * HOUR)
    do(side_by_side, "drop_out")
    world = side_by_side.world
    assert race.crews_trip(world, survey(world, world.ship.plan))[-1].time == due


def test_a_pursuer_may_have_a_mishap_as_it_closes_on_a_crew_that_is_adrift(campaign):
    add(campaign, origin="Home", order="follow the crew", after="12h")
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.now + 30 * HOUR)
    do(campaign, "drop_out")
    (table,) = campaign.world.ruleset.tables(campaign.world)
    assert finished(roll_mishap(*hound(campaign), 0)).name in [row.name for row in table.rows]
