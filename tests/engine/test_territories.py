"""Territories, regions of the GM's own and the crew's map, under every ruleset."""

import json

import pytest

from navicomputer.engine.crew.known_map import crews_map
from navicomputer.engine.model.travel import RouteChoice
from navicomputer.engine.navigation.itinerary import itinerary, itinerary_text, whose_space
from navicomputer.engine.navigation.known_world import KnownWorld
from navicomputer.engine.navigation.surveying import heeding_blockades
from navicomputer.engine.session.import_chart import rechart
from navicomputer.engine.story.territories import regions_of
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import Lane, System, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.galaxy.squares import square_named
from navicomputer.galaxy.territories import Territory
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.rulesets.mm3e.journeys.journey import carried_on_by, under_way
from navicomputer.storage.chart_export import export_chart
from navicomputer.storage.charts import Corrections, read_chart
from navicomputer.storage.logbook.edition import Edition
from tests.support import assess, cli_json, crew_log, do, fly_on, plan, plot, start, system, world_for

PLACES = {"West": "A-3", "Gate": "C-3", "East": "E-3", "North": "C-1", "South": "C-7", "Far": "G-3"}
CHART = Chart(
    "grid",
    [*(system(name, square) for name, square in PLACES.items()), system("Moon", "A-3", x=0.2, sector="Near")],
    [
        Lane(name="Straight", kind=Way.MAJOR, stops=("West", "Gate", "East", "Far")),
        Lane(name="Round", kind=Way.MINOR, stops=("West", "South", "East")),
    ],
)
ON_GRIDS = [key for key in catalogue() if ruleset_named(key).chart_kind == "grid"]
EMPIRE = Avoid(territories=("Empire",))


def squares(*names):
    return tuple(map(square_named, names))


def held(rules="d20", **facts):
    world = world_for(rules, "West", CHART, skill=20 if rules in ("d20", "mm3e") else None)
    return world.with_state(world.state.but(territories=(Territory(name="Empire", **facts),)))


def entered(route):
    return {square for leg in route.legs for square in leg.squares}


@pytest.mark.parametrize("choice", [RouteChoice.BEST, RouteChoice.SAFEST, RouteChoice.LANES])
@pytest.mark.parametrize("rules", ON_GRIDS)
def test_a_route_goes_round_painted_squares(rules, choice):
    wall = squares("C-1", "C-2", "C-3", "C-4")
    world = held(rules, squares=wall)
    assert entered(assess(world, "East").route) & {*wall}
    assert not entered(assess(world, "East", avoid=EMPIRE, route=choice).route) & {*wall}


@pytest.mark.parametrize("rules", ON_GRIDS)
def test_a_route_calls_at_no_picked_system_but_its_own_stops(rules):
    route = assess(held(rules, systems=("West", "Gate", "East")), "East", avoid=EMPIRE, route=RouteChoice.LANES).route
    assert [place.id for place in route.places] == ["West", "South", "East"]


def test_a_chain_of_stars_keeps_clear():
    points = {"Sol": (0, 0), "Mid": (1, 0), "Side": (1, 0.3), "End": (2, 0)}
    reach = ruleset_named("foam").jump_range(
        world_for("foam", "Sol", Chart("stars", [System(id="Sol", name="Sol", x=0, y=0)]))
    )
    stars = [System(id=name, name=name, x=x * reach * 0.8, y=y * reach) for name, (x, y) in points.items()]
    world = world_for("foam", "Sol", Chart("stars", stars))
    world = world.with_state(world.state.but(territories=(Territory(name="Empire", systems=("Mid",)),)))
    for avoid, stop in ((Avoid(), "Mid"), (EMPIRE, "Side")):
        assert assess(world, "End", avoid=avoid, options={"chain": True}).route.places[1].id == stop


def test_a_stop_deep_inside_is_still_reached():
    world = held(squares=squares(*(f"{column}-{row}" for column in "DEFG" for row in range(1, 8))))
    assert assess(world, "Far", avoid=EMPIRE).route.destination.id == "Far"


def test_a_refusal_names_the_territory_in_the_way():
    world = held(squares=squares(*(f"C-{row}" for row in range(1, 8))))
    for choice in (RouteChoice.BEST, RouteChoice.DIRECT):
        with pytest.raises(Refusal, match="reaches East while avoiding Empire"):
            assess(world, "East", avoid=EMPIRE, route=choice)


def test_the_itinerary_says_whose_space_but_its_copy_keeps_secrets():
    world = held(squares=squares("B-3"), secret=True)
    route, territories = assess(world, "East").route, world.state.territories
    assert [row[2] for row in itinerary(route, None, territories)] == ["Straight, through Empire (secret)", "Straight"]
    assert whose_space(territories, route) == "Crosses the space of: Empire (secret)"
    assert "Empire" not in itinerary_text(route, None, territories)


def test_a_trip_follows_a_rename_and_a_deletion_and_the_crew_hears_of_neither():
    campaign = start(held(squares=squares("C-3"), secret=True))
    plot(campaign, "East", avoid=EMPIRE)
    do(campaign, "write_territory", name="Remnant", was="Empire", secret=True)
    assert campaign.state.ship.plan.avoid.territories == ("Remnant",)
    do(campaign, "delete_territory", name="Remnant")
    assert campaign.state.ship.plan.avoid == Avoid()
    assert not any("Empire" in line or "Remnant" in line for line in crew_log(campaign))


def test_the_players_map_has_no_secret_territory_and_no_hidden_holding():
    campaign = start(held(systems=("Gate", "North")))
    do(campaign, "hide", sort="systems", name="North")
    do(campaign, "write_territory", name="Rebels", secret=True, systems=["East"])
    assert [(it.name, it.systems) for it in crews_map(campaign.world).territories] == [("Empire", ((2.5, 3.5),))]


