"""A whole journey under the d20 rules, through the real widgets."""

from PySide6.QtCore import QRect

from navicomputer.engine.crew.view import Phase
from navicomputer.engine.model.status import Condition
from navicomputer.gametime import HOUR
from navicomputer.ui.gm.files.start.welcome import Welcome
from navicomputer.ui.gm.helm.prompt import Prompt
from navicomputer.ui.gm.helm.scene_steps import Docking, Transit
from navicomputer.ui.gm.helm.steps import Countdown, CourseLaid
from navicomputer.ui.gm.shell.screenshot import settle
from navicomputer.ui.gm.shell.window import GmWindow
from tests.support import Wall
from tests.ui.hands import cells, choose, click, click_system, dialog_of, from_menu, let_pass, named, press, type_in


def in_play(qtbot, switcher):
    qtbot.waitUntil(lambda: isinstance(switcher.window, GmWindow))
    switcher.window.bridge.pace.wall = Wall()
    switcher.window.showNormal()
    switcher.window.resize(1366, 700)
    switcher.window.reset_panels()
    settle(switcher.window)
    return switcher.window


def roll(face):
    type_in(str(face))
    press("Return")


def skip(window):
    if not window.bridge.pace.running:
        click(window.strip, "Go on")
    if window.bridge.pace.running:
        click(window.strip, "Skip")
    let_pass(window, 2)


def test_a_gm_flies_from_corellia_to_ryloth(qtbot, start_program):
    # 1. New asks for the rules, the ship and the starting system.
    switcher = start_program()
    assert isinstance(switcher.window, Welcome)
    click(switcher.window.new)
    new = dialog_of(switcher.window)
    type_in("corelia", new.origin)
    press("Return")
    click(new.ok)
    window = in_play(qtbot, switcher)
    state = lambda: window.bridge.world.state  # noqa: E731
    assert (state().ruleset, state().ship.place.name) == ("d20", "Corellia")

    # 2. The four panels fit a laptop.
    assert window.size().toTuple() == (1366, 700)
    for panel in (window.ship, window.data, window.plotter, window.map, window.log):
        assert panel.isVisible()
        assert window.rect().contains(QRect(panel.mapTo(window, panel.rect().topLeft()), panel.size()))
    from_menu(window, "Campaign › Who rolls", "Wait for every roll")
    press("Ctrl+F")
    type_in("ryl")
    press("Return")
    # Data six hours old gives DC 10; +4 for the astrogator and +5 for the navicomputer make that on any face.
    assert {("DC", "10"), ("Check", "+9"), ("Navicomputer", "+5")} <= set(cells(window.plotter.terms.table))
    assert window.plotter.odds.odds.success == 1
    assert window.data.outlook.text() == "DC 10; worse in 18h"

    # 3. The player's roll is typed in, and the countdown can be aborted.
    roll(12)
    assert isinstance(window.strip.step, CourseLaid)
    assert any("12 + 9 = 21 against DC 10" in text for _, text in cells(window.log.model))
    press("Return")
    roll(3)
    assert isinstance(window.strip.step, Countdown)
    press("Esc")
    let_pass(window, 10)
    assert state().ship.voyage is None
    press("Return")
    let_pass(window, 5)
    assert cells(window.log.model)[0][1].startswith("[secret] Day 1 mishap roll: 3")
    assert isinstance(window.strip.step, Transit)
    departed = state().now
    let_pass(window, 100)
    assert window.bridge.pace.now == departed

    # 4. Going on asks for each day's roll first. On a major lane only a natural 20 brings a mishap.
    press("Return")
    roll(20)
    while not window.strip.dialog:
        press("Return")
    mishap = window.strip.dialog
    type_in("16", named(mishap, "Mishap table"))
    press("Return")
    assert mishap.name.text() == "Dust cloud"
    assert "all but life support is disabled" in mishap.changes.text()
    let_pass(window, 100)
    assert (state().now, state().ship.faults, window.bridge.table.view().alert) == (departed, (), None)

    # 5. The cockpit opens, and knows nothing of it yet.
    window.cockpit.toggle()
    assert window.bridge.table.view().phase is Phase.HYPERSPACE

    # 6. Closing with the dialog open loses nothing.
    window.bridge.pace.hold()
    before = state()
    window.close()
    switcher = start_program()
    window = in_play(qtbot, switcher)
    assert state() == before
    assert window.strip.dialog.isVisible() and window.strip.dialog.name.text() == "Dust cloud"
    click(window.strip.dialog.accept_it)
    let_pass(window, 1)
    click(window.strip, "Pause")
    paused_at = state().now
    let_pass(window, 100)
    assert departed < paused_at == window.bridge.pace.now
    assert window.bridge.world.position(paused_at) != window.bridge.world.position(departed)
    skip(window)
    struck_at = state().now
    shown = {system.key: system.condition for system in window.ship.schematic.systems}
    assert [key for key in shown if shown[key] is not Condition.DISABLED] == ["life_support", "hull"]
    click(window.clock.buttons["Undo"])
    assert (state().now, state().ship.faults) == (paused_at, ())
    click(window.clock.buttons["Redo"])

    # The repair is 2d4 days' work and a check against DC 20, for which the engineer has +9.
    choose(click_system(window, "hyperdrive"), "Repair")
    window.strip.take_focus()
    roll(2)
    roll(11)
    assert (state().now, state().ship.faults) == (struck_at + 48 * HOUR, ())

    click(window.strip, "Resume the jump")
    while state().ship.place.id != "Ryloth":
        if isinstance(window.strip.step, Prompt):
            roll(1)
        elif isinstance(window.strip.step, Countdown):
            let_pass(window, 5)
        else:
            skip(window)
    assert isinstance(window.strip.step, Docking)
    assert state().ship.place.name == "Ryloth"
    assert window.strip.step.detail.text().startswith("Message to spacers: Ryloth control")


def test_the_name_and_three_keys_start_the_countdown(qtbot, start_program):
    switcher = start_program()
    press("Return")
    window = in_play(qtbot, switcher)
    press("Ctrl+F")
    type_in("tatooine")
    for _ in range(3):
        press("Return")
    assert window.bridge.table.view().phase is Phase.COUNTDOWN
    assert window.bridge.world.ship.course.route.destination.name == "Tatooine"


def test_a_closed_campaign_is_listed_and_not_reopened(qtbot, start_program):
    switcher = start_program()
    click(switcher.window.demo)
    in_play(qtbot, switcher)
    press("Ctrl+W")
    qtbot.waitUntil(lambda: isinstance(switcher.window, Welcome))
    switcher.window.close()
    switcher = start_program()
    assert switcher.window.recent.item(0).text() == "The Ryloth run"
    press("Return")
    assert in_play(qtbot, switcher).bridge.world.ship.plan.destination == "Ryloth"


def test_a_file_that_is_no_campaign_is_refused_on_the_welcome_screen(start_program, tmp_path):
    (path := tmp_path / "notes.navi").write_text("Buy snacks")
    switcher = start_program(path)
    assert isinstance(switcher.window, Welcome) and dialog_of(switcher.window).isVisible()
    assert path.read_text() == "Buy snacks"
