"""Run by test_monitors.py on a virtual X screen. It plugs and unplugs a monitor, and asserts where the windows are."""

import subprocess

from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QToolTip

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.link import CockpitLink
from navicomputer.ui.gm.cockpit_link.monitors import Preferences, keep_off_players_monitor
from navicomputer.ui.style import application
from tests.support import start, world_for

LAPTOP, TV = QRect(0, 0, 800, 600), QRect(800, 0, 640, 360)
PLUG_IN = "--setmonitor tv 640/170x360/95+800+0 none"


def xrandr(words):
    subprocess.run(["xrandr", *words.split()], check=True, capture_output=True)


def until(what, holds):
    for _ in range(600):
        QTest.qWait(25)
        if holds():
            return
    raise AssertionError(what)


def on_the_x_server():
    search = ["xdotool", "search", "--onlyvisible", "--name", "Navicomputer cockpit"]
    return subprocess.run(search, capture_output=True).stdout.split()


def gm_window(place):
    window = QMainWindow()
    window.setGeometry(place)
    keep_off_players_monitor(window)
    window.show()
    assert QTest.qWaitForWindowExposed(window, 20_000)
    return window


xrandr("--setmonitor laptop 800/210x600/160+0+0 screen")
xrandr(PLUG_IN)
app = application()
window = gm_window(QRect(50, 50, 700, 400))
link = CockpitLink(Bridge(start(world_for("d20"))), window)


def gms_windows():
    return [each for each in app.topLevelWidgets() if each.isVisible() and each is not link.display.cockpit]


def fills_the_tv():
    cockpit = link.display.cockpit
    return cockpit and cockpit.isFullScreen() and cockpit.geometry() == TV and len(on_the_x_server()) == 1


link.toggle()
until("it fills the second monitor", fills_the_tv)
assert Preferences.load().monitor == "tv"
QTest.qWait(200)
assert window.isActiveWindow(), "the GM keeps the keyboard"

strays = [QDialog(), QDialog(window), QMenu(window)]
strays[2].addAction("A secret")
for stray in strays[:2]:
    stray.setGeometry(900, 50, 300, 200)
    stray.show()
strays[2].popup(QPoint(900, 100))
QToolTip.showText(QPoint(900, 100), "A secret", window)
assert len(gms_windows()) == 5
for wait in (0, 200):
    QTest.qWait(wait)
    assert not any(each.geometry().intersects(TV) for each in gms_windows()), "something is on the players' monitor"
for stray in strays:
    stray.close()

window.move(900, 20)
until("the GM's window is sent back", lambda: not window.geometry().intersects(TV))

xrandr("--delmonitor tv")
until("it hides when unplugged", lambda: not link.is_open and not on_the_x_server())
assert link.panel.status.text() == "tv is unplugged"
xrandr("--setmonitor tv 640/170x360/95+0+0 none")
until("it stays hidden on a mirror", lambda: link.panel.status.text() == "The displays are mirrored")
assert not link.is_open
xrandr("--delmonitor tv")
until("the mirror is gone", lambda: len(app.screens()) == 1)
xrandr(PLUG_IN)
until("it comes back with the monitor", fills_the_tv)

xrandr("--delmonitor tv")
until("it hides again", lambda: not link.is_open)
link.toggle()
assert link.is_open and not link.display.cockpit.isFullScreen(), "with one screen it is a window"
link.toggle()
xrandr(PLUG_IN)
until("the monitor is seen", lambda: len(app.screens()) == 2)
assert not link.is_open, "a closed cockpit stays closed"

restarted = gm_window(QRect(850, 40, 500, 300))
QTest.qWait(200)
assert LAPTOP.contains(restarted.geometry()), "the GM's window never starts there"
restarted.close()

link.display.prefer(monitor="laptop")
link.toggle()
until("the two change places", lambda: link.display.cockpit.geometry() == LAPTOP and window.screen().name() == "tv")
xrandr("--delmonitor tv")
until("the GM's window is put away when its own monitor goes", window.isMinimized)
assert link.display.cockpit.isFullScreen()
link.close()
print("all held")
