"""The campaign file: one SQLite database, in which each action is one transaction."""

import sqlite3
from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Any

from navicomputer.engine.history import UNDO_STEPS, Step
from navicomputer.engine.log import Event, LogFilter
from navicomputer.galaxy.chart import Chart
from navicomputer.storage import schema

_Write = tuple[str, Sequence[Sequence[Any]]]


def connect(path: Path | None, *, read_only: bool = False) -> sqlite3.Connection:
    """Never creates a file. The rollback journal keeps the file whole on its own, and so safe to copy."""
    target = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rw'}" if path else ":memory:"
    database = sqlite3.connect(target, uri=True, isolation_level=None, timeout=0.5)
    database.execute("PRAGMA trusted_schema = OFF")
    database.execute("PRAGMA temp_store = MEMORY")
    return database


class CampaignFile:
    """If a write fails, it is kept and tried again, in order, with the next. Reads see it all the while."""

    def __init__(self, database: sqlite3.Connection, path: Path | None) -> None:
        self.path = path
        self.problem: str | None = None
        """Why the latest actions are not in the file."""
        self._database = database
        self._queue: list[_Write] = []
        self._first_unsaved: int | None = None
        self._charts: dict[str, Chart] = {}
        database.execute(f"CREATE TEMP TABLE unsaved {schema.LOG_COLUMNS}")

    @classmethod
    def blank(cls, path: Path | None) -> "CampaignFile":
        """In an empty file, or with no path in memory. The tables are written along with the first step."""
        archive = cls(connect(path), path)
        archive._queue = [(statement, [()]) for statement in schema.TABLES]
        return archive

    def close(self) -> None:
        self._database.close()

    def history(self) -> tuple[list[Step], int]:
        steps = [Step(*row) for row in self._database.execute("SELECT * FROM steps ORDER BY number")]
        return steps, self._database.execute("SELECT step FROM cursor").fetchone()[0]

    def chart(self, chart_id: str) -> Chart:
        if chart_id not in self._charts:
            (text,) = self._database.execute("SELECT chart FROM charts WHERE id = ?", (chart_id,)).fetchone()
            self._charts[chart_id] = Chart.from_json(text)
        return self._charts[chart_id]

    def record(self, step: Step, events: Sequence[Event], chart: Chart) -> None:
        first = step.log_length - len(events) + 1
        rows = [schema.log_row(number, event) for number, event in enumerate(events, start=first)]
        if chart.id not in self._charts:
            self._charts[chart.id] = chart
            self._queue.append(("INSERT OR IGNORE INTO charts VALUES (?, ?)", [(chart.id, chart.json)]))
        self._queue += [
            ("DELETE FROM steps WHERE number >= ? OR number < ?", [(step.number, step.number - UNDO_STEPS)]),
            ("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", [astuple(step)]),
            *_log_writes("log", first, rows),
        ]
        self.move_to(step.number)
        if self.problem:
            self._first_unsaved = min(first, self._first_unsaved or first)
            for statement, values in _log_writes("unsaved", first, rows):
                self._database.executemany(statement, values)

    def move_to(self, number: int) -> None:
        self._queue.append(("UPDATE cursor SET step = ?", [(number,)]))
        self.flush()

    def flush(self) -> None:
        try:
            self._database.execute("BEGIN IMMEDIATE")
            for statement, values in self._queue:
                for row in values:
                    self._database.execute(statement, row)
            self._database.execute("DELETE FROM unsaved")
            self._database.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            self._database.rollback()
            self.problem = str(error)
        else:
            self._queue, self._first_unsaved, self.problem = [], None, None

    def move_into(self, path: Path) -> None:
        """Carries on in that empty file, with everything that this one has or lacks."""
        database = connect(path)
        try:
            self._database.backup(database)
            database.execute(f"CREATE TEMP TABLE unsaved {schema.LOG_COLUMNS}")
            for statement, values in _log_writes(
                "unsaved", 0, self._database.execute("SELECT * FROM unsaved").fetchall()
            ):
                database.executemany(statement, values)
        except sqlite3.DatabaseError:
            database.close()
            raise
        self._database.close()
        self._database, self.path = database, path
        self.flush()

    def events(self, last: int, wanted: LogFilter, most: int | None = None) -> list[tuple[int, Event]]:
        saved = last if self._first_unsaved is None else min(last, self._first_unsaved - 1)
        rows = self._rows("unsaved", last, wanted, most) + self._rows("log", saved, wanted, most)
        return [schema.logged_event(row) for row in rows[:most]]

    def _rows(self, table: str, last: int, wanted: LogFilter, most: int | None) -> list[schema.LogRow]:
        tests: list[tuple[str, object]] = [("number <= ?", last)]
        tests += [("instr(folded, ?)", word) for word in wanted.words.casefold().split()[:20]]
        if wanted.having:
            tests.append(("json_type(figures, ?) IS NOT NULL", f"$.detail.{wanted.having}"))
        if wanted.kind:
            tests.append(("kind = ?", wanted.kind.value))
        if wanted.secret is not None:
            tests.append(("(public IS NULL) = ?", wanted.secret))
        query = f"SELECT * FROM {table} WHERE {' AND '.join(test for test, _ in tests)} ORDER BY number DESC LIMIT ?"
        return self._database.execute(query, [*(value for _, value in tests), most or -1]).fetchall()


def _log_writes(table: str, first: int, rows: Sequence[schema.LogRow]) -> list[_Write]:
    return [
        (f"DELETE FROM {table} WHERE number >= ?", [(first,)]),
        (f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?, ?, ?)", rows),
    ]
