import json

import pytest

from navicomputer.engine.model.ship_description import Game, Points
from navicomputer.refusal import Refusal
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.ships import design_for, read_ship

CANNON = {"name": "Twin cannon", "type": "starship-weapon", "system": {}}
DRIVE = {"name": "Hyperdrive, Class 2", "type": "equipment"}


@pytest.fixture
def read(path):
    def read(system, made_by=None, kind="starship", items=(CANNON,), **rest):
        actor = {"name": "Marsh Heron", "type": kind, "items": items, "system": system, "_stats": {"systemId": made_by}}
        path.write_text(json.dumps(actor | rest))
        return read_ship(path)

    return read


@pytest.mark.parametrize("made_by", ["od6s", "a-fork-of-od6s", None])
def test_an_opend6_ship_has_its_drive_and_leaves_the_navicomputer_open(read, made_by):
    ship = read({"scale": {"score": 18}, "interstellar_drive": {"type": "Number", "value": 2}}, made_by)
    assert (ship.game, ship.hyperdrive, ship.navicomputer, ship.plotter_unknown) == (Game.D6, 2, None, True)
    sheet = design_for(ruleset_named("d6"), ship).sheet
    assert (sheet["hyperdrive"], sheet["weapons"], "shields" in sheet) == (2, True, False)


@pytest.mark.parametrize(
    ("kind", "system", "drives"),
    [
        ("starship", {"interstellar_drive": {"value": 0}}, (True, None, None)),
        ("starship", {"interstellar_drive": {"value": "x1 (backup x10)"}}, (True, 1, 10)),
        ("starship", {}, (False, None, None)),
        ("vehicle", {}, (True, None, None)),
    ],
)
def test_an_opend6_ship_lacks_a_drive_only_if_its_file_says_so(read, kind, system, drives):
    ship = read(system, "od6s", kind)
    assert (ship.hyperdrive_stated, ship.hyperdrive, ship.backup_hyperdrive) == drives


@pytest.mark.parametrize(("pips", "fitted"), [(0, False), (3, True)])
def test_an_opend6_ship_s_shield_dice_say_whether_it_has_shields(read, pips, fitted):
    ship = read({"shields": {"value": pips}}, "od6s")
    assert design_for(ruleset_named("d6"), ship).sheet["shields"] is fitted
    assert "shields" not in design_for(ruleset_named("d20"), ship).sheet


@pytest.mark.parametrize("made_by", ["sfrpg", "twodsix", "dnd5e", "genesys"])
@pytest.mark.parametrize("system", [{"attributes": {"hp": {"max": 9}}}, {"stats": {"speed": {}}}, {"hyperdrive": 2}])
def test_another_game_s_ship_is_refused_by_name_however_alike_it_looks(read, made_by, system):
    with pytest.raises(Refusal, match=f"'{made_by}' system"):
        read(system, made_by, items=[DRIVE])


@pytest.mark.parametrize("system", [{}, {"stats": {"thrust": 2}}, {"attributes": {"hp": {"max": 9}}, "frame": {}}])
def test_a_ship_that_shows_no_sign_of_its_game_is_refused(read, system):
    with pytest.raises(Refusal, match="doesn't say which game"):
        read(system)


def test_the_stated_game_beats_a_field_that_another_has_too(read):
    assert read({"stats": {"hyperdrive": 1}, "hyperdrive": 1}, "sw5e", items=[DRIVE]).game is Game.SW5E


def test_the_sw5e_module_s_live_points_beat_the_copy_in_its_flags(read):
    old = {"attributes": {"hp": {"value": 33, "max": 33, "temp": 12, "tempmax": 12}}}
    live = {"attributes": {"hp": {"value": 0, "max": 40, "temp": 4, "tempmax": None}}}
    ship = read(live, "dnd5e", "vehicle", flags={"sw5e": {"legacyStarshipActor": {"system": old}}})
    assert (ship.hull, ship.shields) == (Points(left=0, most=40), Points(left=4, most=12))
