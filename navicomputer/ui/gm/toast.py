"""A refusal or a confirmation, shown over the map for a few seconds."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.basics import Label

_MS_A_LETTER = 55


class Toast(Label):
    def __init__(self, bridge: Bridge, over: QWidget) -> None:
        super().__init__(wrap=True)
        self.setParent(over)
        self._over = over
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)
        bridge.refused.connect(self._refuse)
        bridge.told.connect(self._tell)
        self.hide()

    def _refuse(self, text: str) -> None:
        self._pop(text, "refusal")

    def _tell(self, text: str) -> None:
        self._pop(text, "notice")

    def _pop(self, text: str, role: str) -> None:
        self.say(text, role)
        width = min(self._over.width() - 40, self.fontMetrics().horizontalAdvance(text) + 40, 560)
        self.setGeometry((self._over.width() - width) // 2, 36, width, self.heightForWidth(width))
        self.raise_()
        self._timer.start(3000 + _MS_A_LETTER * len(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
