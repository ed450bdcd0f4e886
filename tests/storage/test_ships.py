import json

import pytest

from navicomputer.engine.model.ship_description import Game, Points, Ratings, ShipDescription
from navicomputer.engine.session.new_campaign import create_world
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import ready_ships
from navicomputer.storage.ships import LARGEST, design_for, read_ship
from tests.support import CHART, assess, cli_json, cli_refusal

RATINGS = Ratings(silhouette=3, speed=4, defence_aft=1, handling=-1, armour=2, hull_most=17, strain_most=13)
SLOOP = ShipDescription(
    name="Zéphyr & Co", game=Game.FFG, hyperdrive=0.8, backup_hyperdrive=14, navicomputer=True, ratings=RATINGS
)
XML = """<?xml version="1.0" encoding="utf-8"?>
<Vehicle xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <VehicleWeapons><VehicleWeapon><Name>Pop gun</Name></VehicleWeapon></VehicleWeapons>
  <Name> Zéphyr &amp; Co </Name>
  <HyperdrivePrimary>0.8</HyperdrivePrimary><HyperdriveBackup>14</HyperdriveBackup>
  <NaviComputer>true</NaviComputer><Silhouette>3</Silhouette><Handling>-1</Handling><Armor>2</Armor>
  <HullTrauma>17</HullTrauma><SystemStrain>13</SystemStrain><Speed>4</Speed><DefAft>1</DefAft>
</Vehicle>"""
PRIMARY = "<HyperdrivePrimary>0.8</HyperdrivePrimary>"


def foundry(under="system", kind="vehicle", drive=0.8):
    values = {"navicomputer": True, "silhouette": "3", "handling": -1, "armour": 2, "hyperdrive": drive}
    stats = {name: {"value": value} for name, value in values.items()}
    stats |= {"hullTrauma": {"value": 5, "max": 17}, "systemStrain": {"value": 2, "max": 13}}
    stats |= {"speed": {"value": 1, "max": 4}, "shields": {"aft": 1}}
    return json.dumps({"name": SLOOP.name, "type": kind, under: {"stats": stats}}, ensure_ascii=False)


