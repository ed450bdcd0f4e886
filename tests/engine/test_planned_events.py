"""Planned events, secret blockades and encounters, on the small chart. Home to Rim is six squares of the High Road."""

import pytest

from navicomputer.engine.actions import edit_chart, gm
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.model.planned import PlannedEvent, Scene
from navicomputer.engine.model.state import JUMP, PLOT
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.session.autopilot import fly
from navicomputer.engine.story import encounters, events
from navicomputer.engine.story.coming import coming, under_review
from navicomputer.engine.story.scenes import happened
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import LANE_KINDS, System, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.squares import square_named
from navicomputer.galaxy.territories import Territory
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from tests.support import (
    CHART,
    Wall,
    cli_json,
    crew_log,
    do,
    fly_on,
    gm_log,
    jump,
    plan,
    plot,
    start,
    system,
    world_for,
)

DROP_OUT = [{"kind": "drop out"}]
WAYSIDE = Chart("grid", [*CHART.systems.values(), system("Wayside", "F-5", y=5.1)], CHART.lanes)


def game(**changes):
    world = world_for("d20", chart=WAYSIDE, skill=60)
    return start(world.with_state(world.state.but(**changes)))


def prepare(campaign, when, name="Ambush", line="Lights ahead.", **fields):
    campaign.do(events.save_event(event=PlannedEvent(name=name, line=line, when=when, **fields)))


def fly_through(campaign):
    """Accepts everything and resumes the course each time. Gives the names and the times."""
    met = []
    while campaign.state.ship.course or campaign.question:
        if campaign.question:
            met.append((campaign.question.alert.name, campaign.state.now))
            campaign.accept()
        elif campaign.state.ship.voyage:
            fly_on(campaign)
        else:
            campaign.do(JUMP)
        assert len(met) < 20
    return met


def names(met):
    return [name for name, _ in met]


def test_each_kind_comes_in_the_order_flown_and_when_it_was_foreseen():
    campaign = game(territories=(Territory(name="The Reach", squares=(square_named("H-5"),)),))
    whens = {
        "leaving": {"leaving": "home"},
        "a minute in": {"into_jump": "1m"},
        "a stop": {"passing": "Colony"},
        "a square": {"passing": "Wayside"},
        "a territory": {"entering": "the reach"},
        "a region": {"entering": "outer rim territories"},
        "the last stop": {"passing": "Rim"},
        "arriving": {"arriving": "Rim"},
    }
    never = [
        {"passing": "Spur"},
        {"passing": "Home"},
        {"passing": "Twin"},
        {"entering": "Core"},
        {"arriving": "Colony"},
    ]
    for name, when in [*reversed(whens.items()), *(("never", when) for when in [*never, {"into_jump": "900d"}])]:
        prepare(campaign, when, name)
    plot(campaign, "Rim")
    foreseen = [(each.name, each.at) for each in coming(campaign.world)]
    met = fly_through(campaign)
    assert names(met) == list(whens)
    assert met == foreseen
    assert met[1][1] - met[0][1] == 60
    assert not campaign.events(LogFilter(having="mishap"))


@pytest.mark.parametrize("effects", [[], DROP_OUT, [{"kind": "delay", "time": "7h 1s"}]])
@pytest.mark.parametrize(
    "when",
    [{"passing": name} for name in ("Colony", "Wayside", "Rim")]
    + [{"entering": "Mid Rim"}, {"into_jump": "10m"}, {"leaving": "Home"}],
)
def test_one_passing_sets_it_off_once_and_the_next_trip_again(when, effects):
    campaign = game()
    prepare(campaign, when, every_time=True, effects=effects)
    prepare(campaign, when, "Once")
    for expected in (["Ambush", "Once"], ["Ambush"]):
        campaign.do(gm.move_ship(system="Home"))
        jump(campaign, "Rim")
        assert names(fly_through(campaign)) == expected


