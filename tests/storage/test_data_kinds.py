"""Rules go by the key of a data record's source, and never by its name."""

from navicomputer.engine.model.ship import DATA_BANKS
from navicomputer.engine.procedures import effects
from navicomputer.rulesets.d20 import data as d20
from navicomputer.rulesets.mm3e import data as mm3e
from navicomputer.rulesets.mm3e.ship.wear import infractions
from navicomputer.storage.upgrade import format_1
from tests.support import world_for


def test_format_1_records_get_the_keys_that_the_rules_use():
    released = {
        "Ship's data banks": DATA_BANKS,
        "Aborted course": effects.ABORTED_COURSE,
        "Space Ministry": d20.MINISTRY,
        "Navigators' Guild": d20.GUILD,
        "The ship's own log": d20.OWN,
        "Reputable source": mm3e.REPUTABLE,
        "Free HoloNet": mm3e.HOLONET,
        "Black market": mm3e.BLACK_MARKET,
        "Sliced": mm3e.SLICED,
        "Rebel channel": mm3e.REBELS,
        "Lost archive": mm3e.DATA_CUBE,
    }
    ship = {"data": [{"source": name} for name in released]}
    format_1.to_data_kinds({"ship": {"data": []}, "others": [ship]})
    assert [record["kind"] for record in ship["data"]] == [source.kind for source in released.values()]


def test_stolen_data_is_illicit_whatever_it_is_called():
    record = mm3e.BLACK_MARKET.record(0).but(source="A friend")
    world = effects.apply(world_for("mm3e"), effects.AddData(record=record))
    assert infractions(world) == ["the data banks hold illicit data"]
