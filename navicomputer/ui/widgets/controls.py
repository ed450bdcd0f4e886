"""Labels, buttons and text boxes. Whatever text they are given stays text."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFocusEvent, QIcon, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from navicomputer.resources import RESOURCES

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def write(
    painter: QPainter, area: QRectF, text: str, colour: str, side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
) -> None:
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()) + 1)
    painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, fitted)


def write_pair(painter: QPainter, area: QRectF, left: str, right: str, left_colour: str, right_colour: str) -> None:
    """One at each end. If both can't fit, each is sure of half the room."""
    needs = painter.fontMetrics().horizontalAdvance
    room = min(needs(right) + 1, max(area.width() / 2, area.width() - needs(left) - 6))
    write(painter, area.adjusted(0, 0, -room - 4, 0), left, left_colour)
    write(painter, area.adjusted(area.width() - room, 0, 0, 0), right, right_colour, Qt.AlignmentFlag.AlignRight)


def swatch(colour: QColor | str) -> QIcon:
    patch = QPixmap(12, 12)
    patch.fill(QColor(colour))
    return QIcon(patch)


def tooltip(text: str) -> str:
    """Qt would read a tooltip that looks like markup as markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def unmarked(text: str) -> str:
    """For buttons, menus and tabs, which read `&` as a shortcut mark."""
    return text.replace("&", "&&")


def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "style" / f"{name}.svg"))


def set_role(widget: QWidget, role: str) -> None:
    """The style sheet knows the roles."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


class Label(QLabel):
    """Roles: `title`, `heading`, `figure`, `dim`, `good`, `warn`, `bad`, `secret`, `quote`."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("role", role)
        if wrap:
            # One long word must not widen the window.
            self.setMinimumWidth(1)

    def say(self, text: str | None, role: str | None = None) -> None:
        """With nothing to say, it takes no room."""
        self.setText(text or "")
        self.setVisible(bool(text))
        if role is not None:
            set_role(self, role)


class Line(Label):
    """One line that gives way to its neighbours, and has all of its text in a tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        self._text = ""
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        """Its size never depends on its text, so unlike a QLabel it needn't have the window laid out again."""
        if (line := " ".join(text.split("\n"))) != self._text:
            self._text = line
            self.setAccessibleName(line)
            self.setToolTip(tooltip(text))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        fitted = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        QPainter(self).drawText(area, self.alignment(), fitted)


class Button(QPushButton):
    """Roles: `primary`, `danger`, `flat`, `chip`. Enter presses the one that has the focus."""

    def __init__(self, text: str, run: Callable[[], object], role: str = "", hint: str = "") -> None:
        super().__init__(unmarked(text))
        self._hint = hint
        self.setProperty("role", role)
        self.setAutoDefault(False)
        if role == "flat":
            # A click on a side tool leaves the focus on the next step.
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tooltip(hint))
        self.setAccessibleName(text or hint)
        self.clicked.connect(lambda: run())

    def retitle(self, text: str) -> None:
        self.setText(unmarked(text))
        self.setAccessibleName(text)

    def forbid(self, reason: str | None) -> None:
        """Disables it and says why; None enables it."""
        self.setEnabled(reason is None)
        self.setToolTip(tooltip(reason or self._hint))
        self.setAccessibleDescription(reason or self._hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.showMenu() if self.menu() else self.click()


def is_for_the_window(event: QEvent, typed_in: bool) -> bool:
    """Whether a box that is offered these keys should leave them to the window's shortcuts.

    A box nearly always has the focus, and would take Ctrl+Z, Ctrl+E, Ctrl+K and more. It needs only its own undo and
    its cursor's moves, and those only while it is being typed in. Keys that are no shortcut still reach it.
    """
    if not (event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)):
        return False
    # Windows reports AltGr, which types letters, as Ctrl and Alt.
    held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
    keys = QKeySequence.StandardKey
    # Right is named, because it moves by a word on most systems but to the end of the line on a Mac.
    editing = typed_in and (event.key() == Qt.Key.Key_Right or any(map(event.matches, (keys.Undo, keys.Redo))))
    return held == Qt.KeyboardModifier.ControlModifier and not editing


class Entry(QLineEdit):
    """Its text is selected when it is given the focus, so that typing replaces it."""

    def __init__(self, text: str = "", name: str = "", blank: str = "") -> None:
        """`blank` is what it shows while it is empty."""
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(blank)
        self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        return False if is_for_the_window(event, self.isUndoAvailable()) else super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() is Qt.FocusReason.MouseFocusReason:
            # The press that brings the focus comes next, and would clear the selection.
            QTimer.singleShot(0, self, self.selectAll)
        elif event.reason() is not Qt.FocusReason.PopupFocusReason and not self.isModified():
            self.selectAll()
