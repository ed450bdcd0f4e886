"""Makes seeded random inputs, legal and illegal, on whatever the GM screen is showing."""

import random

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from navicomputer.ui.gm.commands.menus import run_command

TEXTS = (
    *("", " ", "0", "1", "7", "20", "21", "-3", "=19", "=-9999", "0.5", "1e309", "nan", "99999999999999999999", "²"),
    *("90m", "3d 4h", "0s", "-2h", "400d", "none", "<b>bold</b>", "&amp; [*]", "'; DROP TABLE log; --", "=1+1"),
    *("Ŵørld 星 🚀", "x" * 300, "10000c/10ly", "R-16"),
)
KEYS = ("Return", "Return", "Return", "Escape", "Tab", "Up", "Down", "Left", "Right", "Space", "Backspace", "End", "S")
NEVER = ("Quit", "Close the campaign", "New…", "Lights…", "Datapads and browsers…")
"""These end the run, or would use the network."""
_CONTROLS = (QAbstractButton, QLineEdit, QComboBox, QAbstractSpinBox, QTabBar, QPlainTextEdit)


class Monkey:
    def __init__(self, window, seed):
        self.window, self.chance = window, random.Random(seed)
        self.commands = [command for command in window.commands if command.text not in NEVER]

    def poke(self):
        chance, top = self.chance, self._top()
        if isinstance(top, QMenu):
            self._in_menu(top)
        elif QApplication.activePopupWidget():
            QTest.keyClick(top, chance.choice([Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Escape]))
        elif isinstance(top, QDialog) and top.isModal():
            chance.choices([self._click, self._type, self._key, self._confirm, QDialog.reject], [5, 4, 2, 2, 1])[0](top)
        else:
            moves = {self._click: 5, self._type: 2, self._key: 2, self._command: 3, self._go_on: 7, self._wait: 4}
            chance.choices(list(moves), list(moves.values()))[0](top)
        # It must never choose a file or a printer: that could write anywhere.
        for picker in (*self.window.findChildren(QFileDialog), *self.window.findChildren(QPrintDialog)):
            picker.reject()
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _top(self):
        dialogs = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return (
            QApplication.activePopupWidget()
            or QApplication.activeModalWidget()
            or self.chance.choice([self.window, *dialogs])
        )

    def _widgets(self, top, wanted):
        return [
            each for each in top.findChildren(QWidget) if each.isVisible() and each.window() is top and wanted(each)
        ]

    def _in_menu(self, menu):
        item = self.chance.choice([*menu.actions(), None])
        if item and item.isEnabled() and not item.isSeparator() and item.text() not in NEVER:
            QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(item).center())
        else:
            QTest.keyClick(menu, Qt.Key.Key_Escape)

    def _click(self, top):
        def clickable(widget):
            is_viewport = isinstance(widget.parent(), QAbstractScrollArea) and widget is widget.parent().viewport()
            is_closer = widget.objectName().startswith("qt_dockwidget")
            return not is_closer and (is_viewport or isinstance(widget, _CONTROLS) or widget.hasMouseTracking())

        if widgets := self._widgets(top, lambda each: clickable(each) and each is not self.window.menuBar()):
            target = self.chance.choice(widgets)
            point = QPoint(
                self.chance.randrange(max(1, target.width())), self.chance.randrange(max(1, target.height()))
            )
            button = self.chance.choices([Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton], [9, 1])[0]
            self.chance.choices([QTest.mouseClick, QTest.mouseDClick], [9, 1])[0](target, button, pos=point)

    def _type(self, top):
        if boxes := self._widgets(top, lambda each: isinstance(each, QLineEdit) and each.isEnabled()):
            box = self.chance.choice(boxes)
            box.setFocus()
            box.selectAll()
            box.insert(self._system() if self.chance.random() < 0.25 else self.chance.choice(TEXTS))
            if self.chance.random() < 0.6:
                QTest.keyClick(box, Qt.Key.Key_Return)

    def _system(self):
        return self.chance.choice(list(self.window.bridge.world.chart.systems))

    def _key(self, top):
        QTest.keyClick(top.focusWidget() or top, getattr(Qt.Key, f"Key_{self.chance.choice(KEYS)}"))

    def _confirm(self, top):
        QTest.keyClick(top, Qt.Key.Key_Return)

    def _command(self, top):
        run_command(self.window.bridge, self.chance.choice(self.commands))

    def _wait(self, top):
        self.window.bridge.pace.wall.time += self.chance.choice([0.1, 1, 6, 40])
        self.window.bridge.tick()

    def _go_on(self, top):
        """The step that a GM would take next, so that the monkey gets somewhere."""
        window, bridge = self.window, self.window.bridge
        if bridge.pace.countdown_left is not None or (bridge.pace.running and not bridge.campaign.question):
            self._wait(top)
        elif dialog := window.strip.dialog:
            dialog.show()
            primary = [each for each in dialog.findChildren(QAbstractButton) if each.property("role") == "primary"]
            QTest.mouseClick(primary[0], Qt.MouseButton.LeftButton)
        elif bridge.world.ship.plan is None or self.chance.random() < 0.1:
            bridge.head_for(self._system())
        else:
            window.strip.take_focus()
            QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Return)
