"""Keeps the room's lights going while they are on. Until then it imports nothing of theirs."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from navicomputer.table.timeline import Timeline
from navicomputer.ui.settings import recalled, settings
from navicomputer.ui.style import application

if TYPE_CHECKING:
    from navicomputer.outputs.lights.room import Room
    from navicomputer.outputs.lights.setup import Setup

_ON, _SETUP = "lights/on", "lights/setup"
_FRAME_MS = 33


class Lights(QObject):
    failed = Signal(str)
    """Once for each fault, however long it lasts."""
    shown = Signal()

    def __init__(self, timeline: Timeline, calm: Callable[[], bool], parent: QObject) -> None:
        super().__init__(parent)
        self.timeline, self._calm, self._closed = timeline, calm, False
        self.room: Room | None = None
        self._told: list[str] = []
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.show)
        application().aboutToQuit.connect(self.close)
        self.restore()

    @staticmethod
    def saved() -> "Setup":
        from navicomputer.outputs.lights.setup import Setup

        return recalled(Setup, _SETUP)

    def save(self, setup: "Setup", on: bool) -> None:
        settings().setValue(_SETUP, setup.model_dump_json())
        settings().setValue(_ON, on)
        self.use(setup if on else None)

    def restore(self) -> None:
        """Goes back to what is saved."""
        self.use(self.saved() if settings().value(_ON, False, bool) and not self._closed else None)

    def use(self, setup: "Setup | None") -> None:
        """None lets go of the lights."""
        if self.room and self.room.setup != setup:
            self._timer.stop()
            self.room.close()
            self.room, self._told = None, []
        if setup and not self.room:
            from navicomputer.outputs.lights.room import Room

            self.room = Room(setup, self.timeline.moment())
            self._timer.start(_FRAME_MS)

    def reopen(self) -> None:
        self._closed = False
        self.restore()

    def close(self) -> None:
        self._closed = True
        self.use(None)

    def show(self) -> None:
        assert self.room
        self.room.show(self.timeline.moment(), self._calm())
        told, self._told = self._told, self.room.problems
        if news := [problem for problem in self._told if problem not in told]:
            self.failed.emit(" ".join([*news, "See Cockpit › Lights."]))
        self.shown.emit()
