"""A fork, prepared in the editor."""

from navicomputer.engine.model.planned import When
from navicomputer.ui.gm.story.event_editor import edit_event, plan_event
from tests.engine.test_branching import game
from tests.support import start, world_for
from tests.ui.hands import click, named, type_in


def test_a_choice_with_a_check_is_made_in_the_editor(screen_for):
    window = screen_for(start(world_for("d20")))
    editor = plan_event(window.bridge, window, When(after=0))
    editor.activateWindow()
    type_in("Customs", named(editor, "Name"))
    click(editor.scene.choices.add)
    choice = editor.scene.choices.editors[0]
    type_in("Bluff", choice.name)
    choice.station.set_value("comms")
    choice.failed.effects.add_effect({"kind": "begin", "name": "Boarders"})
    click(editor.ok)
    event = window.bridge.world.state.planned.events[0]
    assert event.waiting and event.choices[0].check.station == "comms"
    assert [(by, effect.name) for by, effect in event.every_effect] == [("Bluff, failed", "Boarders")]


def test_the_editor_loses_nothing(screen_for):
    window = screen_for(game())
    before = window.bridge.world.state.planned.events
    for event in before:
        editor = edit_event(window.bridge, window, event)
        click(editor.ok)
    assert window.bridge.world.state.planned.events == before
    assert window.bridge.campaign.undoes == "Plan an event"
