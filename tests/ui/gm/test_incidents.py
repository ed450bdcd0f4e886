"""Writing a mishap row, and meeting it."""

import pytest
from PySide6.QtCore import Qt

from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from tests.support import do, start
from tests.ui.hands import click, dialog_of, from_menu, named


def pick(box, words):
    box.setCurrentIndex(box.findText(words, Qt.MatchFlag.MatchEndsWith))
    box.activated.emit(box.currentIndex())


@pytest.mark.parametrize("key", catalogue())
def test_a_row_is_added_in_the_editor_and_picked_in_the_dialog(screen_for, key):
    window = screen_for(start(demo_world(ruleset_named(key), 1)))
    from_menu(window, "Campaign", "House rules")
    editor = dialog_of(window)
    do(rehearsal := start(window.bridge.world), "cause_mishap")
    page = editor.tables[rehearsal.question.tables[0].request.table.key]
    page.add.click()
    incident = page.rows[-1].incident
    incident.name.setText("Toll")
    incident.add.click()
    pick(incident.effects[0].kind, "Credits")
    incident.effects[0].fields["amount"].write(-9_000_000)
    click(editor.ok)
    had = window.bridge.world.ship.credits
    window.bridge.do(lambda campaign: do(campaign, "cause_mishap"))
    dialog = window.strip.dialog
    pick(dialog.rows, "Toll")
    assert f"is charged 9,000,000 credits, and owes {9_000_000 - had:,}" in dialog.changes.text()
    click(dialog.accept_it)
    assert f"Credits: {9_000_000 - had:,} owed" in named(window, "Ship's figures").accessibleDescription()
