"""The ship editor, the hangar, repairs and house rules."""

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QTabWidget

from navicomputer.engine.actions import repairs
from navicomputer.engine.model.ship import Repair
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.ui.gm.house.editor import HouseRulesEditor
from tests.support import plan, start, world_for
from tests.ui.hands import cells, choose, click, click_system, dialog_of, from_menu, named, press, type_in


@pytest.fixture
def window(screen_for):
    campaign = start(world_for("d20"))
    plan(campaign, "Rim")
    return screen_for(campaign)


@pytest.mark.parametrize("key", catalogue())
def test_confirming_the_editors_untouched_changes_nothing(screen_for, key):
    window = screen_for(start(demo_world(ruleset_named(key), 1)))
    before, rules = window.bridge.world, window.bridge.world.ruleset
    for menu, command in (("Ship", "Edit the ship"), ("Campaign", "House rules")):
        from_menu(window, menu, command)
        click(dialog_of(window).ok)
    after = window.bridge.world
    assert window.bridge.campaign.log_length == 1
    assert (after.sheet(rules.sheet), after.state.house_rules, after.state.tables) == (
        before.sheet(rules.sheet),
        {},
        {},
    )
    assert [m.read(rules.skills) for m in after.ship.crew] == [m.read(rules.skills) for m in before.ship.crew]


def test_a_new_drive_and_a_new_astrogator_reach_the_plotter(window):
    press("Ctrl+E")
    editor = dialog_of(window)
    type_in("quick", named(editor, "Hyperdrive class"))
    click(editor.ok)
    assert "Hyperdrive class can't be 'quick'" in editor.problem.text()
    type_in("0.5", named(editor, "Hyperdrive class"))
    editor.tabs.setCurrentIndex(1)
    click(editor.crew.add)
    type_in("Vex", named(editor, "Name"))
    named(editor, "Station").set_value("astrogator")
    type_in("3", named(editor, "Astrogation"))
    named(editor, "Trained in Astrogation").click()
    editor.crew.list.setCurrentRow(0)
    click(editor.crew.remove)
    click(editor.ok)
    assert [member.name for member in window.bridge.world.ship.crew] == ["Vex"]
    assert {("Time", "1d 12h"), ("Check", "+8")} <= set(cells(window.plotter.terms.table))


def test_damage_from_the_schematic_is_listed_and_cleared(window):
    menu = click_system(window, "sensors")
    choose(menu, next(item.text() for item in menu.actions() if item.text()))
    click(window.ship, "Repairs (1)")
    listed = dialog_of(window)
    assert len(listed.view.model().rows) == 1
    click(listed.clear)
    assert window.bridge.world.ship.faults == () and not listed.repair.isEnabled()


def test_a_ready_ship_is_added_and_flown(window):
    press("Ctrl+H")
    hangar = dialog_of(window)
    assert not hangar.board.isEnabled()
    hangar.add.menu().popup(hangar.pos())
    choose(QApplication.activePopupWidget(), "Ember Five")
    click(dialog_of(hangar).ok)
    hangar.view.selectRow(1)
    click(hangar.board)
    assert window.ship.name.text() == "Ember Five"
    assert [row[0] for row in cells(hangar.view.model())] == ["The ship", "Ember Five (flying)"]


def test_a_house_rule_is_changed_shared_and_reset(window, tmp_path):
    from_menu(window, "Campaign", "House rules")
    editor = dialog_of(window)
    editor.rules.listing.finish()
    line = editor.rules.lines["lane_hours"]
    type_in("lanes hours", editor.rules.filter)
    assert [name for name, each in editor.rules.lines.items() if each.isVisible()] == ["lane_hours"]
    type_in("4", line.editor.widget)
    editor.export_to(tmp_path / "ours.toml")
    click(line.reset)
    assert line.editor.read() == 12
    editor.import_from(tmp_path / "ours.toml")
    click(editor.ok)
    assert ("Time", "1d") in cells(window.plotter.terms.table)


def test_a_gap_in_a_table_is_refused_until_a_row_is_stretched_over_it(window):
    from_menu(window, "Campaign", "House rules")
    editor = dialog_of(window)
    page = editor.tables["mishaps"]
    editor.findChild(QTabWidget).setCurrentWidget(page)
    page.listing.finish()
    page.rows[1].remove.click()
    click(editor.ok)
    assert "Dense asteroid field (8–11) leaves a gap after Black hole (1–3)" in editor.problem.text()
    page.rows[0].high.setValue(7)
    click(editor.ok)
    assert window.bridge.world.state.tables["mishaps"].row(7).name == "Black hole"


def test_enter_repairs_and_never_clears_damage_for_free(window):
    ruleset, bridge = window.bridge.world.ruleset, window.bridge
    fault = ruleset.damage(bridge.world, bridge.world.fitted["sensors"])[0]
    for price in (40_000, 20_000):
        bridge.do(repairs.inflict(fault=fault.but(repair=Repair(seconds=60, credits=price))))
    press("Ctrl+R")
    for _ in range(3):
        press("Return")
    assert (bridge.world.ship.credits, len(bridge.world.ship.faults)) == (10_000, 1)


@pytest.mark.parametrize("key", catalogue())
def test_a_house_rule_that_is_no_number_is_refused_in_words(screen_for, key):
    window = screen_for(start(demo_world(ruleset_named(key), seed=1)))
    before = window.bridge.world.state
    (editor := HouseRulesEditor(window.bridge, window)).open()
    editor.rules.listing.finish()
    for line in editor.rules.lines.values():
        for box in line.findChildren(QLineEdit):
            usual = box.text()
            box.setText("lots")
            editor.problem.say(None)
            editor.ok.click()
            assert "'lots'" in editor.problem.text()
            box.setText(usual)
    assert "lots" in editor.problem.text() and window.bridge.world.state == before
