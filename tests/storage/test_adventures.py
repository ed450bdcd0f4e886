"""The adventure file: reading it, its mistakes, its limits, and writing it again."""

import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from navicomputer.engine.story.adventures.gathering import adventure_of
from navicomputer.engine.story.adventures.loading import load_adventure
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.slices import finished
from navicomputer.storage.adventures.reading import reading_adventure
from navicomputer.storage.adventures.writing import writing_adventure
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import ADVENTURES, create_demo, demo_world
from tests.support import crew_log, do, start, world_for

SHIPMENT, EVERYTHING = (Path(__file__).parent / "adventures" / f"{name}.toml" for name in ("shipment", "everything"))
WITH_AN_ADVENTURE = [key for key in catalogue() if (ADVENTURES / f"{key}.toml").exists()]


def fresh(rules="d20"):
    return demo_world(ruleset_named(rules), 1)


def loaded(path, world=None):
    world = world or fresh()
    return finished(reading_adventure(path, world)).loaded_into(world)


def exported(world, path):
    finished(writing_adventure(path, adventure_of(world, shipped_chart(world.ruleset.chart)), {}.get))
    return path


def refusal(path):
    with pytest.raises(Refusal) as caught:
        loaded(path)
    return str(caught.value)


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_times_count_from_the_loading_and_by_the_adventures_calendar():
    world = loaded(EVERYTHING, fresh().with_state(fresh().state.but(now=100 * DAY)))
    assert world.moment(world.now) == "3 Selona 2 ABY, 00:00"
    # A galactic week has five days.
    assert [(each.due - world.now, each.secret) for each in world.state.deadlines] == [
        (10 * DAY, True),
        (3 * DAY + 12 * HOUR, False),
    ]
    toll, _, cards, birthday, _ = world.state.planned.events
    assert (toll.when.entering, toll.effects[1].time) == ("Red Hand", 5 * DAY)
    assert (cards.when.into_jump, birthday.when.date) == (2 * DAY, 105 * DAY)
    assert not {"Kessa's Rest", "Dagobah", "Alderaan"} & world.chart.systems.keys()
    assert world.state.planned.blockades.systems == ("Denon",)


@pytest.mark.parametrize("suffix", [".toml", ".zip"])
def test_export_then_import_gives_the_same(tmp_path, suffix):
    world = loaded(EVERYTHING)
    assert loaded(exported(world, tmp_path / f"again{suffix}")).state == world.state


@pytest.mark.parametrize("rules", WITH_AN_ADVENTURE)
def test_each_demo_exports_and_imports_the_same(tmp_path, rules):
    world = loaded(ADVENTURES / f"{rules}.toml", fresh(rules))
    assert loaded(exported(world, tmp_path / "demo.toml"), fresh(rules)).state == world.state


def test_a_ruleset_with_no_adventure_has_its_plain_trip(monkeypatch, tmp_path):
    monkeypatch.setattr("navicomputer.storage.samples.ADVENTURES", tmp_path)
    with closing(open_campaign(create_demo(ruleset_named("d20")))) as campaign:
        assert (campaign.state.ship.plan.destination, campaign.state.planned.events) == ("Ryloth", ())


def test_loading_it_again_doubles_nothing():
    once = loaded(EVERYTHING)
    common = shipped_chart(once.ruleset.chart)
    assert adventure_of(loaded(EVERYTHING, once), common) == adventure_of(once, common)


def test_a_ship_under_way_is_exported_to_arrive_when_it_would_have(tmp_path):
    campaign = start(loaded(SHIPMENT))
    campaign_now = campaign.world.with_state(campaign.state.but(now=30 * HOUR))
    (was,), (again,) = campaign_now.state.rivals, loaded(exported(campaign_now, tmp_path / "a.toml")).state.rivals
    assert again.orders.origin != "Coruscant"
    assert again.departs + again.path[-1][0] == was.departs + was.path[-1][0] - 30 * HOUR


def test_the_systems_that_it_needs_from_the_gms_own_chart_go_with_it(tmp_path):
    (path := tmp_path / "own.toml").write_text('[[events]]\nname = "Hello"\nwhen = { arriving = "Middle" }')
    own = loaded(path, world_for("d20"))
    world = loaded(exported(own, path))
    assert world.chart.find("Middle").point == own.chart.find("Middle").point
    assert "Rim" not in world.chart.systems


