"""Starts the program, and moves between the welcome screen and a campaign."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from navicomputer.refusal import Refusal
from navicomputer.storage.campaigns import InUse, opening_campaign
from navicomputer.storage.database import real
from navicomputer.storage.writing import SUFFIX
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.monitors import keep_off_players_monitor
from navicomputer.ui.gm.files import safety
from navicomputer.ui.gm.files.start import recent
from navicomputer.ui.gm.shell import garbage
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.style import application, platform_options
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.task import Cancelled, waited_for


class Program(QApplication):
    """macOS hands over a double-clicked campaign as an event, and not on the command line."""

    opening = Signal(Path)

    def event(self, event: QEvent) -> bool:
        # It may hand over the script that Python was started with, too.
        if isinstance(event, QFileOpenEvent) and (path := Path(event.file())).suffix.lower() == SUFFIX:
            self.opening.emit(path)
            return True
        return super().event(event)


class WindowSwitcher(QObject):
    """Holds the one window of the GM's that is open."""

    def __init__(self, serve: tuple[str, int] | None = None) -> None:
        super().__init__()
        self.window: QWidget | None = None
        self._serve_at = serve
        self._opening = False

    def start(self, path: Path | None) -> None:
        if path := path or recent.last_campaign():
            try:
                self.open_path(path)
            except Exception as error:
                # Otherwise one campaign would end the program at every start.
                self.welcome()
                sys.excepthook(type(error), error, error.__traceback__)
        else:
            self.welcome()

    def open_path(self, path: Path) -> None:
        held = self.window.bridge.campaign.archive.path if isinstance(self.window, GmWindow) else None
        if self._opening or (held and real(held) == real(path)):
            return
        self._opening = True
        try:
            campaign = waited_for(self.window, f"Opening {path.name}", opening_campaign(path))
        except Cancelled:
            return
        except Refusal as refusal:
            self._explain(path, refusal)
            return
        finally:
            self._opening = False
        if not self._leave():
            campaign.close()
            return
        window = GmWindow(Bridge(campaign))
        window.restore_layout()
        window.opening.connect(self.open_path, Qt.ConnectionType.QueuedConnection)
        window.leaving.connect(self.welcome, Qt.ConnectionType.QueuedConnection)
        window.closed.connect(self._put_away)
        window.bridge.changed.connect(self._follow_the_file)
        self._remembered: Path | None = None
        self._show(window)
        self._follow_the_file()
        if self._serve_at:
            window.bridge.attempt(self._serve, window, *self._serve_at)

    def _serve(self, window: GmWindow, address: str, port: int) -> None:
        serving = window.cockpit.datapads.serve_as_told(address, port)
        self._serve_at = address, serving.host.port
        print(f"Datapads: {serving.link}\nCockpit: {serving.tv_address}#{serving.code}", flush=True)

    def _explain(self, path: Path, refusal: Refusal) -> None:
        if self.window is None:
            self.welcome()
        assert self.window
        if isinstance(refusal, InUse):
            Dialog(self.window, "Can't open the campaign", Label(str(refusal), wrap=True)).open()
        else:
            safety.offer_restore(self.window, path, str(refusal), self.open_path)

    def welcome(self) -> None:
        from navicomputer.ui.gm.files.start.welcome import Welcome

        was_playing = isinstance(self.window, GmWindow)
        if self._leave():
            if was_playing:
                recent.remember(None)
            window = Welcome()
            window.opening.connect(self.open_path, Qt.ConnectionType.QueuedConnection)
            self._show(window)

    def _show(self, window: QWidget) -> None:
        self.window = window
        keep_off_players_monitor(window)
        window.show()

    def _leave(self) -> bool:
        if self.window is None:
            return True
        app = application()
        app.setQuitOnLastWindowClosed(False)
        closed = self.window.close()
        app.setQuitOnLastWindowClosed(True)
        if closed:
            self.window.deleteLater()
            self.window = None
        return closed

    def _follow_the_file(self) -> None:
        """Saving elsewhere moves the campaign, and the next start must open the new file."""
        if isinstance(self.window, GmWindow) and (path := self.window.bridge.campaign.archive.path) != self._remembered:
            self._remembered = path
            recent.remember(path)

    def _put_away(self) -> None:
        if isinstance(self.window, GmWindow):
            self._follow_the_file()
            self.window.save_layout()
            self.window.bridge.close()


def launch(path: Path | None, serve: tuple[str, int] | None = None) -> int:
    if serve:
        from navicomputer.outputs.web.hosting import listening_at

        # An address that can't be had is refused before any window opens.
        listening_at(*serve).close()
    program = Program(["navicomputer", *platform_options()])
    app, switcher = application(), WindowSwitcher(serve)
    program.opening.connect(switcher.open_path, Qt.ConnectionType.QueuedConnection)
    # Every action is saved already, so Ctrl+C may simply end the program.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    safety.catch_errors(lambda: switcher.window)
    switcher.start(path)
    garbage.keep_pauses_short()
    return app.exec()
