"""Setting up the room's lights, and the addresses that its cues call."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from navicomputer.outputs.lights.setup import MOST_LIGHTS, Call, Method, Setup
from navicomputer.refusal import Refusal, checked
from navicomputer.table.cues import RoomCue
from navicomputer.ui.gm.cockpit_link.lights import Lights
from navicomputer.ui.widgets.controls import Button, Entry, Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Number
from navicomputer.ui.widgets.layout import STRETCH, column, row

_IN_A_JUMP = (RoomCue.AT_REST, RoomCue.COUNTDOWN, RoomCue.JUMP, RoomCue.HYPERSPACE, RoomCue.ARRIVAL)
_CALLS = "Each cue can call an http:// address as it begins, such as Home Assistant's. There is no https."


class LightsDialog(Dialog):
    """A test turns on what is typed, until the dialog is cancelled."""

    def __init__(self, window: QWidget, lights: Lights) -> None:
        self._lights, setup = lights, lights.saved()
        self._on = QCheckBox("On: the room follows the cockpit")
        self._on.setChecked(lights.room is not None)
        self._address = Entry(setup.address, "Address", "wled.local or 192.168.1.50")
        self._count = Number(1, MOST_LIGHTS, "Number of lights")
        self._count.setValue(setup.count)
        self._rows: dict[RoomCue, tuple[QComboBox, Entry, Entry]] = {}
        self._status, self.faults, grid = Label(role="good", wrap=True), Label(role="bad", wrap=True), QGridLayout()
        for number, cue in enumerate(dict.fromkeys((*_IN_A_JUMP, *reversed(RoomCue)))):
            name, call, method = cue.capitalize(), setup.calls.get(cue), QComboBox()
            method.setAccessibleName(f"{name} method")
            method.addItems(get_args(Method))
            method.setCurrentText(call.method if call else "POST")
            address = Entry(call.address if call else "", f"{name} address", "http://")
            body = Entry(call.body if call else "", f"{name} body", "Body, if any")
            self._rows[cue] = method, address, body
            for place, widget in enumerate((Label(name), method, address, body, self._tester(f"Test {cue}", cue))):
                grid.addWidget(widget, number, place)
        grid.setColumnStretch(2, 2)
        grid.setColumnStretch(3, 1)
        strip = (Label("Address"), self._address, Label("Number of lights"), self._count)
        content = column(
            self._on,
            Label("WLED or DMX, by sACN", "heading"),
            row(*strip, self._tester("Test the lights", None), grow=self._address),
            Label("Anything else", "heading"),
            Label(_CALLS, "dim", wrap=True),
            grid,
            self._status,
            self.faults,
            STRETCH,
        )
        super().__init__(window, "Lights", content, lambda: lights.save(self._typed(), self._on.isChecked()), "Save")
        self.rejected.connect(lights.restore)
        lights.shown.connect(self._report)
        self.fit(780, 560)

    def _tester(self, name: str, cue: RoomCue | None) -> Button:
        button = Button("Test", lambda: self.attempt(partial(self._test, cue)))
        button.setAccessibleName(name)
        return button

    def _typed(self) -> Setup:
        calls = {}
        for cue, (method, address, body) in self._rows.items():
            typed = {"method": method.currentText(), "address": address.text().strip(), "body": body.text().strip()}
            if typed["address"] or typed["body"]:
                try:
                    calls[cue] = checked(Call, typed)
                except Refusal as refusal:
                    raise Refusal(f"{cue.capitalize()}: {refusal}") from refusal
        return checked(Setup, {"address": self._address.text().strip(), "count": self._count.value(), "calls": calls})

    def _test(self, cue: RoomCue | None) -> None:
        setup, lights = self._typed(), self._lights
        if not (cue in setup.calls if cue else setup.address):
            raise Refusal("Give it an address first.")
        self._on.setChecked(True)
        lights.use(setup)
        assert lights.room
        if cue:
            lights.room.call(cue)
        else:
            lights.room.tried_at = lights.timeline.moment().seconds

    def _report(self) -> None:
        room = self._lights.room
        assert room
        lines = []
        if room.stream and not room.stream.problem:
            lines.append(f"Sending to {room.setup.address}. Test shows red, green and then blue.")
        answered = [cue for cue, problem in room.answers.items() if not problem and cue not in room.waiting]
        for words, cues in (("Waiting for an answer", list(room.waiting)), ("Answered", answered)):
            if cues:
                lines.append(f"{words}: {', '.join(cues)}.")
        self._status.say("\n".join(lines))
        self.faults.say("\n".join(room.problems))