@pytest.mark.parametrize("fortieths", range(1, 40))
def test_dropping_out_anywhere_loses_none_and_repeats_none(fortieths):
    campaign = game()
    whens = {"a": {"passing": "Colony"}, "b": {"passing": "Wayside"}, "c": {"entering": "Outer Rim"}}
    for name, when in whens.items():
        prepare(campaign, when, name, every_time=True)
    plot(campaign, "Rim")
    prepare(campaign, {"into_jump": campaign.state.ship.course.seconds * fortieths // 40}, "z", effects=DROP_OUT)
    assert sorted(names(fly_through(campaign))) == ["a", "b", "c", "z"]


def test_a_region_of_the_gms_own_is_entered():
    campaign = game()
    do(campaign, "write_region", name="The Marches", counts_as="Mid Rim")
    do(campaign, "paint_region", name="The Marches", squares=[square_named("H-5")])
    prepare(campaign, {"entering": "the marches"})
    jump(campaign, "Rim")
    fly_on(campaign)
    assert campaign.world.chart.deep_space(*campaign.world.position(campaign.state.now)).name == "Deep space (H-5)"


def test_the_ledger_names_the_event_that_made_a_charge():
    campaign = game()
    prepare(campaign, {"leaving": ""}, "Toll", effects=[*DROP_OUT, {"kind": "credits", "amount": -500}])
    jump(campaign, "Rim")
    campaign.accept()
    assert [event.detail["for"] for _, event in campaign.events(LogFilter(having="credits"))] == ["Toll"]


def test_a_course_that_comes_back_passes_twice():
    campaign = game()
    prepare(campaign, {"passing": "Wayside"}, every_time=True)
    jump(campaign, "Colony", via=("Rim",))
    assert names(fly_through(campaign)) == ["Ambush", "Ambush"]


def test_one_planned_behind_the_ship_waits_and_one_ahead_comes():
    campaign = game()
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.ship.voyage.arrives - 60)
    prepare(campaign, {"passing": "Colony"}, "Behind")
    prepare(campaign, events.when_for(campaign.world, campaign.state.now + 30), "Ahead")
    assert fly_through(campaign) == [("Ahead", campaign.state.now - 30)]


def test_in_a_star_field_passing_is_coming_within_a_light_year():
    points = {"Sol": (0, 0), "Near": (2, 0.9), "Far": (2, -1.1), "Goal": (4, 0)}
    chart = Chart("stars", [System(id=name, name=name, x=x, y=y) for name, (x, y) in points.items()])
    campaign = start(world_for("foam", "Sol", chart, skill=60))
    for name in points:
        prepare(campaign, {"passing": name}, name)
    plan(campaign, "Goal")
    assert happened(fly(campaign.world).turn.events) == ["Near", "Goal"]


@pytest.mark.parametrize("key", catalogue())
def test_under_every_ruleset_they_happen_and_are_no_mishaps(key):
    world = demo_world(ruleset_named(key), 1)
    campaign = start(world.with_state(world.state.but(planned={})))
    prepare(campaign, {"leaving": ""}, "Farewell")
    prepare(campaign, {"into_jump": "1s"}, "Toll", effects=[{"kind": "credits", "amount": -9_000_000}, *DROP_OUT])
    flight = fly(campaign.world, Script({"astrogation": [20]} if key == "5e" else {}))
    assert happened(flight.turn.events) == ["Farewell", "Toll"]
    assert (flight.mishaps, flight.arrived) == ([], False)
    assert flight.turn.state.ship.debt > 0


def test_fly_lists_what_happened(capsys):
    assert cli_json(capsys, "fly", "Corellia", "Ryloth")["happened"] == []


def test_a_wait_stops_for_a_date_and_goes_on_if_it_is_waved_off():
    campaign = game()
    prepare(campaign, {"date": 2 * DAY}, note="They want the crate.")
    campaign.do(gm.wait(time="5d"))
    assert campaign.state.now == 2 * DAY
    campaign.wave_off()
    assert campaign.state.now == 5 * DAY
    assert not any("Ambush" in line for line in crew_log(campaign))
    campaign.undo()
    campaign.accept()
    assert (campaign.state.now, campaign.state.ship.busy_until) == (2 * DAY, None)
    assert crew_log(campaign)[-2:] == ["Ambush. Lights ahead.", "The wait ended 3d early"]
    assert "They want the crate." in gm_log(campaign)
    campaign.do(gm.wait(time="5d"))
    assert not campaign.question


def test_a_ship_that_waits_at_the_end_is_met_after_arriving_and_can_be_revealed():
    campaign = game()
    do(campaign, "add_rival", name="Hound", origin="Rim")
    prepare(campaign, {"meeting": "hound"}, every_time=True, effects=[{"kind": "reveal", "name": "Hound"}])
    jump(campaign, "Rim")
    fly_on(campaign)
    assert campaign.state.ship.place.id == "Rim"
    assert names(fly_through(campaign)) == ["Ambush"]
    assert not campaign.state.rivals[0].orders.secret
    campaign.do(gm.wait(time="5d"))
    assert not campaign.question


@pytest.mark.parametrize("effects", [[], DROP_OUT])
def test_a_ship_coming_the_other_way_is_met_once(effects):
    campaign = game()
    plot(campaign, "Rim")
    do(campaign, "add_rival", name="Hound", origin="Rim", to="Home")
    prepare(campaign, {"meeting": ""}, every_time=True, effects=effects)
    assert names(fly_through(campaign)) == ["Ambush"]


def test_a_secret_territory_can_be_revealed():
    campaign = game(territories=(Territory(name="The Reach", secret=True, squares=(square_named("H-5"),)),))
    prepare(campaign, {"entering": "The Reach"}, effects=[{"kind": "reveal", "name": "the reach"}])
    jump(campaign, "Rim")
    fly_through(campaign)
    assert not campaign.state.territories[0].secret


def test_a_reminder_tells_the_crew_nothing():
    campaign = game()
    prepare(campaign, {"date": HOUR}, line="", note="The buyer sells them out.")
    campaign.do(gm.wait(time="1d"))
    campaign.accept()
    assert (campaign.state.now, campaign.state.ship.alert) == (DAY, None)
    assert not any("Ambush" in line for line in crew_log(campaign))


def test_a_skip_towards_it_looks_like_any_other():
    views = []
    for planned in (False, True):
        campaign, wall = game(), Wall()
        table = Table(campaign, wall)
        if planned:
            prepare(campaign, {"passing": "Colony"}, effects=DROP_OUT)
        plot(campaign, "Rim")
        table.pace.jump_now()
        table.pace.go_on()
        if planned:
            table.pace.do(lambda campaign: campaign.accept())
        table.pace.skip()
        wall.time = 0.2
        table.pace.tick()
        views.append(table.view())
    wall.time = 1.1
    table.pace.tick()
    assert views[0] == views[1]
    assert table.view().alert.name == "Ambush"


def test_a_change_under_review_is_for_that_time_only():
    campaign = game()
    prepare(campaign, {"leaving": ""}, every_time=True, effects=DROP_OUT)
    jump(campaign, "Rim")
    campaign.change_event(Scene(name="Toll", effects=[{"kind": "credits", "amount": -500}]))
    assert under_review(campaign.world, campaign.question).name == "Toll"
    campaign.accept()
    assert campaign.state.ship.voyage and campaign.state.ship.credits == 49_500
    assert campaign.state.planned.events[0].name == "Ambush"


@pytest.mark.parametrize(
    ("when", "reason"),
    [
        ({"passing": "Colonny"}, "Did you mean Colony"),
        ({"passing": ""}, "Name the system"),
        ({"entering": "Narnia"}, "No region or territory"),
        ({"meeting": "Nobody"}, "No other ship"),
        ({"date": -5}, "has passed"),
    ],
)
def test_one_that_could_never_come_is_refused(when, reason):
    with pytest.raises(Refusal, match=reason):
        prepare(game(), when)


def test_it_follows_a_renamed_system():
    campaign = game()
    prepare(campaign, {"passing": "Wayside"})
    campaign.do(edit_chart.edit_system(system="Wayside", name="Halt", x=5.5, y=5.1))
    assert campaign.state.planned.events[0].when.passing == "Halt"


@pytest.mark.parametrize(
    ("sort", "name"), [("systems", "Middle"), ("systems", "Rim"), ("lanes", "High Road"), ("regions", "Outer Rim")]
)
def test_the_crew_flies_into_a_secret_blockade_which_is_then_open(sort, name):
    campaign = game()
    campaign.do(edit_chart.secret_blockade(sort=sort, name=name))
    jump(campaign, "Rim")
    assert campaign.state.ship.course.route.lanes == ("High Road",)
    fly_on(campaign)
    campaign.accept()
    assert not campaign.state.ship.voyage and not campaign.state.planned.blockades.names
    assert f"blockade of {name}" in campaign.objection(JUMP)
    campaign.undo()
    campaign.wave_off()
    assert fly_through(campaign) == []
    campaign.do(edit_chart.lift_blockade(sort=sort, name=name))
    assert not campaign.state.planned.blockades.names


def test_every_region_and_way_has_encounters_of_its_own():
    table = encounters.shipped()
    assert len({each.name for each in table}) == len(table) >= 36
    assert all(each.line and each.note for each in table)
    assert {region for each in table for region in each.regions} == set(Region)
    assert {way for each in table for way in each.ways} == {*LANE_KINDS, Way.OPEN}
    assert {each.during for each in table if each.chart == "stars"} == {"jump", "stop"}


def test_a_draw_suits_the_place_and_can_be_drawn_again():
    campaign = game()
    jump(campaign, "Rim")
    do(campaign, "draw_encounter")
    drawn = set()
    for _ in range(40):
        drawn.add(campaign.question.alert.name)
        assert under_review(campaign.world, campaign.question).name == campaign.question.alert.name
        campaign.reroll()
    assert "Customs checkpoint" in drawn and not drawn & {"Tribute", "The silent buoy", "A spot check", "Static"}


def test_a_rolled_one_comes_from_the_gms_table_and_is_no_planned_event():
    campaign = game()
    campaign.do(encounters.set_encounters(table=[{"name": "Whales", "line": "Song."}], chance=100))
    plan(campaign, "Rim")
    campaign.do(PLOT)
    assert names(fly_through(campaign)) == ["Whales"]
    assert happened(event for _, event in campaign.events(LogFilter())) == []
