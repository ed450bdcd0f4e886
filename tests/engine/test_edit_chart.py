import pytest

from navicomputer.engine.actions import edit_chart, gm
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.navigation.flight import ready_to_jump
from navicomputer.engine.navigation.reach import travel_times
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.session.autopilot import fly
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.regions import Region
from navicomputer.gametime import HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.charts import shipped_chart
from navicomputer.table.table import Table
from tests.support import CHART, assess, crew_log, do, fly_on, gm_log, jump, plan, plot, start, world_for

GRID_RULES = [key for key in catalogue() if ruleset_named(key).chart_kind == "grid"]


@pytest.fixture
def game():
    return start(world_for("d20"), astrogation=[20] * 3, daily=[1] * 20)


def rename(game, system, name):
    old = edit_chart.whole_chart(game.world).find(system)
    do(game, "edit_system", system=system, name=name, x=old.x, y=old.y, z=old.z, region=old.region)


def test_an_added_system_can_be_flown_to_and_undone(game):
    do(game, "add_system", name="Haven", x=8.2, y=3.7)
    haven = game.world.chart.find("haven")
    assert (str(haven.square), haven.region) == ("I-3", Region.OUTER_RIM)
    do(game, "add_lane", name="Haven Way", kind="minor", stops=["rim", "Haven"])
    assert assess(game.world, "Haven").time.total == 8 * 12 * HOUR
    assert gm_log(game)[-2:] == ["Added Haven (I-3 · Outer Rim)", "Added the minor lane Haven Way: Rim › Haven"]
    assert len(crew_log(game)) == 1
    game.undo()
    game.undo()
    assert game.world.chart is CHART


def test_edits_are_saved(tmp_path):
    game = start(world_for("d20"), tmp_path / "game.navi")
    do(game, "add_system", name="Haven", x=8.2, y=3.7, hidden=True)
    do(game, "blockade", sort="regions", name="the colonies")
    game.close()
    reopened = open_campaign(tmp_path / "game.navi")
    assert reopened.state.edits == game.state.edits
    assert reopened.state.edits.blockades.regions == (Region.COLONIES,)
    reopened.close()


def test_a_namesake_is_told_apart_by_its_square(game):
    do(game, "add_system", name="Rim", x=1.5, y=6.5)
    assert game.world.chart.names.exact("rim") == ["Rim", "Rim (B-6)"]


@pytest.mark.parametrize(
    ("procedure", "args", "reason"),
    [
        ("add_system", {"name": "rim", "x": 8.1, "y": 5.1}, "already a system called rim in I-5"),
        ("add_system", {"name": "  ", "x": 8, "y": 5}, "Name"),
        ("move_system", {"system": "Rim", "x": 26, "y": 5}, "off the grid"),
        ("add_lane", {"name": "Stub", "stops": ["Rim", "Rim"]}, "two stops"),
        ("add_lane", {"name": "high road", "stops": ["Rim", "Hutt"]}, "already a lane"),
        ("add_lane", {"name": "New", "stops": ["Rim", "Huut"]}, "Did you mean Hutt"),
        ("hide", {"sort": "lanes", "name": "Hihg Road"}, "Did you mean High Road"),
        ("blockade", {"sort": "regions", "name": "Nowhere"}, "No region"),
    ],
)
def test_a_bad_edit_changes_nothing(game, procedure, args, reason):
    with pytest.raises(Refusal, match=reason):
        do(game, procedure, **args)
    assert game.undoes is None


def test_a_new_name_is_followed_by_lanes_plans_messages_and_blockades(game):
    game.do(gm.write_message(system="Middle", text="Keep out"))
    do(game, "blockade", sort="systems", name="Middle")
    plan(game, "Rim", via=["Colony"])
    for old, new in (("Middle", "Centre"), ("Rim", "Edge"), ("Colony", "Town"), ("Home", "Base Camp")):
        rename(game, old, new)
    state = game.state
    assert game.world.chart.lanes[0].stops == ("Twin", "Base Camp", "Town", "Centre", "Edge")
    assert (state.ship.plan.destination, state.ship.plan.via, state.ship.place.name) == ("Edge", ("Town",), "Base Camp")
    assert (state.messages, state.edits.blockades.systems) == ({"Centre": "Keep out"}, ("Centre",))
    assert game.world.chart.names.exact("Middle") == []


