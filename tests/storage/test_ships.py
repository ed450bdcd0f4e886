import json

import pytest

from navicomputer.engine.founding import found
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import ready_ships
from navicomputer.storage.ships import LARGEST, ImportedShip, design_for, read_ship
from tests.support import CHART, assess, cli_json, cli_refusal

SLOOP = ImportedShip(
    name="Zéphyr & Co",
    hyperdrive=0.8,
    backup_hyperdrive=14,
    navicomputer=True,
    silhouette=3,
    speed=4,
    defence_aft=1,
    handling=-1,
    armour=2,
    hull_most=17,
    strain_most=13,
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
        assert read(foundry(under), encoding) == SLOOP.but(backup_hyperdrive=None, hull_trauma=5, system_strain=2)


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
        (foundry(under="other"), "not of the starwarsffg system"),
        (f"[{foundry()}, {foundry()}]", "holds 2 vehicles"),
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
    design = design_for(ruleset, SLOOP.but(hyperdrive=drive, hull_trauma=5))
    ship = found(ruleset, shipped_chart(ruleset.chart), design, ruleset.demo.origin).ship
    assert (ship.name, ship.crew) == (SLOOP.name, ready_ships(ruleset)[0].crew)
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


def test_a_fighter_that_flies_by_its_astromech_gets_one(read):
    fighter = read(XML.replace("<NaviComputer>true", "<NaviComputer>false"))
    assert fighter.astromech and read(XML.replace(PRIMARY, "<Crew>One pilot, one Astromech droid</Crew>")).astromech
    assert not read(XML.replace(PRIMARY, "").replace("<NaviComputer>true", "<NaviComputer>false")).astromech
    for key in ("d20", "mm3e", "narrative", "5e"):
        assert any(member.astromech for member in design_for(ruleset_named(key), fighter).crew)
    rules = ruleset_named("narrative")
    assert assess(found(rules, CHART, design_for(rules, fighter), "Home"), "Colony").tally("difficulty").total == 1
