"""The running server, joined to the table: it sends each change to the phones, and keeps their seats and their mail."""

import time
from collections.abc import Callable, Iterator
from dataclasses import asdict

from pydantic import Field
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from navicomputer.outputs.web.hosting import VIEWERS, Host, Offered
from navicomputer.outputs.web.phones import Phones
from navicomputer.ui.cockpit.drawing.themes import THEMES
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.datapads.frames import Frames
from navicomputer.ui.gm.cockpit_link.display import Display, KeepAwake
from navicomputer.ui.settings import Remembered
from navicomputer.ui.widgets.task import Task

_ROLL_CALL_MS, _AFTER_PAINTING_MS = 1000, 3


class Seats(Remembered):
    """Of one campaign. They stay on this computer, so a campaign that is passed on lets nobody in."""

    KEY = "datapads/seats-"

    admitted: dict[str, str] = Field(default_factory=dict)


class Serving(QObject):
    changed = Signal()
    """In who is seated, asking or connected."""
    _called = Signal(object)

    def __init__(self, bridge: Bridge, display: Display, address: str, port: int, parent: QObject) -> None:
        self.phones = Phones(bridge.table, Seats.load(bridge.world.state.seed).admitted)
        super().__init__(parent)
        self._called.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self._frames = Frames(display, self)
        self.host = Host(address, port, self.phones, self._called.emit, self._frames.want)
        self._frames.deliver = self.host.show_frame
        self.address, self.began = address, time.monotonic()
        self.key: str | None = None
        self.code: str | None = None
        self._bridge, self._display, self._is_on = bridge, display, True
        self._second: object = None
        self._present: object = None
        self.phones.on_change = self._reseat
        self._roll_call, self._soon = QTimer(self), Task(self)
        self._roll_call.start(_ROLL_CALL_MS)
        self._connections = [
            bridge.changed.connect(lambda: self._soon.start(self._sending(), _AFTER_PAINTING_MS)),
            bridge.ticked.connect(self._tick),
            display.changed.connect(self._send),
            self._roll_call.timeout.connect(self._count_present),
        ]
        self._awake = KeepAwake(lambda: self._is_on, self)
        self._awake.refresh()

    @property
    def link(self) -> str:
        return f"http://{self.address}:{self.host.port}/#{self.key}"

    @property
    def tv_address(self) -> str:
        return f"http://{self.address}:{self.host.port}/tv"

    @property
    def is_watched(self) -> bool:
        return bool(self.code) and self.host.is_connected(VIEWERS)

    def admit_by(self, key: str | None, code: str | None) -> None:
        if key != self.key:
            self.key = key
            self.phones.lose_touch()
            self.host.heard_until.clear()
            if self._bridge.table.staging.invitation:
                self._bridge.table.stage(invitation=self.link if key else "")
        self.code = code
        self._send()

    def stop(self) -> None:
        self._is_on = False
        self._awake.refresh()
        while self._connections:
            QObject.disconnect(self._connections.pop())
        self._soon.stop()
        self._frames.stop()
        self.host.stop()
        self.phones.lose_touch()
        if self._bridge.table.staging.invitation:
            self._bridge.table.stage(invitation="")
        self.deleteLater()

    def _run(self, work: Callable[[], None]) -> None:
        if self._is_on:
            work()

    def _reseat(self) -> None:
        if self._is_on:
            Seats(admitted=self.phones.admitted).save(self._bridge.world.state.seed)
            self._send()
            self.changed.emit()

    def _sending(self) -> Iterator[None]:
        self._send()
        yield

    def _send(self) -> None:
        if self.key:
            self._bridge.searches.look("datapads", self.phones.look, None)
        self._offer()

    def _tick(self) -> None:
        """Phones are sent the time once a second."""
        pace = self._bridge.pace
        second = int(pace.wall_in_stretch() - pace.clock.since) if pace.running else int(pace.countdown_left or 0)
        if second != self._second and not self._soon.busy:
            self._second = second
            self._offer()

    def _offer(self) -> None:
        look = self._display.preferences.style
        theme = THEMES[look.theme]
        style = {"colours": asdict(theme.ink) | {"metal": theme.metal, "glass": theme.glass}, "calm": look.calm}
        self.host.offer(Offered(self.key, self.code, self.phones.to_send(style) if self.key else {}))

    def _count_present(self) -> None:
        present = self.host.reached, self.is_watched, list(map(self.host.is_connected, self.phones.admitted))
        if present != self._present:
            self._present = present
            self.changed.emit()
