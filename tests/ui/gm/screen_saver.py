"""Run by test_awake.py on a virtual X screen and a bus of its own, where it stands in for a desktop's screen saver."""

import subprocess
import time
from threading import Thread

import shiboken6
from jeepney import HeaderFields, MessageType, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from PySide6.QtGui import QImage

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.style import application
from tests.support import start, world_for

DELAY = 3
asked = []


def answer(bus):
    while True:
        call = bus.receive()
        if call.header.message_type is MessageType.method_call:
            asked.append(call.header.fields[HeaderFields.member])
            bus.send(new_method_return(call, "u", (7,)) if asked[-1] == "Inhibit" else new_method_return(call))


def is_covered():
    """The X server's own saver is a window with a pattern of two colours."""
    return (
        len(app.primaryScreen().grabWindow(0).toImage().convertToFormat(QImage.Format.Format_Indexed8).colorTable())
        <= 2
    )


def within(seconds, holds):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        app.processEvents()
        time.sleep(0.1)
        if holds():
            return True
    return False


app = application()
window = GmWindow(Bridge(start(world_for("d20"))))
window.show()
window.cockpit.toggle()
assert within(30, lambda: not is_covered()), "the windows are drawn"
subprocess.run(["xset", "s", "reset", "s", str(DELAY), "s", "noblank"], check=True)
assert not within(DELAY + 1.5, is_covered), "the saver stays away"
window.cockpit.toggle()
assert within(30, is_covered), "the saver comes back"

desktop = open_dbus_connection()
desktop.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
Thread(target=answer, args=(desktop,), daemon=True).start()
window.cockpit.toggle()
assert within(30, lambda: asked == ["Inhibit"]), asked
window.close()
assert within(30, lambda: asked == ["Inhibit", "UnInhibit"]), asked

asked.clear()
first = GmWindow(Bridge(start(world_for("d20"))))
first.show()
first.cockpit.toggle()
first.bridge.table.black_out(True)
assert within(30, lambda: asked == ["Inhibit"]), asked
first.close()
shiboken6.delete(first)
second = GmWindow(Bridge(start(world_for("d20"))))
second.show()
assert second.cockpit.is_open and not within(1.5, lambda: len(asked) > 1), "a black-out outlasts its campaign, awake"
second.cockpit.toggle()
assert within(30, lambda: asked == ["Inhibit", "UnInhibit"]), asked
print("all held")
