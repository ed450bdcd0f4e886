"""Goes through whatever dialogs have opened as a GM would: looks at each page, fills in the blanks, and confirms."""

import random
from functools import partial
from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTabWidget,
    QWidget,
)
from shiboken6 import isValid

from benchmarks.wide.files import Inputs
from benchmarks.wide.stopwatch import Stopwatch
from navicomputer.ui.widgets.dates import DateBox
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.layout import inside
from navicomputer.ui.widgets.search import SystemBox

DEEPEST = 3
FEW_CHOICES = 6
ONLY_OPENED = ("Lights", "Datapads")
"""Filled in at random, these would reach for the network."""


def open_dialogs() -> list[QDialog]:
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible()]


def _shown(widget: QWidget) -> bool:
    return isValid(widget) and widget.isVisible() and widget.isEnabled()


class Typist:
    def __init__(self, watch: Stopwatch, inputs: Inputs, chance: random.Random) -> None:
        self._watch, self._inputs, self._chance, self._numbers = watch, inputs, chance, count(1)
        self.systems: list[str] = []

    def go_through(self, seen: tuple[QDialog, ...] = ()) -> None:
        for dialog in open_dialogs():
            if dialog in seen or not _shown(dialog):
                continue
            if isinstance(dialog, QFileDialog):
                self._pick(dialog)
            elif len(seen) < DEEPEST and dialog.windowTitle() not in ONLY_OPENED:
                self._use(dialog, (*seen, dialog))
            if _shown(dialog):
                self._watch.do("closing it", dialog.reject)
            self.go_through((*seen, dialog))

    def _pick(self, picker: QFileDialog) -> None:
        if picker.acceptMode() is QFileDialog.AcceptMode.AcceptSave:
            path = self._inputs.folder / f"written {next(self._numbers)}.{picker.defaultSuffix()}"
        elif found := self._inputs.to_open(picker.nameFilters()[0]):
            path = found
        else:
            return
        next(box for box in inside(picker, QLineEdit) if box.objectName() == "fileNameEdit").setText(str(path))
        self._watch.do("choosing the file", picker.accept)

    def _use(self, dialog: QDialog, seen: tuple[QDialog, ...]) -> None:
        for tabs in inside(dialog, QTabWidget):
            for index in reversed(range(tabs.count() if _shown(tabs) else 0)):
                if not _shown(tabs):
                    break
                self._watch.do(f"the page {tabs.tabText(index)}", partial(tabs.setCurrentIndex, index))
                if _shown(tabs):
                    self._press_others(dialog, tabs.currentWidget(), seen)
        if not _shown(dialog):
            return
        for choice in inside(dialog, QComboBox)[:1]:
            if _shown(choice) and choice.count() <= FEW_CHOICES:
                for index in (*range(choice.count()), choice.currentIndex()):
                    self._watch.do(f"choosing {choice.itemText(index)}", partial(choice.setCurrentIndex, index))
        if _shown(dialog):
            self._fill_in(dialog)
        if not isinstance(dialog, Dialog) or not _shown(dialog):
            return
        if not inside(dialog, QTabWidget):
            self._press_others(dialog, dialog, seen)
        if _shown(dialog):
            self._watch.do("confirming", dialog.ok.click)
            self.go_through(seen)
        if _shown(dialog) and dialog.problem.isVisible() and len(seen) == 1:
            self._watch.cost.unfinished = dialog.problem.text()

    def _press_others(self, dialog: QDialog, page: QWidget, seen: tuple[QDialog, ...]) -> None:
        """Those that lead to another dialog, but for the printer's."""
        for button in inside(page, QPushButton) if len(seen) == 1 else ():
            leads_on = _shown(button) and button.text().endswith("…")
            if leads_on and button not in (getattr(dialog, "print", None), getattr(dialog, "ok", None)):
                self._watch.do(f"the button {button.text()}", button.click)
                self.go_through(seen)

    def _fill_in(self, dialog: QDialog) -> None:
        for page in inside(dialog, QPlainTextEdit)[:1]:
            if _shown(page) and not page.isReadOnly():
                self._watch.do("typing", partial(page.insertPlainText, "Words"))
        for box in inside(dialog, QLineEdit):
            if not _shown(box) or box.text() or isinstance(box.parent(), QAbstractSpinBox | QComboBox):
                continue
            if isinstance(box, SystemBox):
                self.type_in(box, self._chance.choice(self.systems))
                box.matches.hide()
            elif isinstance(box, DateBox) or "date" in box.accessibleName().lower():
                self.type_in(box, "in 3d")
            elif box.placeholderText()[:1].isdigit():
                self.type_in(box, box.placeholderText().split(",")[0].split(" or ")[0])
            elif box.placeholderText() != "none":
                self.type_in(box, f"New {next(self._numbers)}")

    def type_in(self, box: QLineEdit, text: str) -> None:
        """The first few letters one by one, since those match the most."""
        for letters in (*text[:3], text[3:]):
            self._watch.do(f"typing in {box.accessibleName()}", partial(box.insert, letters), wait=False)
        self._watch.do(f"typing in {box.accessibleName()}", partial(QTest.keyClick, box, Qt.Key.Key_End))
