import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from navicomputer.outputs.lights.setup import Setup
from navicomputer.ui.gm.cockpit_link.lights import Lights
from navicomputer.ui.settings import settings
from tests.outputs.lights.listeners import Strip, connected, service
from tests.support import plot, start, world_for
from tests.ui.gm.test_cockpit_cover import press
from tests.ui.hands import click, dialog_of, from_menu, named


@pytest.fixture
def strip():
    with closing(Strip()) as strip:
        yield strip


@pytest.fixture
def window(screen_for):
    return screen_for(start(world_for("d20"), daily=[1] * 9))


def filled_in(window, **boxes):
    from_menu(window, "Cockpit", "Lights")
    dialog = dialog_of(window)
    for name, text in boxes.items():
        named(dialog, name.replace("_", " ").capitalize()).setText(text)
    return dialog


def first_light(window, strip, seconds):
    """After that long."""
    lights = window.cockpit.display.lights
    connected(lights.room)
    for _ in range(round(seconds * 4)):
        window.bridge.pace.wall.time += 0.25
        lights.show()
    return tuple(strip.heard()[-1].channels[:3])


def test_test_shows_red_green_and_blue_and_cancel_lets_go(window, strip):
    dialog = filled_in(window, address=strip.address)
    click(named(dialog, "Test the lights"))
    shown = [first_light(window, strip, seconds) for seconds in (0.75, 1, 1)]
    assert shown == [(128, 0, 0), (0, 128, 0), (0, 0, 128)]
    click(dialog, "Cancel")
    assert strip.heard()[-1].terminated and Lights.saved() == Setup()


def test_with_no_cockpit_open_they_follow_it_and_hold_under_a_cover(window, strip, qtbot):
    dialog = filled_in(window, address=strip.address)
    click(named(dialog, "Test the lights"))
    click(dialog, "Save")
    at_rest = first_light(window, strip, 5)
    press(window, "Freeze")
    window.bridge.do(lambda campaign: plot(campaign, "Rim"))
    window.bridge.pace.jump_now()
    assert first_light(window, strip, 5) == at_rest
    press(window, "Freeze")
    red, _, blue = in_flight = first_light(window, strip, 5)
    assert blue > red and in_flight != at_rest
    press(window, "Black out")
    assert first_light(window, strip, 0.5) == (0, 0, 0)
    dialog = filled_in(window)
    dialog._on.setChecked(False)
    click(dialog, "Save")
    assert strip.heard()[-1].terminated and Lights.saved().address == strip.address


def test_a_bad_address_changes_nothing(window):
    dialog = filled_in(window, jump_address="https://home.invalid/hook")
    click(dialog, "Save")
    assert dialog.problem.text().startswith("Jump: ") and "no https" in dialog.problem.text()
    assert Lights.saved() == Setup() and window.cockpit.display.lights.room is None


def test_the_gm_is_told_once_of_a_call_that_failed(window, qtbot):
    told = []
    window.bridge.told.connect(told.append)
    with service(404) as server:
        dialog = filled_in(window, jump_address=server.address)
        for _ in range(2):
            click(named(dialog, "Test jump"))
            qtbot.waitUntil(lambda: not window.cockpit.display.lights.room.waiting)
    assert len(server.calls) == 2 and len(told) == 1
    assert "answered 404" in told[0] and "answered 404" in dialog.faults.text()


@pytest.mark.parametrize("covered", [False, True])
def test_they_come_back_with_the_next_campaign_and_are_let_go_at_the_end(
    start_program, tmp_path, qtbot, strip, covered
):
    for name in ("first", "second"):
        start(world_for("d20"), tmp_path / f"{name}.navi").close()
    switcher = start_program(tmp_path / "first.navi")
    switcher.window.cockpit.display.lights.save(Setup(address=strip.address), True)
    qtbot.waitUntil(lambda: bool(strip.heard()))
    if covered:
        press(switcher.window, "Black out")
    filled_in(switcher.window)
    switcher.open_path(tmp_path / "second.navi")
    assert sum(packet.terminated for packet in strip.heard()) == (0 if covered else 3)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qtbot.waitUntil(lambda: bool(strip.heard()))
    display = switcher.window.cockpit.display
    switcher.window.close()
    if covered:
        display.close()
    assert strip.heard()[-1].terminated and display.lights.room is None


def test_they_come_back_after_a_covered_cockpit_was_closed_between_campaigns(screen_for, window, strip):
    display = window.cockpit.display
    display.lights.save(Setup(address=strip.address), True)
    press(window, "Black out")
    window.cockpit.close()
    display.close()
    assert display.lights.room is None
    assert screen_for(start(world_for("d20"))).cockpit.display.lights.room


def test_damaged_settings_send_nothing(screen_for):
    settings().setValue("lights/on", True)
    settings().setValue("lights/setup", '{"address": "a b"}')
    assert screen_for(start(world_for("d20"))).cockpit.display.lights.room.stream is None


def test_nothing_of_theirs_is_imported_while_they_are_off():
    code = """
import sys
from tests.support import start, world_for
from navicomputer.ui.gm.shell.launch import Bridge, GmWindow, application
application()
window = GmWindow(Bridge(start(world_for("d20"))))
print([name for name in sys.modules if name.startswith(("sacn", "navicomputer.outputs.lights"))])
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