def test_a_lane_can_be_renamed_regraded_and_deleted(game):
    plan(game, "Rim", avoid=Avoid(lanes=["Rumour"]))
    do(game, "edit_lane", lane=CHART.lanes[3], name="Fact", kind="major", stops=["Home", "Hutt"])
    assert assess(game.world, "Hutt").route.summary == "Fact"
    assert game.state.ship.plan.avoid.lanes == ("Fact",)
    do(game, "delete", sort="lanes", name="Fact")
    assert game.world.chart.lanes == CHART.lanes[:3]


def test_a_new_system_does_not_inherit_a_deleted_namesakes_lanes(game):
    do(game, "delete", sort="systems", name="Middle")
    do(game, "add_system", name="Middle", x=1.5, y=9.5)
    assert game.world.chart.lanes_at(game.world.chart.find("Middle")) == []


def test_the_ship_moves_with_its_system_which_takes_the_new_region(game):
    do(game, "move_system", system="Home", x=8.1, y=5.9)
    assert game.state.ship.place.address == "I-5 · Outer Rim"


@pytest.mark.parametrize("how", ["hide", "delete"])
def test_a_ship_whose_system_goes_is_left_in_deep_space(game, how):
    plot(game, "Rim")
    do(game, how, sort="systems", name="Home")
    assert game.state.ship.place.name == "Deep space (C-5)"
    assert "Home" not in Table(game).view().but(log=()).model_dump_json()
    with pytest.raises(Refusal, match="chart changed"):
        ready_to_jump(game.world)


@pytest.mark.parametrize("how", ["hide", "delete"])
def test_a_ship_whose_destination_goes_drops_out(game, how):
    jump(game, "Rim")
    game.pass_time(game.state.now + 24 * HOUR)
    do(game, how, sort="systems", name="Rim")
    ship = game.state.ship
    assert (ship.place.name, ship.voyage, ship.course, game.state.ship.plan) == ("Deep space (E-5)", None, None, None)


def test_a_ship_in_the_hangar_follows_the_chart_too():
    world = world_for("d20")
    spare = world.ship.but(id=1, name="Spare", place=CHART.find("Rim").place, plan=Trip(destination="Spur"))
    game = start(world.with_state(world.state.but(others=[spare])))
    rename(game, "Rim", "Edge")
    do(game, "delete", sort="systems", name="Spur")
    assert [(each.place.id, each.plan) for each in game.state.others] == [("Edge", None)]


def test_a_ship_in_flight_arrives_on_time_at_a_moved_destination(game):
    jump(game, "Rim")
    due = game.state.ship.voyage.arrives
    do(game, "move_system", system="Rim", x=10.5, y=5.5)
    do(game, "hide", sort="systems", name="Middle")
    do(game, "hide", sort="lanes", name="High Road")
    assert not any(name in Table(game).view().course.model_dump_json() for name in ("Middle", "High Road"))
    fly_on(game)
    assert (game.state.now, game.state.ship.place) == (due, game.world.chart.find("Rim").place)


def test_only_a_change_under_the_course_makes_it_stale(game):
    plot(game, "Rim")
    do(game, "add_system", name="Haven", x=15.5, y=20.5)
    do(game, "add_system", name="Lair", x=3.5, y=5.5, region="Wild Space", hidden=True)
    assert ready_to_jump(game.world)
    do(game, "reveal", sort="systems", name="Lair")
    with pytest.raises(Refusal, match="chart changed"):
        ready_to_jump(game.world)


def test_secrets_on_the_chart_change_nothing_that_the_players_see(game):
    plain = start(world_for("d20"), astrogation=[20], daily=[1] * 20)
    do(game, "add_system", name="Lair", x=20.5, y=2.5, hidden=True)
    do(game, "add_lane", name="Short Cut", kind="major", stops=["Home", "Hutt"], hidden=True)
    for step in (lambda each: plot(each, "Hutt"), lambda each: do(each, "jump"), fly_on):
        step(game)
        step(plain)
        assert Table(game).view() == Table(plain).view()


