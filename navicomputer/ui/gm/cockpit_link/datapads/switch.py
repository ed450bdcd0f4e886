"""Turns the server on and off, and remembers that on this computer."""

from typing import TYPE_CHECKING

from pydantic import Field
from PySide6.QtCore import QObject, QTimer, Signal

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.display import RETURN_MS, Display
from navicomputer.ui.settings import Remembered

if TYPE_CHECKING:
    from navicomputer.ui.gm.cockpit_link.datapads.serving import Serving

_ANY = "0.0.0.0"


class Sharing(Remembered):
    KEY = "datapads/sharing"

    pads_at: tuple[str, ...] = ()
    """The addresses at which the datapads were left on. On any other network they stay off."""
    cockpit_at: tuple[str, ...] = ()
    port: int = Field(default=8477, ge=1024, le=65535, title="Port")
    reached: str = ""
    key: str = ""
    code: str = ""


class Switch(QObject):
    changed = Signal()

    def __init__(self, bridge: Bridge, display: Display, parent: QObject) -> None:
        super().__init__(parent)
        self.bridge, self._display, self.sharing = bridge, display, Sharing.load()
        self.serving: Serving | None = None
        self._returning = QTimer(self)
        self._returning.setSingleShot(True)
        self._returning.timeout.connect(lambda: bridge.attempt(self._resume))
        if self.sharing.pads_at or self.sharing.cockpit_at:
            self._returning.start(RETURN_MS)

    def _resume(self) -> None:
        from navicomputer.ui.gm.cockpit_link.datapads.networks import networks

        for address, *_ in networks(self.sharing.reached):
            pads, cockpit = address in self.sharing.pads_at, address in self.sharing.cockpit_at
            if pads or cockpit:
                self._serve(address, self.sharing.port, pads, cockpit)
                return

    def turn(self, address: str, pads: bool, cockpit: bool) -> None:
        """The GM's choice, which is remembered for that address."""
        left = self.serving and self.serving.address
        self._serve(address, self.sharing.port, pads, cockpit)

        def at(addresses: tuple[str, ...], on: bool) -> list[str]:
            return [each for each in addresses if each not in (address, left)] + ([address] if on else [])

        self.keep(pads_at=at(self.sharing.pads_at, pads), cockpit_at=at(self.sharing.cockpit_at, cockpit))

    def serve_as_told(self, address: str, port: int) -> "Serving":
        """For the command line, whose word holds for this run alone."""
        self._serve(address, port, pads=True, cockpit=True)
        assert self.serving
        if address == _ANY:
            from navicomputer.ui.gm.cockpit_link.datapads.networks import networks

            self.serving.address = networks(self.sharing.reached)[0].address
        return self.serving

    def _serve(self, address: str, port: int, pads: bool, cockpit: bool) -> None:
        from navicomputer.ui.gm.cockpit_link.datapads.serving import Serving

        self._returning.stop()
        if not (pads or cockpit) or (self.serving and self.serving.address != address):
            self.close()
        if not self.sharing.key:
            self.change_keys()
        if pads or cockpit:
            if not self.serving:
                self.serving = Serving(self.bridge, self._display, address, port, self)
                self.serving.changed.connect(self._follow)
            self.serving.admit_by(self.sharing.key if pads else None, self.sharing.code if cockpit else None)
        self.changed.emit()

    def change_keys(self) -> None:
        """Those who are seated keep their seats, and scan the new code."""
        from navicomputer.outputs.web.hosting import new_code, new_key

        self.keep(key=new_key(), code=new_code())
        if serving := self.serving:
            serving.admit_by(serving.key and self.sharing.key, serving.code and self.sharing.code)

    def keep(self, **changes: object) -> None:
        self.sharing = self.sharing.but(**changes)
        self.sharing.save()

    def _follow(self) -> None:
        if self.serving and self.serving.host.reached and self.sharing.reached != self.serving.address:
            self.keep(reached=self.serving.address)
        self.changed.emit()

    def close(self) -> None:
        self._returning.stop()
        if serving := self.serving:
            self.serving = None
            serving.stop()
