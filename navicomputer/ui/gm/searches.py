"""Route searches that are too long to wait for. They go on between frames, and whoever asked then asks again."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from navicomputer.galaxy.pacing import Search, StillSearchingError, promptly
from navicomputer.ui.widgets.task import Task

T = TypeVar("T")
U = TypeVar("U")
SEARCHING = "Searching for a route…"
_HELD = 32


class _Waiting(NamedTuple):
    search: Search[Any]
    action: Callable[[], object]


class Searches(QObject):
    found = Signal()
    """A search that was asked for is over."""
    due = Signal(object)
    """An action that waited can now be run."""
    put_off = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.task = Task(self)
        self._wanted: dict[str, Search[Any]] = {}
        self._waiting: dict[str, _Waiting] = {}
        self._held: deque[Search[Any]] = deque(maxlen=_HELD)
        """So that the many searches of an overlay or an estimate can't push out those of the trip in hand."""

    @property
    def holding_up_an_action(self) -> bool:
        return bool(self._waiting)

    def look(self, asker: str, ask: Callable[[], T], meanwhile: U) -> T | U:
        """For what is only shown. Each asker has one search at a time: its next takes the place of the last."""
        met: list[Search[Any]] = []
        try:
            return promptly(ask, met)
        except StillSearchingError:
            return meanwhile
        finally:
            self._held += (search for search in met if search not in self._held)
            self.forget(asker)
            if unfinished := [search for search in met if not search.is_over]:
                self._wanted[asker] = unfinished[0]
                self._go_on()

    def forget(self, asker: str) -> None:
        """One that another task has just finished is still announced, since panels may be waiting for it."""
        if asker in self._wanted and not self._wanted[asker].is_over:
            del self._wanted[asker]

    def forget_all(self) -> None:
        """Those who still want theirs ask again, and the search goes on from where it was."""
        self._wanted.clear()

    def run(self, name: str, action: Callable[[], object]) -> None:
        """Now or, if it raises `StillSearchingError` and so has changed nothing, once that search is over."""
        try:
            action()
        except StillSearchingError as unfinished:
            self._held.append(unfinished.search)
            self._waiting[name] = _Waiting(unfinished.search, lambda: self.run(name, action))
            self._go_on()
            self.put_off.emit()

    def drop_actions(self) -> None:
        self._waiting.clear()

    def _go_on(self) -> None:
        if not self.task.busy:
            self.task.start(self._slices())

    def _slices(self) -> Iterator[None]:
        while searches := [*(each.search for each in self._waiting.values()), *self._wanted.values()]:
            next(searches[0].run(), None)
            yield
            if any(search.is_over for search in searches):
                self._hand_back()
                yield

    def _hand_back(self) -> None:
        due = [self._waiting.pop(name).action for name, each in list(self._waiting.items()) if each.search.is_over]
        self._wanted = {asker: search for asker, search in self._wanted.items() if not search.is_over}
        self.found.emit()
        for action in due:
            self.due.emit(action)