@pytest.fixture
def read(path):
    def read(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return read_ship(path)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_both_formats_are_read_in_any_usual_encoding(read, encoding):
    assert read(f"\r\n{XML}", encoding) == SLOOP
    for under in ("system", "data"):
        assert read(foundry(under), encoding) == SLOOP.but(
            backup_hyperdrive=None, ratings=RATINGS.but(hull_trauma=5, system_strain=2)
        )


@pytest.mark.parametrize(
    ("written", "meant"), [("0", None), ("0.0", None), ("", None), ("None", None), ("0,75", 0.75), ("Class 10", 10)]
)
def test_a_drive_class_as_it_gets_written(read, written, meant):
    assert read(XML.replace("0.8", written)).hyperdrive == meant
    assert read(foundry(drive=written)).hyperdrive == meant


def test_no_hyperdrive_stays_none(read):
    assert read(XML.replace(PRIMARY, "")).hyperdrive is None
    assert [read(foundry(drive=drive)).hyperdrive for drive in (0, None)] == [None, None]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "empty"),
        ("name,class", "neither an OggDude"),
        ("<Weapon><Name>Gun</Name></Weapon>", "neither an OggDude"),
        ('{"Actor": {}}', "neither an OggDude"),
        (XML[:200], "XML is broken"),
        (foundry()[:90], "JSON is broken"),
        (foundry(kind="minion"), "'minion', not a vehicle"),
        (foundry(under="other"), "doesn't say which game"),
        (f"[{foundry()}, {foundry(drive=2)}]", r"holds 2 vehicles. Pick one with --name: Zéphyr & Co \(1\); "),
        (XML.replace("0.8", "fast"), "hyperdrive's class can't be 'fast'"),
        (XML.replace("0.8", "-2"), "hyperdrive's class can't be '-2'"),
        (XML.replace("0.8", "NaN"), "hyperdrive's class can't be"),
        ("<Vehicle/>", "Name is missing"),
        ('<!DOCTYPE v [<!ENTITY a "b">]><Vehicle><Name>&a;</Name></Vehicle>', "declares entities"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_with_the_cause(read, text, why):
    with pytest.raises(Refusal, match=why):
        read(text)


def test_a_huge_file_is_refused(read):
    with pytest.raises(Refusal, match="over 20 MB"):
        read(XML + " " * LARGEST)


@pytest.mark.parametrize("key", catalogue())
@pytest.mark.parametrize("drive", [0.8, None])
def test_an_imported_ship_can_begin_a_campaign_under_any_rules(key, drive):
    ruleset = ruleset_named(key)
    design = design_for(ruleset, SLOOP.but(hyperdrive=drive, ratings=RATINGS.but(hull_trauma=5)))
    ship = create_world(ruleset, shipped_chart(ruleset.chart), design, ruleset.demo.origin).ship
    assert ship.name == SLOOP.name
    crew = [member.but(id=0) for member in ship.crew]
    assert crew == [member for member in ready_ships(ruleset)[0].crew if not member.astromech]
    expected = {"hyperdrive": drive, "backup_hyperdrive": 14, "navicomputer": True}
    if "silhouette" in ruleset.sheet.model_fields:
        expected |= {"silhouette": 3, "handling": -1, "armour": 2, "hull_most": 17, "strain_most": 13}
        expected |= {"hull_trauma": 5, "speed": 4, "defence_aft": 1}
    assert ship.sheet == {name: value for name, value in expected.items() if name in ruleset.sheet.model_fields}


def test_the_command(path, capsys):
    assert "Can't read" in cli_refusal(capsys, "ship", path)
    path.write_text(XML.replace(">14<", ">0<"), encoding="utf-8")
    expected = {"name": SLOOP.name, "hyperdrive": 0.8, "backup_hyperdrive": None, "navicomputer": True}
    assert expected.items() <= cli_json(capsys, "ship", path).items()


def test_a_fighter_gets_an_astromech_only_if_its_crew_has_one(read):
    bare = XML.replace("<NaviComputer>true", "<NaviComputer>false")
    assert (read(bare).astromech, read(bare).plotter_unknown) == (False, True)
    fighter = read(bare.replace(PRIMARY, f"{PRIMARY}<Crew>One pilot, one Astromech droid</Crew>"))
    assert (fighter.astromech, fighter.plotter_unknown) == (True, False)
    assert fighter.but(navicomputer=None).plotter_unknown
    for key in ("d20", "mm3e", "narrative", "5e"):
        assert any(member.astromech for member in design_for(ruleset_named(key), fighter).crew)
    assert design_for(ruleset_named("d20"), fighter).sheet["astromech_jumps"] == 10
    rules = ruleset_named("narrative")
    assert (
        assess(create_world(rules, CHART, design_for(rules, fighter), "Home"), "Colony").tally("difficulty").total == 1
    )


def actor(kind="vehicle", name="Tin Heron", items=(), **rest):
    listed = [{"name": each, "type": "equipment"} if isinstance(each, str) else each for each in items]
    return {"name": name, "type": kind, "items": listed, **rest}


def ffg(name="Tin Heron", drive=2, **rest):
    return actor(name=name, data={"stats": {"hyperdrive": {"value": drive}}}, **rest)


def drive(name, rating, **system):
    return {"name": name, "type": "equipment", "system": {"attributes": {"hdclass": {"value": rating}}, **system}}


def installed(*names):
    return [{"name": name, "type": "vehicleSystem"} for name in names]


UNSTATED = "unstated"
IN_A_MODULE = {"sw5e": {"legacyStarshipActor": {"system": {"attributes": {"equip": {"hyperdrive": {"class": 3}}}}}}}
BASE_TYPE = {
    "type": "vehicleBaseType",
    "providedItems": [{"name": "Gargantuan", "type": "trait"}, *installed("Hyperdrive, Class 1", "Droid Socket")],
    "changes": [{"key": "hitPointEq", "value": "1,200"}, {"key": "shieldRating", "value": "15"}],
}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (ffg(), (2, None, None)),
        (ffg(drive="Primary: Class 2, Backup: Class 12"), (2, 12, None)),
        (ffg(drive=1, flags={"starwarsffg": {"config": {"enableHyperdrive": False}}}), (None, None, None)),
        (ffg(drive=1, flags={"config": {"enableHyperdrive": False}}), (None, None, None)),
        (ffg(drive=1, flags={"config": {"enableHyperdrive": True}}), (1, None, None)),
        (actor(data={"stats": {"silhouette": {"value": 3}}}), (UNSTATED, None, None)),
        (actor("starship", items=["Hyperdrive, Class 15", "Hyperdrive, Class 2", "Navcomputer"]), (2, 15, True)),
        (
            actor("starship", items=["Class 0.5 Hyperdrive", "Backup Hyperdrive", "Navcomputer, Mark II"]),
            (0.5, 15, True),
        ),
        (actor("starship", items=["Hyperdrive Slot", "Astromech Socket"]), (None, None, False)),
        (actor("starship", items=["Hyperdrive"]), (UNSTATED, None, False)),
        (
            actor("starship", items=[drive("Old Bess", 3, equipped=True), drive("Spare", 1, equipped=False)]),
            (3, None, False),
        ),
        (actor("starship", items=[drive("Bess", 8, equipped=False), drive("Jo", 1, equipped=True)]), (1, 8, False)),
        (actor("starship", _stats={"systemId": "sw5e"}), (UNSTATED, None, None)),
        (actor("character", flags=IN_A_MODULE), (3, None, None)),
        (actor(system={"hyperdrive_class": "2", "backup_class": "12"}), (2, 12, None)),
        (actor(system={"hyperdrive_class": None, "backup_class": None}), (None, None, None)),
        (actor(system={"hyperdrive_class": "x1.5", "backup_class": "None"}), (1.5, None, None)),
        (actor(system={"hyperdrive": "Class 2 (Backup Class 12), Navicomputer"}), (2, 12, True)),
        (actor(system={"hyperdrive": "x1 (10-jump memory)"}), (1, None, None)),
        (actor(system={"reflexDefense": 15}), (UNSTATED, None, None)),
        (actor("npc-vehicle", items=installed("Hyperdrive, Class .75", "Navicomputer, Advanced")), (0.75, None, True)),
        (actor(system={"providedItems": [BASE_TYPE]}), (1, None, None)),
    ],
)
def test_each_foundry_system_gives_what_it_states_and_no_more(read, written, meant):
    ship = read(json.dumps(written))
    assert (ship.hyperdrive if ship.hyperdrive_stated else UNSTATED, ship.backup_hyperdrive, ship.navicomputer) == meant
    assert not ship.astromech


