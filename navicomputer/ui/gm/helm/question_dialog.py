"""What the dialogs for a mishap and for spending symbols share."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLayout, QScrollArea, QWidget

from navicomputer.engine.procedures.replay import Question
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.layout import boxed, scrolling


class QuestionDialog(QDialog):
    """It leaves the GM screen usable, and closing it only puts it aside."""

    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        super().__init__(window)
        self.bridge, self.problem = bridge, Label(role="bad", wrap=True)
        self.problem.hide()
        bridge.refused.connect(self._refuse)
        for keys, step in (
            ("Ctrl+Z", bridge.pace.undo),
            ("Ctrl+Shift+Z", bridge.pace.redo),
            ("Ctrl+Y", bridge.pace.redo),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(partial(bridge.attempt, step))
        # It is Skip, pressed once too often. As an arrow it would move Enter from Accept to Wave off.
        QShortcut(QKeySequence("Ctrl+Right"), self)

    def scroller(self, content: QLayout) -> QScrollArea:
        self._content = boxed(content)
        return scrolling(self._content)

    def fit_content(self, width: int) -> None:
        """Once it is showing it only grows, so that its buttons never jump up from under the pointer."""
        layout, room = self.layout(), self.screen().availableSize()
        assert layout
        layout.activate()
        width = min(width, room.width() - 40)
        height = layout.totalMinimumHeightForWidth(width) + self._content.heightForWidth(width - 40) - 40
        self.resize(width, min(max(height, self.height() if self.isVisible() else 0), room.height() - 90))

    def _refuse(self, reason: str) -> None:
        self.problem.say(reason)

    def show_question(self, question: Question) -> None:
        raise NotImplementedError
