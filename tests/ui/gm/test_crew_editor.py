from navicomputer.engine.model.ship import CrewMember
from tests.support import start, world_for
from tests.ui.hands import click, dialog_of, named, press, type_in


def test_a_renamed_member_is_the_same_one_and_a_namesake_is_not(screen_for):
    window = screen_for(start(world_for("5e", crew=[CrewMember(name="Ann"), CrewMember(name="Bo")])))
    press("Ctrl+E")
    editor = dialog_of(window)
    editor.tabs.setCurrentIndex(1)
    click(editor.crew.remove)
    type_in("Cy", named(editor, "Name"))
    click(editor.crew.add)
    type_in("Ann", named(editor, "Name"))
    click(editor.ok)
    assert [(member.name, member.id) for member in window.bridge.world.ship.crew] == [("Cy", 2), ("Ann", 3)]


def test_a_talent_is_added_named_and_removed(screen_for):
    window = screen_for(start(world_for("d20", crew=[CrewMember(name="Ann"), CrewMember(name="Bo")])))
    press("Ctrl+E")
    editor = dialog_of(window)
    editor.tabs.setCurrentIndex(1)
    talents = editor.crew.talents
    click(talents.add)
    click(talents.add)
    type_in("Spacer", named(talents.lines[1], "Talent"))
    talents.lines[1].form.editors["skill"].widget.set_value("pilot")
    click(editor.ok)
    assert editor.problem.text().startswith("Ann: Talent")
    click(talents.lines[0].remove)
    editor.crew.list.setCurrentRow(1)
    click(editor.ok)
    ann, bo = window.bridge.world.ship.crew
    assert [(each.name, each.skill, each.effect) for each in ann.talents] == [("Spacer", "pilot", "add a bonus")]
    assert not bo.talents
