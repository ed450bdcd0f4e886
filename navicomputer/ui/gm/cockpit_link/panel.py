"""The cockpit's corner of the GM screen."""

from collections.abc import Mapping, Sequence
from textwrap import shorten

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.inbox import Waiting
from navicomputer.ui.gm.cockpit_link.thumbnail import Thumbnail
from navicomputer.ui.gm.commands.command import Command
from navicomputer.ui.widgets.controls import Button, Label, Line, tooltip
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, row

_FOUR_BUTTONS, _LONGEST_WAITING = 96, 90
Captions = tuple[str, str]
"""For when it is off, and for when it is on."""


class CockpitPanel(QWidget):
    def __init__(self, bridge: Bridge, thumbnail: Thumbnail, switches: Mapping[Captions, Command]) -> None:
        super().__init__()
        self.thumbnail, self.status = thumbnail, Line(role="dim")
        self._switches = switches
        self.buttons = {captions: _button(bridge, captions, command) for captions, command in switches.items()}
        self._first: Waiting | None = None
        self.take = Button("", lambda: self._first and bridge.attempt(self._first.take), "chip")
        self.decline = Button(
            "×", lambda: self._first and self._first.decline and self._first.decline(), "chip", "Decline"
        )
        self.decline.setAccessibleName("Decline")
        self.setAccessibleName("Cockpit")
        self.clear = Button("Clear the message", bridge.table.clear_call, "chip", "Take it off the players' screen")
        self.waiting = Label(role="good", wrap=True)
        self._inbox = boxed(row(self.waiting, self.take, self.decline, spacing=3, grow=self.waiting))
        self._inbox.setContentsMargins(6, 0, 0, 0)
        show, dark, freeze, arm = self.buttons.values()
        buttons = column(show, row(dark, freeze, spacing=3), arm, self.clear, STRETCH, spacing=3)
        self.setLayout(column(self.status, self._inbox, row(thumbnail, buttons, grow=thumbnail), margin=4, spacing=3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Height that the picture can't use goes to the log."""
        inbox = self._inbox.heightForWidth(self.width()) + 3 if self._first else 0
        self.setMinimumHeight(_FOUR_BUTTONS + inbox if inbox else 0)
        self.setMaximumHeight(max(self.thumbnail.width() * 9 // 16 + 8, _FOUR_BUTTONS) + inbox)

    def refresh(self, status: str, role: str, waiting: Sequence[Waiting], message: bool) -> None:
        self._first = first = waiting[0] if waiting else None
        self.clear.setVisible(message)
        self.status.say(status, role)
        self._inbox.setVisible(bool(first))
        self.decline.setVisible(bool(first and first.decline))
        if first:
            self.take.retitle(first.verb if len(waiting) == 1 else f"{first.verb} (1 of {len(waiting)})")
            self.waiting.setText(shorten(first.words, _LONGEST_WAITING, placeholder="…"))
            self.waiting.setToolTip(tooltip(first.words))
        self._fit()
        for captions, command in self._switches.items():
            on = bool(command.checked and command.checked())
            self.buttons[captions].retitle(captions[on])
            self.buttons[captions].forbid(command.objection())


def _button(bridge: Bridge, captions: Captions, command: Command) -> Button:
    button = Button(captions[0], lambda: bridge.attempt(command.run), "chip", f"{command.text} ({command.shortcut})")
    button.ensurePolished()
    button.setMinimumWidth(max(map(button.fontMetrics().horizontalAdvance, captions)) + 19)
    return button