def test_an_own_region_goes_by_its_name_and_counts_as_a_standard_one():
    campaign = start(held())
    do(campaign, "write_region", name="Marches", counts_as="Wild Space")
    do(campaign, "paint_region", name="Marches", squares=squares("C-3", "C-4"))
    chart = campaign.world.chart
    assert (chart.find("Gate").address, chart.find("Gate").rules_region) == ("C-3 · Marches", Region.WILD_SPACE)
    assert [chart.deep_space(x, 4.5).address for x in (2.5, 3.5)] == ["C-4 · Marches", "D-4 · Mid Rim"]
    route = assess(campaign.world, "East", avoid=Avoid(territories=("Marches",))).route
    assert not entered(route) & {*squares("C-3", "C-4")}
    do(campaign, "delete_region", name="Marches")
    assert campaign.world.chart.find("Gate").address == "C-3 · Mid Rim"


@pytest.mark.parametrize("name", ["empire", "Outer Rim Territories"])
def test_a_name_that_is_taken_is_refused(name):
    with pytest.raises(Refusal, match=r"already|one of the galaxy's"):
        do(start(held()), "write_region", name=name, counts_as="Mid Rim")


@pytest.fixture
def marches(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("name,grid,region\nRegina,C-3,Spinward Marches\nEfate,D-3,Spinward Marches\nWest,A-3,Core\n")
    return read_chart([path], Corrections(regions={"Spinward Marches": Region.OUTER_RIM})).chart


def test_an_imported_region_is_kept_and_can_be_edited(marches):
    assert (marches.find("Regina").address, marches.find("Regina").region) == ("C-3 · Spinward Marches", "Outer Rim")
    campaign = start(world_for("d20", "Regina", marches))
    do(campaign, "write_region", name="The Marches", counts_as="Mid Rim", was="Spinward Marches")
    do(campaign, "paint_region", name="The Marches", squares=squares("D-3"), erasing=True)
    assert (campaign.state.ship.place.address, campaign.state.ship.place.region) == ("C-3 · The Marches", "Mid Rim")
    assert campaign.world.chart.find("Efate").own_region == ""
    do(campaign, "delete_region", name="The Marches")
    assert not regions_of(campaign.world)


def test_territories_and_regions_are_exported_and_come_back(marches, tmp_path, capsys):
    territories = (
        Territory(name="=1+1; <b>", colour="#123abc", secret=True, squares=squares("B-3", "C-3")),
        Territory(name="Zhodani", systems=("Efate", "Regina")),
    )
    export_chart(marches, path := tmp_path / "out.csv", None, territories)
    (as_json := tmp_path / "out.json").write_text(json.dumps(cli_json(capsys, "chart", path)))
    for each in (path, as_json):
        reading = read_chart([each])
        assert (reading.chart.systems, reading.territories, reading.problems) == (marches.systems, territories, ())
    campaign = start(held())
    rechart(campaign, reading.chart, ChartSelection(), "Imported.", reading.territories)
    assert campaign.state.territories[1:] == territories


def test_the_command_line_avoids_a_charts_territory(tmp_path, capsys):
    export_chart(CHART, path := tmp_path / "out.csv", None, [Territory(name="Empire", squares=squares("C-3"))])
    words = "plot", "West", "East", "--chart", path, "--route", "lanes", "--avoid", "empire"
    assert cli_json(capsys, *words)["lanes"] == ["Round"]


def test_the_crews_map_fills_in_as_they_plot_travel_and_buy():
    campaign = start(held(squares=squares("C-3", "C-7")), astrogation=[20])

    def known():
        return set(crews_map(campaign.world).names)

    do(campaign, "blank_crew_chart")
    assert (known(), crews_map(campaign.world).territories) == ({"West", "Moon"}, ())
    plan(campaign, "East")
    assert known() == {"West", "Moon"}
    do(campaign, "plot")
    assert known() == {"West", "Moon", "Gate", "East"}
    # Round joins West to East too, but by a stop that they haven't charted.
    assert [lane.name for lane in KnownWorld.of(campaign.world).chart.lanes] == ["Straight"]
    assert crews_map(campaign.world).territories[0].squares == {square_named("C-3")}
    do(campaign, "jump")
    fly_on(campaign)
    assert square_named("E-3") in campaign.state.crew_chart.squares
    do(campaign, "buy_chart", of="lane", name="round", price=300)
    assert ("South" in known(), campaign.state.ship.credits) == (True, 49_700)
    with pytest.raises(Refusal, match="already"):
        do(campaign, "buy_chart", of="lane", name="Round", price=300)
    campaign.undo()
    assert "South" not in known()
    do(campaign, "move_ship", system="North")
    assert "North" in known()
    do(campaign, "buy_chart", of="region", name="mid rim")
    assert known() == set(CHART.systems)


def test_the_players_logbook_maps_only_what_they_have_charted():
    campaign = start(held())
    do(campaign, "blank_crew_chart")
    assert set(Edition(campaign, players=True).systems) == {"West", "Moon"}


def test_a_journey_of_many_jumps_is_carried_on_while_it_avoids_a_territory():
    campaign = start(held("mm3e", squares=squares("C-3")))
    plot(campaign, "Far", avoid=EMPIRE, options={"mode": "starhop"})
    for _ in range(5):
        if campaign.question:
            campaign.answer()
    world = campaign.world
    journey = under_way(world)
    assert carried_on_by(world, heeding_blockades(world, journey.trip), journey.mode) == journey
