"""What the GM and the players see of events."""

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model.planned import When
from navicomputer.gametime import DAY
from navicomputer.table.timeline import Timeline
from navicomputer.ui.cockpit.drawing.themes import Style
from navicomputer.ui.cockpit.window import Cockpit
from navicomputer.ui.gm.helm.mishap import MishapDialog
from navicomputer.ui.gm.story.event_editor import plan_event
from tests.support import do, start, world_for
from tests.ui.hands import click, named, type_in


def test_a_revealed_system_is_picked_out_on_the_players_map_until_it_is_undone(screen_for, qtbot):
    campaign = start(world_for("d20"))
    campaign.do(edit_chart.hide(sort="systems", name="Spur"))
    table = screen_for(campaign).bridge.table
    table.pace.do(edit_chart.reveal(sort="systems", name="Spur"))
    cockpit = Cockpit(Timeline(table.view(), table.pace.wall), Style())
    qtbot.addWidget(cockpit)
    assert cockpit.browser.known.names[cockpit.browser.chosen] == "Spur"
    table.pace.undo()
    assert not table.staging.browsing


def test_a_hangar_ships_mishap_names_the_ship(screen_for):
    campaign = start(world_for("d20"))
    do(campaign, "add_ship", design=campaign.state.ship.design.but(name="Moth"))
    do(campaign, "look_at_ship", id=next(ship.id for ship in campaign.state.fleet if ship.name == "Moth"))
    do(campaign, "interrupt", by="pirates")
    window = screen_for(campaign)
    dialog = MishapDialog(window.bridge, window)
    dialog.show_question(campaign.question)
    assert dialog.name.text() == "Moth: Pirates"


def test_a_dated_event_is_given_an_interval(screen_for):
    window = screen_for(start(world_for("d20")))
    editor = plan_event(window.bridge, window, When(date=DAY))
    editor.activateWindow()
    type_in("Rent due", named(editor, "Name"))
    type_in("2w", editor.when.every)
    click(editor.ok)
    assert window.bridge.world.state.planned.events[0].every == 14 * DAY
