from contextlib import closing

import pytest

from navicomputer.engine.actions.landing import land_or_take_off
from navicomputer.engine.crew.view import Phase
from navicomputer.engine.model.ship_description import Game, Ratings, ShipDescription
from navicomputer.engine.model.state import PLOT, Call
from navicomputer.engine.model.status import HullShape
from navicomputer.engine.procedures.replay import Script
from navicomputer.galaxy.vectors import Vector
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.rulesets.foam.sheet import Berth, Memory
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.samples import demo_world, ready_ships
from navicomputer.storage.ships import design_for
from navicomputer.table.pace import VOID_LENGTH
from navicomputer.table.table import Table
from navicomputer.world_looks import Body, Setting, Sun, Terrain
from tests.support import Wall


@pytest.fixture
def helm_of(request):
    def make(rules, seed=3, change=lambda world: world):
        world = change(demo_world(ruleset_named(rules), seed=seed))
        campaign = create_campaign(None, world, Script({}, unattended=True))
        request.addfinalizer(campaign.close)
        return Table(campaign, Wall())

    return make


@pytest.mark.parametrize("rules", [key for key in catalogue() if key != "foam"])
def test_a_ship_can_land_under_any_rules_and_a_jump_lifts_it_off(helm_of, rules):
    table = helm_of(rules)
    assert table.view().setting is Setting.SPACE
    own = "fly_sublight" in table.campaign.world.ruleset.by_id and "land" not in table.campaign.world.ruleset.by_id
    table.pace.do(Call(procedure="fly_sublight") if own else land_or_take_off())
    assert table.view().setting is Setting.GROUND
    table.pace.do(PLOT)
    table.pace.jump_now()
    assert table.view().setting is Setting.SPACE


def test_taking_off_and_undoing_it(helm_of):
    table = helm_of("narrative")
    table.pace.do(land_or_take_off())
    assert land_or_take_off.title(table.campaign.world) == "Take off"
    table.pace.do(land_or_take_off())
    assert table.view().setting is Setting.SPACE
    table.pace.undo()
    assert table.view().setting is Setting.GROUND


def test_a_real_star_has_its_own_colour_and_no_ground(helm_of):
    table = helm_of("foam")
    assert (table.view().look.body, table.view().look.suns) == (Body.STAR, (Sun.YELLOW,))
    with pytest.raises(Refusal, match="nothing here to land on"):
        table.pace.do(land_or_take_off())
    table.pace.do(PLOT)
    assert table.view().course.look.suns == (Sun.WHITE, Sun.WHITE_DWARF)


@pytest.mark.parametrize(("out", "setting"), [(1737, Setting.HANGAR), (1737.04, Setting.HANGAR), (1837, Setting.SPACE)])
def test_inside_the_lunar_hangar_it_is_inside(helm_of, out, setting):
    memory = Memory(berth=Berth(anchor="Luna", position=Vector(x=out))).saved()
    view = helm_of("foam", change=lambda world: world.with_state(world.state.with_ship(memory=memory))).view()
    assert (view.setting, view.look.terrain) == (setting, Terrain.BARREN)


@pytest.mark.parametrize("stretch", [0.2, 1, 3])
def test_the_void_lasts_as_long_and_shows_no_clock_however_long_the_jump_truly_is(helm_of, stretch):
    table = helm_of("foam")
    table.pace.do(PLOT)
    table.pace.jump_now()
    world, voyage = table.campaign.world, table.campaign.state.ship.voyage
    arrives = voyage.departed + round((voyage.arrives - voyage.departed) * stretch)
    agenda = [due.but(at=arrives) if due.at == voyage.arrives else due for due in world.state.agenda]
    state = world.state.with_ship(voyage=voyage.but(arrives=arrives)).but(agenda=agenda)
    with closing(create_campaign(None, world.with_state(state), Script({}, unattended=True))) as campaign:
        table = Table(campaign, wall := Wall())
        table.pace.go_on()
        while (view := table.view()).phase is Phase.HYPERSPACE and wall.time < 40:
            assert (view.void, view.rate, view.time, view.course.seconds) == (True, 0, voyage.departed, None)
            wall.time += 0.1
            table.pace.tick()
        assert wall.time == pytest.approx(VOID_LENGTH, abs=0.15)


@pytest.mark.parametrize("rules", catalogue())
def test_the_ready_ships_do_not_all_have_one_schematic(rules):
    ships = ready_ships(ruleset_named(rules))
    assert len({ship.drawn_as for ship in ships}) > 1
    assert all((ship.drawn_as is HullShape.FIGHTER) == ("fighter" in ship.model) for ship in ships)


@pytest.mark.parametrize(
    ("name", "figures", "shape"),
    [
        ("Dart", {"game": Game.FFG, "ratings": Ratings(silhouette=3)}, "fighter"),
        ("Mule", {"game": Game.FFG, "ratings": Ratings(silhouette=4)}, "freighter"),
        ("Bastion", {"game": Game.FFG, "ratings": Ratings(silhouette=7)}, "capital ship"),
        ("Bulk Freighter", {"game": Game.FFG, "ratings": Ratings(silhouette=6)}, "freighter"),
        ("Crew Shuttle", {"game": Game.FFG, "ratings": Ratings(silhouette=4)}, "shuttle"),
        ("Dart", {"game": Game.SAGA, "size": "Gargantuan"}, "fighter"),
        ("Bastion", {"game": Game.SAGA, "size": "Colossal (frigate)"}, "capital ship"),
        ("Bastion", {"game": Game.SW5E, "size": "Gargantuan"}, "capital ship"),
    ],
)
def test_an_imported_ship_has_the_schematic_of_its_name_or_size(name, figures, shape):
    assert design_for(ruleset_named("d20"), ShipDescription(name=name, **figures)).drawn_as == shape
