"""The right column follows the game: the place, the scene or the route."""

import pytest
from PySide6.QtWidgets import QLabel

from navicomputer.engine.actions import gm
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.planned import PlannedEvent, When
from navicomputer.engine.story import deadlines, events, jobs, rivals, running_costs, worlds
from navicomputer.galaxy.pages import Page
from navicomputer.gametime import DAY
from navicomputer.ui.gm.shell.screenshot import settle
from tests.support import jump, start, world_for
from tests.ui.hands import click, dialog_of, let_pass, named, press, type_in


def said(paragraphs):
    return [words for words, _ in paragraphs.said]


def do(window, *calls):
    for call in calls:
        window.bridge.do(call)
    settle(window)


def ambush(window, note="They want the crate."):
    event = PlannedEvent(name="Pirates", line="Heave to.", look="pirates", note=note, when=When(arriving="Rim"))
    do(window, events.save_event(event=event))
    do(window, events.happen_now(id=window.bridge.world.state.planned.events[-1].id))
    window.strip.dialog.activateWindow()
    press("Return")
    window.activateWindow()
    settle(window)
    return window.right.scene


def test_a_place_shows_its_secrets_who_is_near_and_what_is_due(screen_for):
    window = screen_for(start(world_for("d20")))
    do(
        window,
        worlds.write_dossier(system="Home", page=Page(description="<b>Dry</b>", secrets="A spy")),
        rivals.add_rival(name="Hound", origin="Home"),
        rivals.add_rival(name="Stranger", origin="Rim"),
        rivals.add_rival(name="Mail", origin="Rim", to="Home", secret=False),
        jobs.take_job(name="Bacta", destination="Rim", due=5 * DAY),
        deadlines.save_deadline(deadline=Deadline(name="The raid", due=2 * DAY)),
    )
    place = window.right.place
    assert place.isVisible()
    assert place.choices.buttons["Job board…"].isVisible()
    assert said(place.about)[1:] == ["<b>Dry</b>", "GM only: A spy"]
    assert [words.split(" (")[0] for words in said(place.near)] == ["[secret] Hound", "Mail"]
    assert said(place.due) == ["[secret] The raid: in 2d (Day 3, 00:00)", "Bacta at Rim: in 5d (Day 6, 00:00)"]


def test_the_column_is_titled_by_what_it_shows(screen_for):
    window = screen_for(start(world_for("d20"), astrogation=[20], daily=[1] * 9))
    dock = window.docks["Route plotter"]
    title = dock.titleBarWidget().findChild(QLabel)
    assert title.text() == "THIS PLACE"
    window.save_layout()
    window.bridge.head_for("Rim")
    settle(window)
    assert title.text() == "ROUTE PLOTTER"
    next(each for each in window.commands if each.title == "Route plotter panel").run()
    assert dock.isHidden()
    window.restore_layout()
    assert dock.isVisible()
    jump(window.bridge.campaign, "Rim")
    window.bridge.changed.emit()
    settle(window)
    assert title.text() == "IN HYPERSPACE"
    ambush(window)
    assert title.text() == "THIS SCENE"


def test_any_amount_is_restocked_at_a_port(screen_for):
    window = screen_for(start(world_for("d20", house={"running_costs": True})))
    do(window, running_costs.set_supplies(fuel=10, food=120))
    click(window.right.place, "Restock…")
    dialog = dialog_of(window)
    dialog.activateWindow()
    type_in("3", named(dialog, "Units of fuel to buy"))
    click(dialog.ok)
    assert window.bridge.world.ship.credits == 50_000 - 3 * 100


def test_a_destination_brings_the_routes_and_the_place_is_a_click_away(screen_for):
    window = screen_for(start(world_for("d20")))
    window.bridge.head_for("Rim")
    for shown, button in ((False, "Show this place"), (True, "Show the route"), (False, "Show this place")):
        settle(window)
        assert (window.right.place.isVisible(), window.plotter.routes.isVisible()) == (shown, not shown)
        click(window.right, button)


@pytest.mark.parametrize("key", ["d20", "d6", "narrative"])
def test_a_scene_is_pinned_with_its_note_until_it_ends(screen_for, key):
    window = screen_for(start(world_for(key)))
    scene = ambush(window)
    do(window, gm.note(text="Something else"))
    assert scene.isVisible()
    assert (scene.name.text(), said(scene.words)) == ("Pirates", ["Heave to.", "Your note: They want the crate."])
    assert {"Hit…", "Check…", "Pay…", "Flee…"} <= {
        title for title, each in scene.choices.buttons.items() if each.isVisible()
    }
    click(scene, "End the scene")
    let_pass(window, 1)
    settle(window)
    assert not scene.isVisible()


def test_a_scene_without_a_note_shows_none_from_earlier(screen_for):
    window = screen_for(start(world_for("d20")))
    click(ambush(window), "End the scene")
    assert said(ambush(window, note="").words) == ["Heave to."]


def test_the_story_shares_the_column_and_leaves_the_map_its_room(screen_for):
    window = screen_for(start(world_for("d20")))
    settle(window)
    room = window.map.size()
    assert not window.story.isVisible()
    for keys, front, back in (("Ctrl+Shift+S", window.story, window.plotter), ("Ctrl+F", window.plotter, window.story)):
        press(keys)
        settle(window)
        assert (front.visibleRegion().isEmpty(), back.visibleRegion().isEmpty()) == (False, True)
        assert window.map.size() == room


@pytest.mark.parametrize("button", ["Hit…", "Check…", "Pay…", "Flee…"])
def test_a_scenes_buttons_open_their_forms(screen_for, button):
    window = screen_for(start(world_for("d20")))
    click(ambush(window), button)
    assert button.rstrip("…").lower() in dialog_of(window).windowTitle().lower()


def test_a_destination_typed_during_a_scene_in_flight_shows_the_diversion(screen_for):
    jump(campaign := start(world_for("d20"), astrogation=[20], daily=[1] * 9), "Rim")
    campaign.pass_time(campaign.state.now + DAY)
    window = screen_for(campaign)
    assert ambush(window).isVisible() and not window.plotter.drop_out.isVisible()
    window.bridge.head_for("Home")
    settle(window)
    assert window.plotter.drop_out.isVisible() and window.plotter.routes.isVisible()