@pytest.mark.parametrize("rules", GRID_RULES)
@pytest.mark.parametrize(("sort", "name"), [("systems", "Colony"), ("lanes", "High Road"), ("regions", "Colonies")])
def test_no_route_runs_a_blockade(rules, sort, name):
    game = start(world_for(rules))
    do(game, "add_lane", name="Bypass", stops=["Home", "Loner", "Portless", "Backwater", "Rim"])
    do(game, "blockade", sort=sort, name=name)
    for choice in ("best", "safest"):
        route = assess(game.world, "Rim", route=choice).route
        assert name not in [*(stop.name for stop in route.stops), *route.lanes, *route.regions(CHART)]


@pytest.mark.parametrize(
    ("sort", "name", "route", "reason"),
    [
        ("systems", "Rim", "best", "Rim is blockaded."),
        ("regions", "Outer Rim", "best", "Rim is behind the blockade of Outer Rim."),
        ("systems", "Colony", "lanes", "No chain of lanes reaches Rim past the blockade of Colony."),
        ("lanes", "High Road", "lanes", "No chain of lanes reaches Rim past the blockade of High Road."),
        ("regions", "Mid Rim", "direct", "No direct route reaches Rim past the blockade of Mid Rim."),
    ],
)
def test_no_route_names_the_blockade(game, sort, name, route, reason):
    do(game, "blockade", sort="systems", name="Wilds")
    do(game, "blockade", sort=sort, name=name)
    with pytest.raises(Refusal, match=reason):
        assess(game.world, "Rim", route=route)


def test_no_route_names_what_is_avoided(game):
    with pytest.raises(Refusal, match="reaches Rim while avoiding Middle"):
        assess(game.world, "Rim", route="lanes", avoid=Avoid(systems=["Wilds", "Middle"]))


def test_a_ship_can_leave_a_blockaded_system_by_its_lanes(game):
    do(game, "blockade", sort="systems", name="Home")
    assert assess(game.world, "Rim").route.summary == "High Road"


def test_a_laid_course_waits_for_a_blockade_to_lift(game):
    plot(game, "Rim")
    do(game, "blockade", sort="systems", name="Middle")
    with pytest.raises(Refusal, match="runs into the blockade of Middle"):
        do(game, "jump")
    do(game, "lift_blockade", sort="systems", name="Middle")
    do(game, "jump")
    assert game.state.ship.voyage


@pytest.mark.parametrize("rules", catalogue())
@pytest.mark.parametrize("change", ["rename", "move", "delete"])
def test_every_ruleset_plays_on_after_both_ends_of_a_jump_change(rules, change):
    ruleset = ruleset_named(rules)
    origin, goal = ruleset.demo.origin, ruleset.demo.destination
    game = start(world_for(rules, origin, shipped_chart(ruleset.chart)))
    plan(game, goal)
    game.commit("Jump", fly(game.world, Script({"astrogation": [20]} if rules != "narrative" else {}), longest=0).turn)
    assert game.state.ship.voyage
    for name in (origin, goal):
        old = game.world.chart.find(name)
        if change == "rename":
            rename(game, name, f"New {name}")
        elif change == "move":
            do(game, "move_system", system=name, x=old.x + 1, y=old.y, z=old.z)
        else:
            do(game, "delete", sort="systems", name=name)
    while game.state.ship.voyage:
        game.wave_off() if game.question else fly_on(game)
    assert not any("couldn't happen" in line for line in gm_log(game))
    assert Table(game).view().place.startswith({"rename": f"New {goal}", "move": goal, "delete": "Deep space"}[change])


def test_travel_times_cover_every_other_system_nearest_first(game):
    do(game, "blockade", sort="systems", name="Spur")
    times = {system.id: seconds for systems, seconds in travel_times(game.world) for system in systems}
    assert set(times) == set(CHART.systems) - {"Home"}
    assert list(times)[:3] == ["Twin", "Moonlet", "Neighbour"]
    assert [times[name] for name in ("Twin", "Rim", "Loner", "Spur")] == [12 * HOUR, 72 * HOUR, 96 * HOUR, None]


def test_a_star_beyond_any_chain_of_jumps_is_out_of_reach():
    game = start(world_for("foam", "Sol", shipped_chart("nearby-stars")))
    do(game, "add_system", name="Far", x=500, y=0, z=0)
    times = {system.id: seconds for systems, seconds in travel_times(game.world) for system in systems}
    assert times["Far"] is None
    assert times["Sirius"] == pytest.approx(8.6 / 10_000 * 8766 * HOUR, rel=0.01)
