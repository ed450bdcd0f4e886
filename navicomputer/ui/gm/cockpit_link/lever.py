"""The punch key. An arcade button types into whichever window has the focus, which is usually the GM's."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from navicomputer.ui.style import application

_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease)


def key_named(name: str) -> int:
    keys = QKeySequence(name)
    return Qt.Key.Key_Space if keys.isEmpty() else keys[0].key()  # type: ignore[index]


class Lever(QObject):
    pulled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._key: int | None = None

    def listen_for(self, key: int | None) -> None:
        """Until it is told None, that key reaches none of the GM's controls."""
        if key is None:
            application().removeEventFilter(self)
        elif self._key is None:
            if focused := QApplication.focusWidget():
                focused.clearFocus()
            application().installEventFilter(self)
        self._key = key

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _KEY_EVENTS or not isinstance(event, QKeyEvent) or event.key() != self._key:
            return False
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier or _is_typing(event):
            return False
        if event.type() is QEvent.Type.KeyPress and not event.isAutoRepeat():
            self.pulled.emit()
        event.accept()
        return True


def _is_typing(event: QKeyEvent) -> bool:
    """The GM has gone into a text box since arming, and a space there is only a space."""
    focused = QApplication.focusWidget()
    return bool(event.text() and focused and focused.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled))
