"""Where dossiers, territories, jobs, events and the shipped chart meet, through the real widgets."""

import pytest

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model.planned import When
from navicomputer.engine.session.new_campaign import create_world
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.territories import Territory
from navicomputer.gametime import DAY, HOUR
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.charts import shipped_chart
from navicomputer.ui import theme
from navicomputer.ui.gm.map.drawing.scene import Scene
from navicomputer.ui.gm.map.showing import lane_card, scene_of, system_card
from tests.support import crew_log, do, start, world_for
from tests.ui.gm.test_dossiers import picture, run
from tests.ui.gm.test_freighter import fill_in
from tests.ui.gm.test_planned_events import fly, right_click, table
from tests.ui.hands import click, from_menu, type_in


def test_the_card_names_every_territory_and_marks_the_secret_one(screen_for):
    world = world_for("d20")
    held = [Territory(name=name, systems=["Rim"], secret=name == "Cult") for name in ("Cult", "Guild", "Crown")]
    window = screen_for(start(world.with_state(world.state.but(territories=held))))
    lines = system_card(window.bridge.world, Scene(), world.chart.find("Rim"), ()).lines
    assert {("Held by Guild", theme.DIM), ("In the space of Crown", theme.DIM)} <= set(lines)
    assert [line for line in lines if "Cult" in line[0]] == [("Secretly held by Cult", theme.SECRET)]


def test_a_secret_blockade_has_its_own_colour(screen_for):
    campaign = start(world_for("d20"))
    lane = campaign.world.chart.lanes[0]
    do(campaign, "secret_blockade", sort="lanes", name=lane.name)
    scene = scene_of(screen_for(campaign).bridge, Scene())
    assert lane_card(campaign.world.chart, scene, lane).lines == (("Blockaded in secret", theme.SECRET),)
    assert scene.blockades.lanes == (lane.name,) and not scene.open_blockades.names


@pytest.mark.parametrize(("typed", "due"), [("Day 4, 06:00", 3 * DAY + 6 * HOUR), ("2d", 2 * DAY)])
def test_a_job_is_due_on_a_date_or_after_a_time(screen_for, typed, due):
    window = screen_for(start(world_for("d20")))
    from_menu(window, "Story", "Take a job")
    fill_in(window, **{"Cargo or passengers": "Fruit", "To": "Rim", "Due": typed})
    assert window.bridge.world.ship.jobs[0].due == due


def test_an_events_message_comes_with_its_callers_face(qtbot, screen_for, tmp_path):
    window = table(screen_for)
    bridge, middle = window.bridge, window.bridge.world.chart.find("Middle")
    editor = right_click(window, middle, middle.point, "Plan an event at Middle")
    type_in("A call")
    message = editor.scene.incident.add_effect({"kind": "message", "text": "Turn back"})
    assert editor.scene.face.isHidden()
    message.fields["caller"].write("Vex")
    assert not editor.scene.face.isHidden()
    editor.scene.face.take(picture(tmp_path / "vex.png"))
    qtbot.waitUntil(lambda: editor.scene.face.picture is not None)
    click(editor.ok)
    assert bridge.world.state.planned.events[0].when == When(passing="Middle")
    dialog = fly(window)
    assert not bridge.table.view().named_pictures and not bridge.table.staging.transmission
    click(dialog.accept_it)
    view = bridge.table.view()
    assert (view.staging.transmission, view.staging.caller) == ("Turn back", "Vex")
    assert view.named_pictures == [bridge.world.state.faces["Vex"]]
    assert "Message from Vex: Turn back" in crew_log(bridge.campaign)
    bridge.do(lambda campaign: campaign.undo())
    assert not bridge.table.staging.transmission


def test_an_old_campaign_gains_the_newer_worlds_and_keeps_its_own_of_the_same_name(screen_for):
    today, rules = shipped_chart(), ruleset_named("d20")
    old = Chart("grid", [it for it in today.systems.values() if it.name not in ("Weik", "Eshan")], today.lanes)
    campaign = start(create_world(rules, old, rules.trial_ship(1, None), "Corellia"))
    campaign.do(edit_chart.add_system(name="Eshan", x=5.5, y=5.5))
    own = campaign.world.chart.find("Eshan")
    dialog = run(screen_for(campaign), "Update from the shipped chart…")
    dialog.task.finish()
    click(dialog.ok)
    chart = campaign.world.chart
    assert (str(chart.find("Weik").square), chart.systems["Eshan"].square) == ("H-20", own.square)


def test_an_old_campaign_takes_in_the_shipped_chart(screen_for):
    today, rules = shipped_chart(), ruleset_named("d20")
    as_it_was = today.systems | {"Nal Hutta": today.find("Nal Hutta").but(aliases=("Nar Shaddaa", "Y'Toub"))}
    del as_it_was["Nar Shaddaa"]
    old = Chart("grid", as_it_was.values(), [lane for lane in today.lanes if "Nar Shaddaa" not in lane.stops])
    campaign = start(create_world(rules, old, rules.trial_ship(1, None), "Nar Shaddaa"))
    dialog = run(screen_for(campaign), "Update from the shipped chart…")
    dialog.task.finish()
    click(dialog.ok)
    chart = campaign.world.chart
    assert [chart.find(name).id for name in ("Nar Shaddaa", "Nal Hutta")] == ["Nar Shaddaa", "Nal Hutta"]
    assert old.systems.keys() <= chart.systems.keys() and campaign.state.ship.place.id == "Nal Hutta"
