"""The cockpit's corner of the GM screen."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.thumbnail import Thumbnail
from navicomputer.ui.gm.commands.command import Command
from navicomputer.ui.widgets.controls import Button, Line
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, row

_FOUR_BUTTONS = 96
Captions = tuple[str, str]
"""For when it is off, and for when it is on."""


class CockpitPanel(QWidget):
    def __init__(
        self, bridge: Bridge, thumbnail: Thumbnail, switches: Mapping[Captions, Command], accept: Callable[[], object]
    ) -> None:
        super().__init__()
        self.thumbnail, self.status = thumbnail, Line(role="dim")
        self._switches = switches
        self.buttons = {captions: _button(bridge, captions, command) for captions, command in switches.items()}
        self.proposal = Button("Head there", accept, "chip", "Put the crew's proposal in the plotter")
        self.setAccessibleName("Cockpit")
        self.clear = Button(
            "Clear the message", lambda: bridge.table.stage(transmission=""), "chip", "Take it off the players' screen"
        )
        self.headline = boxed(row(self.status, self.proposal, grow=self.status))
        show, dark, freeze, arm = self.buttons.values()
        buttons = column(show, row(dark, freeze, spacing=3), arm, self.clear, STRETCH, spacing=3)
        self.setLayout(column(self.headline, row(thumbnail, buttons, grow=thumbnail), margin=4, spacing=3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Height that the picture can't use goes to the log."""
        self.setMaximumHeight(max(self.thumbnail.width() * 9 // 16 + 8, _FOUR_BUTTONS))

    def refresh(self, status: str, role: str, proposed: bool, message: bool) -> None:
        self.clear.setVisible(message)
        self.status.say(status, role)
        self.proposal.setVisible(proposed)
        for captions, command in self._switches.items():
            on = bool(command.checked and command.checked())
            self.buttons[captions].retitle(captions[on])
            self.buttons[captions].forbid(command.objection())


def _button(bridge: Bridge, captions: Captions, command: Command) -> Button:
    button = Button(captions[0], lambda: bridge.attempt(command.run), "chip", f"{command.text} ({command.shortcut})")
    button.ensurePolished()
    button.setMinimumWidth(max(map(button.fontMetrics().horizontalAdvance, captions)) + 19)
    return button
