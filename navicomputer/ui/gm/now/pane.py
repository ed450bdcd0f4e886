"""What the panes for a place and for a scene share."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command
from navicomputer.ui.gm.commands.menus import run_command
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.layout import column

Words = tuple[str, str]
"""Some text, and its label's role."""


class Paragraphs(QWidget):
    """With nothing to say it takes no room, heading and all."""

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self._column, self._labels = column(spacing=5), list[Label]()
        self.said: list[Words] = []
        if heading:
            self._column.addWidget(Label(heading, "heading"))
        self.setLayout(self._column)

    def say(self, paragraphs: Sequence[Words]) -> None:
        self.said = [each for each in paragraphs if each[0]]
        while len(self._labels) < len(self.said):
            self._labels.append(Label(wrap=True))
            self._column.addWidget(self._labels[-1])
        for label, words in zip(self._labels, self.said, strict=False):
            label.say(*words)
        for label in self._labels[len(self.said) :]:
            label.say(None)
        self.setVisible(bool(self.said))


class Choices(QWidget):
    """A button for each command, by its caption."""

    def __init__(self, bridge: Bridge, commands: Mapping[str, Command], across: int) -> None:
        super().__init__()
        self._commands, self._across, self._grid = commands, across, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.buttons = {
            caption: Button(caption, partial(run_command, bridge, command), hint=command.text.rstrip("…"))
            for caption, command in commands.items()
        }
        for button in self.buttons.values():
            button.setParent(self)
            # A click leaves the focus on the next step.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.hide()
        self._offered: list[str] = []

    def offer(self, captions: Sequence[str]) -> None:
        """One that can't be done now says why."""
        if (offered := [each for each in captions if each in self.buttons]) != self._offered:
            for caption in self._offered:
                self._grid.removeWidget(self.buttons[caption])
                self.buttons[caption].setVisible(caption in offered)
            for index, caption in enumerate(offered):
                self._grid.addWidget(self.buttons[caption], *divmod(index, self._across))
                self.buttons[caption].show()
            self._offered = offered
        for caption in offered:
            self.buttons[caption].forbid(self._commands[caption].objection())
