"""Planning an event, meeting it, and editing the encounters, through the real widgets."""

from PySide6.QtWidgets import QAbstractButton, QCheckBox

from navicomputer.engine.model.planned import When
from navicomputer.engine.model.state import JUMP
from navicomputer.gametime import DAY
from navicomputer.ui.gm.map import menus
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.story.encounters import EncountersPage
from navicomputer.ui.gm.story.scene_editor import SceneEditor
from tests.support import crew_log, fly_on, plot, start, world_for
from tests.ui.gm.test_incidents import pick
from tests.ui.gm.test_story_panel import add, click_on, listed, story_of
from tests.ui.hands import choose, click, dialog_of, from_menu, press, type_in


def table(screen_for):
    campaign = start(world_for("d20", skill=60))
    plot(campaign, "Rim")
    return screen_for(campaign)


def right_click(window, thing, point, words):
    menu = menus.context_menu(window.findChild(MapView), thing, point)
    menu.popup(window.pos())
    choose(menu, words)
    return dialog_of(window)


def fly(window):
    window.bridge.do(JUMP)
    window.bridge.do(fly_on)
    return window.strip.dialog


def test_an_event_is_made_on_the_map_and_changed_when_it_comes(screen_for):
    window = table(screen_for)
    middle = window.bridge.world.chart.find("Middle")
    editor = right_click(window, middle, middle.point, "Plan an event at Middle")
    type_in("Interdictor")
    type_in("The stars slam back into place.", editor.scene.incident.line)
    editor.scene.note.setPlainText("They want the <b>crate</b>.")
    click(editor.scene.incident.add)
    click(editor.ok)
    dialog = fly(window)
    assert dialog.name.text() == "Interdictor" and "They want the <b>crate</b>." in dialog.note.text()
    assert "leaves hyperspace: Middle" in dialog.changes.text()
    click(dialog.change)
    change = dialog_of(dialog)
    effect = change.findChild(SceneEditor).incident.effects[0]
    pick(effect.kind, "Credits")
    effect.fields["amount"].write(-500)
    click(change.ok)
    assert "leaves hyperspace" not in dialog.changes.text()
    click(dialog.accept_it)
    assert window.bridge.world.ship.credits == 49_500
    assert crew_log(window.bridge.campaign)[-1].startswith("Interdictor. The stars slam back into place. (paid 500")


def test_a_point_of_the_route_with_no_system_is_so_far_into_the_jump(screen_for):
    window = table(screen_for)
    course = window.bridge.world.ship.course
    right_click(window, None, (3.5, 5.5, 0), "Plan an event here on the route")
    type_in("Cards")
    press("Return")
    (event,) = window.bridge.world.state.planned.events
    assert abs(event.when.into_jump - course.leg_seconds[0] / 2) <= 60


def test_a_date_is_typed_and_a_mistake_is_named(screen_for):
    window = table(screen_for)
    from_menu(window, "Story", "Plan an event")
    editor = dialog_of(window)
    type_in("A call")
    type_in("Rimm", editor.when.system)
    editor.ok.click()
    assert "No system is called 'Rimm'" in editor.problem.text()
    pick(editor.when.kind, "On a date")
    editor.when.date.setText("Day 4")
    editor.ok.click()
    assert window.bridge.world.state.planned.events[0].when == When(date=3 * DAY)
    story = story_of(window)
    assert listed(story) == ["Events", ("A call", "Day 4, 00:00", "To come")]
    click_on(story, "A call")
    click(story.card, "Happen now")
    assert window.strip.dialog.name.text() == "A call"


def test_a_secret_blockade_is_set_in_the_form(screen_for):
    window = table(screen_for)
    from_menu(window, "Map", "Set a blockade")
    form = dialog_of(window)
    type_in("Middle")
    form.findChild(QCheckBox).setChecked(True)
    form.ok.click()
    assert window.findChild(MapView).shown.blockades.systems == ("Middle",)
    assert fly(window).name.text() == "Blockade of Middle"


def test_the_encounters_are_edited_and_drawn_with_a_key(screen_for):
    window = table(screen_for)
    add(story_of(window), "The encounter table")
    story = dialog_of(window)
    page = story.findChild(EncountersPage)
    click(page, "Add…")
    editor = dialog_of(story)
    editor.scene.incident.name.setText("Tax collector")
    pick(editor.during, "Out of hyperspace")
    editor.regions.boxes["Core Worlds"].setChecked(True)
    click(editor.ok)
    pick(page.chance, "1 jump in 4")
    assert window.bridge.world.state.encounters.chance == 25
    click(story.ok)
    window.activateWindow()
    press("Ctrl+D")
    dialog = window.strip.dialog
    next(each for each in dialog.findChildren(QAbstractButton) if each.text().endswith("Tax collector")).click()
    assert dialog.name.text() == "Tax collector"
