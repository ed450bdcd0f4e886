import sqlite3
from contextlib import closing

import pytest

from navicomputer.engine.crew.public_pages import chart_to_export
from navicomputer.engine.model.dossiers import dossier_of, port_class, shipped_page, with_own_pages
from navicomputer.engine.story.worlds import greeting
from navicomputer.slices import finished
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.chart_export import export_chart
from navicomputer.storage.charts import build, read_files, shipped_chart
from tests.support import crew_log, do, start, system, world_for

GALAXY = shipped_chart()
STATE = world_for("d20").state


def of(campaign, name):
    return dossier_of(campaign.state, campaign.world.chart.find(name))


def chart_in(path):
    return finished(build(finished(read_files([path]))))


def test_over_150_worlds_are_described_and_agree_with_the_chart_about_ports():
    described = [each for each in GALAXY.systems.values() if shipped_page(each.name).description]
    assert len(described) > 150
    assert all((shipped_page(each.name).port is not None) == each.port for each in described)


def test_a_famous_moon_is_not_its_planet():
    moon, planet, tatooine = (
        dossier_of(STATE, GALAXY.find(it)).look for it in ("Nar Shaddaa", "Nal Hutta", "Tatooine")
    )
    assert (moon.body, moon.terrain, moon.orbits.colours) == ("moon", "city", planet.colours)
    assert (len(tatooine.suns), tatooine.moons) == (2, 3)


@pytest.mark.parametrize(
    ("name", "tags", "terrain"), [("Hoth", (), "ice"), ("KORRIBAN", (), "desert"), ("Hoth", ("Ocean",), "ocean")]
)
def test_a_world_on_any_chart_looks_as_it_is_tagged_or_as_it_is_famous_for(name, tags, terrain):
    assert dossier_of(STATE, system(name, "A-1", tags=tags)).look.terrain == terrain


def test_greetings_vary_and_a_secret_base_is_silent():
    said = {each.name: greeting(STATE, each) for each in GALAXY.systems.values()}
    assert said["Hoth"] is said["Scarif"] is None
    assert (
        len({said[name].replace(name, "") for name in ("Alderaan", "Coruscant", "Tatooine", "Jakku", "Kafrene")}) == 5
    )


def test_the_class_of_port_and_the_chart_agree_and_undo_together():
    campaign = start(world_for("d20"))
    told = crew_log(campaign)
    do(campaign, "write_dossier", system="Home", page={"port": "none"})
    assert not campaign.world.at_port
    do(campaign, "write_dossier", system="Home", page={"port": "stellar"})
    assert campaign.world.at_port and of(campaign, "Home").port == "stellar"
    campaign.undo()
    assert port_class(campaign.state, campaign.world.system) == "none"
    assert crew_log(campaign) == told


def test_visits_are_counted():
    campaign = start(world_for("d20"))
    for name in ("Rim", "Home", "Rim"):
        do(campaign, "move_ship", system=name)
        do(campaign, "note", text="Nothing happens")
    assert {name: each.count for name, each in campaign.state.visits.items()} == {"Home": 2, "Rim": 2}


def test_a_dossier_is_exported_and_imports_back(tmp_path):
    campaign = start(world_for("d20"))
    page = {"description": '=1+1, "<b>"\n\nMore', "secrets": "Secret base", "holder": "Hutts", "port": "limited"}
    do(campaign, "write_dossier", system="Rim", page=page | {"look": {"terrain": "ice", "moons": 4}})
    export_chart(with_own_pages(campaign.state, campaign.world.chart), tmp_path / "chart.csv")
    back = chart_in(tmp_path / "chart.csv")
    assert dossier_of(STATE, back.chart.find("Rim")) == of(campaign, "Rim")
    assert not back.hidden.names and not back.problems


def test_the_port_column_may_name_a_class(tmp_path):
    (tmp_path / "a.csv").write_text("name,square,port\nAy,A-1,Stellar class\nBee,B-2,none\nSea,C-3,yes\n")
    systems = chart_in(tmp_path / "a.csv").chart.systems.values()
    assert [port_class(STATE, each) for each in systems] == ["stellar", "none", "standard"]


def test_a_picture_is_stored_once_and_goes_with_a_copy_until_no_step_names_it(tmp_path):
    campaign = start(world_for("d20"), tmp_path / "a.navi")
    picture = campaign.archive.add_picture(b"pixels")
    campaign.archive.add_picture(b"never used")
    for name in ("Home", "Rim"):
        do(campaign, "write_dossier", system=name, page={"picture": picture})
    with closing(open_campaign(tmp_path / "a.navi", read_only=True)) as reopened:
        reopened.save_copy(tmp_path / "b.navi")
    campaign.undo()
    campaign.undo()
    do(campaign, "note", text="No more redo")
    for name, held in (("a.navi", []), ("b.navi", [(b"pixels",)])):
        with closing(sqlite3.connect(tmp_path / name)) as file:
            assert file.execute("SELECT image FROM pictures").fetchall() == held


def test_a_secret_leaves_no_trace_in_the_players_chart():
    campaign = start(world_for("d20"))
    before = chart_to_export(campaign.world).json
    do(campaign, "write_dossier", system="Rim", page={"secrets": "A trap"})
    assert chart_to_export(campaign.world).json == before