def test_hull_shields_and_size_are_kept_and_fill_only_a_sheet_on_their_scale(read):
    saga = read(json.dumps(actor(system={"providedItems": [BASE_TYPE]})))
    assert (saga.size, saga.hull, saga.shields) == (
        "gargantuan",
        Points(left=1200, most=1200),
        Points(left=15, most=15),
    )
    hp = {"value": 20, "max": 33, "temp": 4, "tempmax": 12}
    system = {"attributes": {"hp": hp, "shld": {"dice": 3}}, "traits": {"size": "med"}}
    sw5e = read(json.dumps(actor("starship", system=system)))
    assert (sw5e.size, sw5e.hull, sw5e.shields) == ("medium", Points(left=20, most=33), Points(left=4, most=12))
    assert design_for(ruleset_named("d20"), saga).sheet["hull_most"] == 1200
    for key, ship in (("d20", sw5e), ("narrative", saga), ("foam", saga)):
        assert "hull_most" not in design_for(ruleset_named(key), ship).sheet


PACK = [actor("minion", "Dock Guard"), ffg(), ffg("Émeraude", 3), ffg("Wreck", "fast"), ffg("#[CF_tempEntity]")]


@pytest.mark.parametrize(
    "text",
    [
        "\r\n\r\n".join(map(json.dumps, PACK)),
        json.dumps(PACK, indent=2),
        json.dumps({"type": "Actor", "items": PACK}),
        json.dumps({"name": "Vehicles", "type": "Item", "entries": PACK}),
        json.dumps({"actors": dict(enumerate(PACK))}),
    ],
    ids=["lines", "list", "items", "entries", "by id"],
)
def test_a_ship_is_picked_from_a_compendium_by_name(path, capsys, text):
    path.write_text(text, encoding="utf-8")
    assert "holds 3 vehicles" in cli_refusal(capsys, "ship", path)
    ship = cli_json(capsys, "ship", path, "--name", "emeraude")
    assert (ship["name"], ship["hyperdrive"], ship["navicomputer"]) == ("Émeraude", 3, None)
    assert "--name: Tin Heron." in cli_refusal(capsys, "ship", path, "--name", "Heron")
    assert "Wreck: The hyperdrive's class can't be 'fast'" in cli_refusal(capsys, "ship", path, "--name", "Wreck")


def test_a_compendium_s_later_lines_change_and_delete_earlier_ones(read):
    lines = [ffg(_id="a"), ffg("Gone", _id="b"), ffg(drive=1, _id="a"), {"$$deleted": True, "_id": "b"}]
    assert read("\n".join(map(json.dumps, [*lines, ffg(drive=1, _id="copy")]))).hyperdrive == 1


def test_a_leveldb_compendium_is_refused_with_the_way_round(tmp_path):
    (tmp_path / "CURRENT").touch()
    for path in (tmp_path, tmp_path / "000005.ldb"):
        with pytest.raises(Refusal, match=r"LevelDB.*Export Data"):
            read_ship(path)
