"""An editor for each kind of field. Each gives back what was entered, and leaves judging it to the model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QComboBox, QCompleter, QPlainTextEdit, QWidget

from navicomputer.engine.model.fields import Editor
from navicomputer.galaxy.chart import Chart
from navicomputer.gametime import duration
from navicomputer.refusal import Unread
from navicomputer.typed_numbers import read_number, read_whole
from navicomputer.ui.widgets.controls import Entry, is_for_the_window
from navicomputer.ui.widgets.dates import DateBox, length_typed
from navicomputer.ui.widgets.search import SystemBox

_WIDEST = 999_999_999


class Choice(QComboBox):
    """It ignores the wheel, so that scrolling a form never changes it."""

    def __init__(self, options: Mapping[Any, str], name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(7)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.offer(options)

    def offer(self, options: Mapping[Any, str]) -> None:
        self._keys = list(options)
        self.clear()
        self.addItems(list(options.values()))

    def allow_search(self) -> None:
        """Typing any part of an option finds it."""
        self.setLineEdit(Entry())
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box, completer = self.lineEdit(), self.completer()
        assert box and completer
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        # What matches nothing must not seem to have been chosen.
        box.editingFinished.connect(lambda: self.setEditText(self.itemText(self.currentIndex())))

    def value(self) -> Any:
        return self._keys[self.currentIndex()]

    def set_value(self, key: Any) -> None:
        self.setCurrentIndex(self._keys.index(key) if key in self._keys else 0)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(700, self.view().sizeHintForColumn(0) + 24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Number(QAbstractSpinBox):
    """It keeps whatever is typed. A QSpinBox drops the keys that it dislikes, and so makes 15 of `1.5k`."""

    edited = Signal()

    def __init__(self, least: int, most: int, name: str = "", none: str = "") -> None:
        """With words for `none`, it may be left without a number, which is the step below the least."""
        super().__init__()
        self._least, self._most, self._none = max(least, -_WIDEST), min(most, _WIDEST), none
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setValue(None)
        self.editingFinished.connect(self._finish)

    def value(self) -> int | Unread | None:
        text = self.text().strip()
        if self._none and text.lower() in ("", "none", self._none.lower()):
            return None
        return read_whole(text, self._least, self._most)

    def setValue(self, value: int | Unread | None) -> None:
        blank = self._none or min(max(0, self._least), self._most)
        self.lineEdit().setText(str(blank if value is None else value))

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        if isinstance(value := self.value(), Unread):
            return
        stepped = min(self._most, (max(0, self._least) - 1 if value is None else value) + steps)
        self.setValue(None if self._none and stepped < self._least else max(self._least, stepped))
        self.selectAll()
        self.edited.emit()

    def sizeHint(self) -> QSize:
        widest = max(map(self.fontMetrics().horizontalAdvance, (str(self._least), str(self._most), self._none)))
        return super().sizeHint() + QSize(widest, 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _finish(self) -> None:
        if self.lineEdit().isModified():
            self.lineEdit().setModified(False)
            self.edited.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self.selectAll)

    def event(self, event: QEvent) -> bool:
        # It has no undo of its own to keep, only its cursor's moves.
        moving = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Right and self.lineEdit().isModified()
        return False if is_for_the_window(event, typed_in=moving) else super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


@dataclass(frozen=True)
class FieldEditor:
    widget: QWidget
    read: Callable[[], Any]
    write: Callable[[Any], None]
    edited: SignalInstance


def editor_for(field: FieldInfo, chart: Callable[[], Chart], choices: Mapping[str, str] | None = None) -> FieldEditor:
    kind, marks, optional = _unwrapped(field)
    if kind is bool:
        box = QCheckBox()
        return FieldEditor(box, box.isChecked, lambda value: box.setChecked(bool(value)), box.clicked)
    if options := dict(choices or options_of(kind)):
        unset = str(field.examples[0]) if field.examples else "None"
        choice = Choice({None: unset} | options if optional else options)
        return FieldEditor(choice, choice.value, choice.set_value, choice.activated)
    if Editor.DATE in marks:
        date = DateBox(optional=optional)
        return FieldEditor(date, date.value, date.set_value, date.editingFinished)
    if Editor.PARAGRAPH in marks:
        page = QPlainTextEdit()
        page.setTabChangesFocus(True)
        page.setMinimumHeight(90)
        return FieldEditor(page, page.toPlainText, lambda value: page.setPlainText(value or ""), page.textChanged)
    if kind is int and Editor.DURATION not in marks:
        none = str((field.examples or ["none"])[0]) if optional else ""
        number = Number(_limit(marks, "ge", "gt", 1, -_WIDEST), _limit(marks, "le", "lt", -1, _WIDEST), none=none)
        return FieldEditor(number, number.value, number.setValue, number.edited)
    line = SystemBox(chart, "") if Editor.SYSTEM in marks else Entry()
    is_time = Editor.DURATION in marks
    line.setPlaceholderText("none" if optional else "3d 4h" if is_time else (field.examples or [""])[0])

    def read() -> float | str | Unread | None:
        if optional and line.text().strip().lower() in ("", "none"):
            return None
        if kind is float:
            return read_number(line.text())
        return length_typed(line) if is_time else line.text().strip()

    return FieldEditor(
        line,
        read,
        lambda value: line.setText(_as_typed(value, is_time)),
        line.editingFinished,
    )


def _as_typed(value: Any, is_time: bool) -> str:
    if value is None:
        return ""
    if isinstance(value, list | tuple):
        return ", ".join(value)
    if is_time and isinstance(value, int):
        return duration(value, units=4)
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _unwrapped(field: FieldInfo) -> tuple[Any, list[Any], bool]:
    """Its type, its constraints and markers, and whether it may be None."""
    kind: Any = field.annotation
    marks = list(field.metadata)
    optional = get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind)
    if optional:
        kind = next(each for each in get_args(kind) if each is not NoneType)
    if get_origin(kind) is Annotated:
        kind, *more = get_args(kind)
        marks += more
    return kind, marks, optional


def options_of(kind: Any) -> dict[Any, str]:
    is_enum = isinstance(kind, type) and issubclass(kind, Enum)
    values = [member.value for member in kind] if is_enum else get_args(kind) if get_origin(kind) is Literal else []
    return {value: str(value)[:1].upper() + str(value)[1:].replace("-", " ") for value in values}


def _limit(marks: list[Any], inclusive: str, exclusive: str, inward: int, default: int) -> int:
    for mark in reversed(marks):
        if (limit := getattr(mark, inclusive, None)) is not None:
            return int(limit)
        if (limit := getattr(mark, exclusive, None)) is not None:
            return int(limit) + inward
    return default
