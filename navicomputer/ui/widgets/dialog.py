"""Dialogs and file pickers. Each is a child of the window that asks, so it opens on that window's screen."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFileDialog, QLayout, QWidget

from navicomputer.refusal import Refusal
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.layout import STRETCH, column, row
from navicomputer.ui.widgets.task import Task

WIDEST = 930
"""On a laptop, a dialog of this width still leaves a strip of the map for the ship."""


def dropped_files(dropped: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]


class PlacesDialogs:
    """A window that chooses where the dialogs inside it open."""

    def watch(self, dialog: QDialog) -> None:
        raise NotImplementedError


def have_placed(dialog: QDialog) -> None:
    holder: QObject | None = dialog
    while holder is not None and not isinstance(holder, PlacesDialogs):
        holder = holder.parent()
    if holder:
        holder.watch(dialog)


class Dialog(QDialog):
    """If `confirm` refuses, the dialog stays open and shows why. Without one, it has only a Close button."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        content: QWidget | QLayout,
        confirm: Callable[[], object] | None = None,
        verb: str = "OK",
        extras: tuple[QWidget, ...] = (),
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        self.problem = Label(role="bad", wrap=True)
        self.problem.hide()
        self.ok = Button(verb if confirm else "Close", lambda: self._finish(confirm), "primary")
        self.ok.setDefault(True)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.ok.click)
        cancel = [Button("Cancel", self.reject)] if confirm else []
        buttons = row(*extras, STRETCH, *cancel, self.ok)
        self.setLayout(column(content, self.problem, buttons, margin=14, spacing=10, grow=content))
        have_placed(self)

    def attempt(self, action: Callable[[], object]) -> bool:
        if done := self._try(action):
            self.problem.say(None)
        return done

    def _try(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except Refusal as refusal:
            self.problem.say(str(refusal), "bad")
            return False
        return True

    @cached_property
    def task(self) -> Task:
        """For the dialog's long work, which shows its refusal here and is dropped on closing."""
        task = Task(self, self._try)
        self.finished.connect(task.stop)
        return task

    def fit(self, width: int, height: int) -> None:
        """Takes that size, or as much of it as the screen has."""
        room = self.screen().availableSize()
        self.resize(min(width, room.width() - 40), min(height, room.height() - 70))

    def _finish(self, confirm: Callable[[], object] | None) -> None:
        if confirm is None or self.attempt(confirm):
            self.accept()


def pick_files(
    parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object], folder: Path | None = None
) -> None:
    """`kinds` is a filter such as `Charts (*.csv *.json)`."""
    _pick(parent, title, kinds, folder, QFileDialog.FileMode.ExistingFiles, then).open()


def pick_file(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], object], folder: Path | None = None
) -> None:
    _pick(parent, title, kinds, folder, QFileDialog.FileMode.ExistingFile, lambda paths: then(paths[0])).open()


def pick_new_file(parent: QWidget, title: str, kinds: str, suggested: Path, then: Callable[[Path], object]) -> None:
    """A new name gets the suggested suffix, which Qt leaves off any name with a dot in it, such as `Session 1.5`."""

    def chosen(paths: list[Path]) -> None:
        typed = paths[0]
        if typed.suffix.lower() == suggested.suffix.lower() or os.path.lexists(typed):
            then(typed)
        elif os.path.lexists(path := typed.with_name(typed.name + suggested.suffix)):
            question = Dialog(parent, title, Label(f"{path.name} exists already.", wrap=True), lambda: None, "Replace")
            question.accepted.connect(lambda: then(path))
            question.open()
        else:
            then(path)

    picker = _pick(parent, title, kinds, suggested.parent, QFileDialog.FileMode.AnyFile, chosen)
    picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    picker.setDefaultSuffix(suggested.suffix.lstrip("."))
    picker.selectFile(suggested.name)
    picker.open()


def _pick(
    parent: QWidget,
    title: str,
    kinds: str,
    folder: Path | None,
    mode: QFileDialog.FileMode,
    then: Callable[[list[Path]], object],
) -> QFileDialog:
    picker = QFileDialog(parent, title, str(folder or Path.home()), kinds)
    picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    picker.setFileMode(mode)
    picker.accepted.connect(lambda: then([Path(name) for name in picker.selectedFiles()]))
    return picker