def test_an_event_that_names_what_is_gone_stops_the_export(tmp_path):
    campaign = start(loaded(EVERYTHING))
    do(campaign, "remove_rival", name="Hound")
    with pytest.raises(Refusal, match="Change or remove “Caught” first"):
        exported(campaign.world, tmp_path / "a.toml")


def test_it_is_one_undo_step_and_tells_the_crew_only_of_their_job():
    campaign = start(fresh())
    before = campaign.state
    campaign.do(load_adventure(adventure=finished(reading_adventure(EVERYTHING, campaign.world)).adventure))
    assert crew_log(campaign)[1:] == ["Took a job: Pilgrims, to Ryloth in 9d, 1,200 cr"]
    campaign.undo()
    assert campaign.state == before


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('"Gamor"', '"Gamorre"', "line 5, events number 1 “Interdictor”, when: No system is called 'Gamorre'"),
        ("passing =", "pasing =", "line 5, events number 1 “Interdictor”, when.pasing: There is no such key. Did you"),
        ('"Gamor" }', '"Gamor", after = "1d" }', "line 5, events number 1 “Interdictor”, when: It needs exactly one"),
        ('"drop out"', '"explode"', "line 9, events number 1 “Interdictor”, effects: Number 1 needs a kind"),
        ('"drop out"', '"delay", time = 3', "line 9, events number 1 “Interdictor”, effects.time: '3' is not a length"),
        ('"drop out"', '"reveal", name = "Hund"', "effects: No system, lane, ship or territory is called 'Hund'"),
        ('"9d"', "9", "line 14, deadlines number 1 “The shipment leaves”, after: '9' is not a length of time"),
        ('at = "Ryloth"', 'at = "Nowhere"', "line 13, deadlines number 1 “The shipment leaves”, at: No system"),
        ("class = 1", "class = 0", "line 19, ships number 1 “Hound”, class: It can't be '0'"),
        ('from = "Coruscant"\n', "", "line 17, ships number 1 “Hound”, from: It is missing."),
        ("[[ships]]", "[[ship]]", "line 17, ship: There is no such key. Did you mean ships?"),
        ("[[ships]]", "[ships]", "line 17, ships: Begin each with the line [[ships]]"),
        ('"Hound"', "“Hound”", "(at line 18, column 8). Text goes in straight"),
        ("public =", "picture =", "line 26, dossiers number 1 “Ryloth”, picture: There is no picture"),
        ('public = "', 'picture = "../', "picture: A picture must be beside the adventure"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, right, wrong, told):
    (path := tmp_path / "a.toml").write_text(SHIPMENT.read_text("utf-8").replace(right, wrong, 1), "utf-8")
    assert told in refusal(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_as_windows_saves_it(tmp_path, encoding):
    (path := tmp_path / "a.toml").write_text(EVERYTHING.read_text("utf-8"), encoding, newline="\r\n")
    assert loaded(path).state == loaded(EVERYTHING).state


def test_it_reads_the_same_copied_from_a_web_page(tmp_path):
    (path := tmp_path / "a.toml").write_text(SHIPMENT.read_text("utf-8").replace(" = ", "\xa0=\xa0"), "utf-8")
    assert loaded(path).state == loaded(SHIPMENT).state


def test_a_zipped_folder_from_a_mac_reads_the_same(tmp_path):
    files = {"Run/Shipment.TOML": SHIPMENT.read_bytes(), "__MACOSX/Run/._Shipment.TOML": b"\0\5"}
    assert loaded(zipped(tmp_path / "a.zip", files)).state == loaded(SHIPMENT).state


def test_what_is_past_a_limit_or_broken_is_refused(tmp_path):
    path = tmp_path / "a.zip"
    assert "over 5 MB" in refusal(zipped(path, {"a.toml": "#" * 5_000_001}))
    assert "the limit is 2,000" in refusal(zipped(path, {"a.toml": "[[events]]\n" * 2001}))
    assert "the limit is 2,500" in refusal(zipped(path, dict.fromkeys(map(str, range(2501)), "")))
    assert "it holds none" in refusal(zipped(path, {"a.txt": ""}))
    assert "it holds 2" in refusal(zipped(path, {"a.toml": "", "b.toml": ""}))
    path.write_bytes(zipped(path, {"a.toml": SHIPMENT.read_bytes()}).read_bytes()[:-30])
    assert "is damaged" in refusal(path)
