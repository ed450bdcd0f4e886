"""The log's entries since the campaign was opened, kept in memory in case they can't be written to its file."""

import sqlite3
from collections.abc import Callable, Sequence
from itertools import islice

from navicomputer.engine.model.log import Event
from navicomputer.slices import Sliced
from navicomputer.storage import log_table, schema
from navicomputer.storage.database import connect, transaction

PAGE = 200


class RecentLog:
    def __init__(self) -> None:
        self.database = connect(None)
        for statement in schema.LOG:
            self.database.execute(statement)
        self._starts: list[int] = []
        """The number of the first entry of each action."""
        self._first_waiting: int | None = None
        """The entries from this one on aren't in the file."""

    def record(self, first: int, events: Sequence[Event]) -> None:
        with transaction(self.database):
            log_table.replace_from(self.database, first, (schema.log_row(*each) for each in enumerate(events, first)))
        self._starts.append(first)
        self._first_waiting = min(first, self._first_waiting or first)

    def write_waiting(self, file: sqlite3.Connection) -> None:
        if self._first_waiting:
            waiting = self.database.execute("SELECT * FROM log WHERE number >= ?", (self._first_waiting,)).fetchall()
            log_table.replace_from(file, self._first_waiting, waiting)

    def mark_saved(self) -> None:
        self._first_waiting = None

    def mark_all_waiting(self) -> None:
        self._first_waiting = min(self._starts, default=None)

    def split(self, last: int, first: int = 1) -> tuple[range, range]:
        """Which of those entries are in the file, and which are waiting."""
        edge = self._first_waiting or last + 1
        return range(first, min(last + 1, edge)), range(max(first, edge), last + 1)

    def split_at_opening(self, last: int) -> tuple[range, range]:
        """Which entries are only in the file, and which are here."""
        edge = min(self._starts, default=last + 1)
        return range(1, min(last + 1, edge)), range(edge, last + 1)

    def copying(
        self, copy: sqlite3.Connection, file: Callable[[], sqlite3.Connection], length: Callable[[], int]
    ) -> Sliced[None]:
        """The whole log. Play goes on between pages, so it goes back for entries replaced after an undo."""

        def holder_of(entry: int) -> sqlite3.Connection:
            return self.database if self._first_waiting and entry >= self._first_waiting else file()

        done, rows = 0, log_table.salvage(holder_of, 1)
        while True:
            left = length() - done
            log_table.replace_from(copy, done + 1, filter(None, islice(rows, min(left, PAGE))))
            if left <= PAGE:
                return
            done, actions = done + PAGE, len(self._starts)
            yield
            if (first := min(self._starts[actions:], default=done + 1)) <= done:
                done, rows = first - 1, log_table.salvage(holder_of, first)
