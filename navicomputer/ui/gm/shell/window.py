"""The GM screen: its panels and menus, its title, dropped files, and closing."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.menus import fill_menu_bar
from navicomputer.ui.gm.files import safety
from navicomputer.ui.gm.map.editing.forms import add_destination
from navicomputer.ui.gm.shell import all_commands
from navicomputer.ui.gm.shell.panels import PanelWindow
from navicomputer.ui.widgets.dialog import dropped_files
from navicomputer.ui.widgets.layout import inside
from navicomputer.ui.widgets.task import FileTask, Task


class GmWindow(PanelWindow):
    closed = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.setAcceptDrops(True)
        self.plotter.search.add_to_chart = partial(add_destination, self.map)
        self.commands = all_commands.commands(self)
        fill_menu_bar(self, bridge, self.commands)
        self.right.refresh()
        bridge.changed.connect(self._retitle)
        self._retitle()

    def _retitle(self) -> None:
        name, path = self.bridge.world.state.name, self.bridge.campaign.archive.path
        title = name if path is None or path.stem == name else f"{name} ({path.name})"
        # Qt reads [*] in a title as its mark for unsaved work, unless it is doubled.
        self.setWindowTitle(f"{title} – Navicomputer".replace("[*]", "[*][*]"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from navicomputer.ui.gm.shell.dropping import take_files

        if paths := dropped_files(event.mimeData()):
            self.bridge.attempt(lambda: take_files(self, paths, event.position()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.bridge.attempt(self.bridge.pace.hold)
        for unfinished in inside(self, FileTask):
            unfinished.finish()
        if not safety.may_close(self.bridge, self):
            event.ignore()
            return
        self.cockpit.close()
        for task in inside(self, Task):
            task.stop()
        for dialog in inside(self, QDialog):
            dialog.reject()
        self.closed.emit()
