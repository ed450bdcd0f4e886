"""The cockpit's settings, and a message for its screen or for a player's own."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QKeySequenceEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

from navicomputer.engine.actions.private_words import Telling, tell_privately
from navicomputer.refusal import Refusal, checked
from navicomputer.table.mail import Note
from navicomputer.ui.cockpit.drawing.themes import THEMES
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.display import Display
from navicomputer.ui.gm.cockpit_link.inbox import take_note
from navicomputer.ui.gm.cockpit_link.punch_key import SPARE_IN_WORDS, SPARE_KEYS
from navicomputer.ui.gm.worlds.calling import CallerBox
from navicomputer.ui.widgets.controls import ENTER, Label, unmarked
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.layout import column, row

LONGEST_MESSAGE = 300
_PUBLIC = "It stays on the cockpit until you clear it or the ship jumps, and goes in the crew's log."
_SECRET = "It goes to their datapads alone. You are told when each has read it."


class Speech(QPlainTextEdit):
    """It wraps as the cockpit will. Enter is left to the dialog, which sends it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            event.ignore()
        else:
            super().keyPressEvent(event)


def message_dialog(bridge: Bridge, window: QWidget, send: Callable[[str, str, str | None], object]) -> Dialog:
    entry, caller = Speech(), CallerBox(bridge)
    entry.setAccessibleName("Message")
    entry.setPlaceholderText("What the caller says")
    entry.setTabChangesFocus(True)

    names = dict.fromkeys((*(member.name for member in bridge.world.state.crews_ship.crew), *bridge.table.seated))
    only = {name: QCheckBox(unmarked(name)) for name in names if name in bridge.table.seated}

    def confirm() -> None:
        text, to = " ".join(entry.toPlainText().split()), [name for name, box in only.items() if box.isChecked()]
        if not text:
            raise Refusal("Write the message first.")
        if to:
            values = {"text": text, "to": to, "caller": caller.name.text().strip()}
            bridge.do(tell_privately(**dict(checked(Telling, values))))
        elif len(text) > LONGEST_MESSAGE:
            raise Refusal(f"That is {len(text):,} characters, and the cockpit has room for {LONGEST_MESSAGE}.")
        else:
            send(text, *caller.settled())

    note, boxes = Label(_PUBLIC, "dim", True), QGridLayout()
    for number, box in enumerate(only.values()):
        boxes.addWidget(box, *divmod(number, 4))
        box.toggled.connect(
            lambda: note.setText(_SECRET if any(each.isChecked() for each in only.values()) else _PUBLIC)
        )
    whom = [row(Label("Only to", "dim"), boxes, grow=boxes)] if only else []
    dialog = Dialog(window, "Send a message", column(entry, caller, *whom, note, grow=entry), confirm, "Send")
    bridge.refused.connect(dialog.problem.say)
    dialog.fit(520, 340)
    entry.setFocus()
    return dialog


def note_dialog(bridge: Bridge, window: QWidget, note: Note) -> Dialog:
    reply = Speech()
    reply.setAccessibleName("Reply")
    reply.setPlaceholderText(f"Any reply, for {note.player} alone")
    reply.setTabChangesFocus(True)

    def confirm() -> None:
        if text := " ".join(reply.toPlainText().split()):
            checked(Telling, {"text": text, "to": [note.player]})
        take_note(bridge, note, text)

    content = column(Label(note.text, "quote", True), reply, Label("Both go in your own log.", "dim"), grow=reply)
    dialog = Dialog(window, f"From {note.player}", content, confirm, "Done")
    dialog.fit(480, 280)
    reply.setFocus()
    return dialog


def risk_dialog(window: QWidget, risk: str, open_cockpit: Callable[[], object]) -> Dialog:
    return Dialog(window, "The players may see your screen", Label(risk, wrap=True), open_cockpit, "Open it anyway")


def settings_dialog(window: QWidget, display: Display) -> Dialog:
    """Each change takes effect at once."""
    preferences = display.preferences
    theme = QComboBox()
    theme.addItems(list(THEMES))
    theme.setCurrentText(preferences.theme)
    theme.currentTextChanged.connect(lambda name: display.prefer(theme=name))
    calm = QCheckBox("Reduced motion")
    calm.setChecked(preferences.reduced_motion)
    calm.toggled.connect(lambda on: display.prefer(reduced_motion=on))
    volume = QSlider(Qt.Orientation.Horizontal)
    volume.setRange(0, 100)
    volume.setValue(preferences.volume)
    volume.valueChanged.connect(lambda value: display.prefer(volume=value))
    key = QKeySequenceEdit(QKeySequence(preferences.punch_key))
    key.setMaximumSequenceLength(1)
    form = QFormLayout()
    rows = {"Show it": _monitors(display), "Theme": theme, "": calm, "Volume": volume, "Punch key": key}
    for label, editor in rows.items():
        editor.setAccessibleName(label or calm.text())
        form.addRow(label, editor)
    dialog = Dialog(window, "Cockpit settings", form)
    key.editingFinished.connect(lambda: dialog.attempt(lambda: _choose_key(display, key)))
    return dialog


def _choose_key(display: Display, editor: QKeySequenceEdit) -> None:
    name = editor.keySequence().toString()
    if name in SPARE_KEYS:
        display.prefer(punch_key=name)
        return
    editor.setKeySequence(QKeySequence(display.preferences.punch_key))
    if name:
        raise Refusal(f"A player's {name} could work your own controls. Choose {SPARE_IN_WORDS}.")


def _monitors(display: Display) -> QComboBox:
    preferences, box = display.preferences, QComboBox()
    monitors = {s.name(): f"{s.size().width()}×{s.size().height()}" for s in QGuiApplication.screens()}
    box.addItem("In a window", None)
    if len(monitors) < 2:
        monitors.clear()
    if preferences.monitor:
        monitors.setdefault(preferences.monitor, "not plugged in")
    else:
        box.addItem("On a second monitor, if there is one", "")
    for name, detail in monitors.items():
        box.addItem(f"On {name} ({detail})", name)
    box.setCurrentIndex(0 if preferences.windowed else box.findData(preferences.monitor))

    def choose() -> None:
        name = box.currentData()
        display.prefer(windowed=name is None, monitor=display.preferences.monitor if name is None else name)

    box.activated.connect(choose)
    return box
