"""Long work, run in slices between frames. A busy thread would slow every frame instead.

Work is a generator that pauses after each short step. A task gathers the steps into slices of a few milliseconds.
"""

import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import TypeVar
from weakref import WeakSet

import shiboken6
from PySide6.QtCore import QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QBoxLayout, QDialog, QFrame, QProgressBar, QWidget

from navicomputer.refusal import Refusal
from navicomputer.slices import finished
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.layout import row

T = TypeVar("T")
SLICE_SECONDS = 0.006
NOTICED_MS = 400
"""Work that is over sooner shows nothing."""
_GIVING_WAY_MS, _BETWEEN_SLICES = 30, 0.0005

Attempt = Callable[[Callable[[], object]], object]
"""Runs an action, and shows its refusal."""


def run_a_slice(steps: Iterator[object], seconds: float) -> bool:
    """Returns True if there is more to do."""
    ends = time.perf_counter() + seconds
    return any(time.perf_counter() > ends for _ in steps)


class Task(QObject):
    _next_slice = 0.0

    def __init__(self, parent: QObject, attempt: Attempt = lambda step: step(), gives_way: bool = False) -> None:
        """One that `gives_way` waits while any other kind is at work, such as painting the map or the scenery."""
        super().__init__(parent)
        self._attempt, self.gives_way = attempt, gives_way
        self._steps: Iterator[object] = iter(())
        self._basis: object = None
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._when_due)
        _TASKS.add(self)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, steps: Iterator[object], after_ms: int = 1) -> None:
        """Drops whatever the task was doing."""
        self._steps = steps
        self._timer.start(after_ms)

    def follow(self, basis: object, begin: Callable[[], Iterator[object]]) -> bool:
        """For work that is derived from that basis. It starts again, and returns True, only if that has changed."""
        if changed := basis != self._basis:
            self._basis = basis
            self.start(begin())
        return changed

    def stop(self) -> None:
        """Dropping the work closes it, which takes away any draft of a file."""
        self._timer.stop()
        self._steps, self._basis = iter(()), None

    def finish(self) -> None:
        while self.busy:
            self.step()

    def step(self) -> None:
        self._timer.stop()
        self._attempt(self._run_a_slice)

    def _run_a_slice(self) -> None:
        # The work itself may stop the task, or start other work on it.
        if run_a_slice(steps := self._steps, SLICE_SECONDS) and steps is self._steps:
            self._timer.start(1)

    def _when_due(self) -> None:
        if self.gives_way and any(shiboken6.isValid(task) and task.busy and not task.gives_way for task in _TASKS):
            self._timer.start(_GIVING_WAY_MS)
        elif time.perf_counter() < Task._next_slice:
            # Qt runs all the timers that are due before it takes any input, and one change can start five tasks.
            self._timer.start(0)
        else:
            self.step()
            Task._next_slice = time.perf_counter() + _BETWEEN_SLICES


_TASKS: WeakSet[Task] = WeakSet()


class FileTask(Task):
    """Reads or writes one file, starting at once. Cancel, or deleting its parent, drops the work and its draft."""

    def __init__(self, parent: QObject, work: Generator[object, None, object], attempt: Attempt) -> None:
        super().__init__(parent, attempt)
        self.destroyed.connect(partial(_close, work))
        self.start(work)
        self.step()
        QTimer.singleShot(NOTICED_MS, self, self._show_progress)

    def step(self) -> None:
        super().step()
        if not self.busy:
            self.deleteLater()

    def _show_progress(self) -> None:
        """A card floats at the top of the window, which stays in use. A dialog has a Cancel of its own."""
        parent = self.parent()
        if self.busy and isinstance(parent, QWidget) and not isinstance(window := parent.window(), QDialog):
            card = QFrame(window)
            card.setProperty("role", "card")
            card.setLayout(progress_row("Working on the file", self._cancel))
            card.adjustSize()
            card.move((window.width() - card.width()) // 2, 48)
            card.show()
            self.destroyed.connect(card.deleteLater)

    def _cancel(self) -> None:
        self.stop()
        self.deleteLater()


def _close(work: Generator[object, None, object], *_: object) -> None:
    work.close()


class Cancelled(Refusal):
    pass


def waited_for(window: QWidget | None, doing: str, work: Generator[object, None, T]) -> T:
    """For work that the GM must wait for, while both windows go on being drawn. It may raise `Cancelled`."""
    if window is None:
        return finished(work)
    results, errors = list[T](), list[Exception]()
    loop = QEventLoop()

    def steps() -> Iterator[object]:
        try:
            results.append((yield from work))
        except Exception as error:
            errors.append(error)
        loop.quit()

    task, patience = Task(loop), QTimer(loop)
    task.start(steps())
    patience.timeout.connect(loop.quit)
    patience.start(NOTICED_MS)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    patience.stop()
    if task.busy:
        dialog = QDialog(window)
        dialog.setWindowTitle("Navicomputer")
        dialog.setLayout(progress_row(doing, dialog.reject))
        dialog.rejected.connect(loop.quit)
        dialog.setModal(True)
        dialog.show()
        loop.exec()
        dialog.hide()
        dialog.deleteLater()
    task.stop()
    work.close()
    if results:
        return results[0]
    raise errors[0] if errors else Cancelled("Cancelled. Nothing has changed.")


def progress_row(doing: str, cancel: Callable[[], object]) -> QBoxLayout:
    bar = QProgressBar()
    bar.setAccessibleName("Progress")
    bar.setRange(0, 0)
    bar.setFixedSize(120, 8)
    return row(Label(f"{doing}…"), bar, Button("Cancel", cancel), margin=10, spacing=12)
