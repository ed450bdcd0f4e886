"""The campaign file: one SQLite database, in which each action is one transaction."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from navicomputer.engine.model.log import Event, LogFilter
from navicomputer.engine.session.history import UNDO_STEPS, Step
from navicomputer.galaxy.chart import Chart
from navicomputer.marks import picture_id
from navicomputer.refusal import Refusal
from navicomputer.slices import Sliced, finished
from navicomputer.storage import chart_table, integrity, log_table, picture_table, schema, step_table
from navicomputer.storage.database import MOVED, connect, insert, is_damage, reason, transaction
from navicomputer.storage.inspection import Inode, Inspection, Reopening
from navicomputer.storage.recent_log import PAGE, RecentLog
from navicomputer.storage.spare import Spare

_RECENT_SAVES = 100
_PICTURES_AT_HAND = 8
OVERTAKEN = "another program has changed the file"
SILENT = "its disk isn't answering"


class CampaignFile:
    """What fails to be written waits in memory until the file can be reopened. Reads see it all the while."""

    def __init__(
        self,
        database: sqlite3.Connection,
        path: Path | None,
        upgrade: Callable[[sqlite3.Connection, Path], None] | None = None,
    ) -> None:
        self.path, self._upgrade = path, upgrade
        self.barred: str | None = None
        """Why nothing more will be written to this file."""
        self.gone: str | None = None
        """Why what is at the path isn't the file as it was last saved."""
        self.damaged = False
        self._failure: str | None = None
        self._inode: Inode | None = None
        self._inspection: Inspection | None = None
        self._rest_until = 0.0
        self._spare: Spare | None = None
        self._saves: list[int] = []
        self._database = database
        self._steps: dict[int, Step] = {}
        self._charts: dict[str, Chart] = {}
        self._added_pictures: dict[str, bytes] = {}
        """All since opening, which the spare lacks."""
        self._read_pictures: dict[str, bytes] = {}
        self._current = 0
        # What the file holds. With no time of saving, it hasn't even its tables.
        self._saved_at: int | None = None
        self._saved_steps: dict[int, Step] = {}
        self._saved_current = 0
        self._last_try: tuple[int, dict[int, Step], int] | None = None
        """The same, if the last save reached the disk though it was reported to have failed."""
        self._recent = RecentLog()

    def load(self, failure: str | None = None) -> None:
        """With a reason why the file can't be written yet, the database is a copy of it in memory."""
        with self._database:
            self._database.execute("BEGIN")
            steps = step_table.read(self._database)
            self._saved_at = integrity.saved_at(self._database)
            self._saved_current = self._current = schema.unsealed(
                self._database.execute("SELECT * FROM cursor").fetchone()
            )[0]
        self._saved_steps = self._steps = steps
        if self._current not in self._steps or len(steps) != max(steps) - min(steps) + 1:
            raise schema.Damage("part of its history is missing")
        if self.path and not self.barred:
            self._inode, self._failure = Inode.of(self.path), failure
            self._spare = Spare(self._database if failure else self.path, self.saves_from_now())

    def close(self) -> None:
        self._inode = None
        self._drop_inspection()
        self._database.close()
        if self._spare:
            self._spare.close()
        self._recent.database.close()

    @property
    def problem(self) -> str | None:
        """Why actions are not reaching the file."""
        return self.gone or self.barred or self._failure

    @property
    def unsaved(self) -> bool:
        """Whether closing now would leave the file without some of the campaign."""
        return self._ahead or self.damaged or self.gone is not None

    @property
    def _ahead(self) -> bool:
        return self._steps is not self._saved_steps or self._current != self._saved_current

    def saves_from_now(self) -> Callable[[int], bool]:
        """Tells whether a time of saving is that of our last save or a later one. Any thread may use it."""
        latest, saved = max(0, len(self._saves) - 1), self._saved_at
        return lambda time: time == saved or time in self._saves[latest:]

    def check(self, reopen: bool = False) -> None:
        """Notices that the file has been taken away or overwritten. After trouble, it can try to reopen the file."""
        if self._inspected(wait=True):
            self._inspect(reopen)
            self._inspected(wait=True)

    def watch(self) -> None:
        """To be called now and then. It does what `flush` would about trouble, but never waits for the disk."""
        if self._inspected(wait=False) and time.monotonic() >= self._rest_until:
            self._inspect(reopen=True)

    def _inspect(self, reopen: bool) -> None:
        if self.path and self._inode:
            saves = self._saved_at, self._last_try[0] if self._last_try else None
            reopening = Reopening(self._inode, saves, bool(self.gone or self.damaged), self._upgrade)
            self._inspection = Inspection(self.path, reopening if reopen and self.problem and not self.barred else None)

    def _inspected(self, wait: bool) -> bool:
        """Acts on the inspection in hand. False while that goes on."""
        if not (found := self._inspection):
            return True
        if not found.ended(wait):
            if (wait or not found.patience_left) and not self.gone:
                self._lose(SILENT)
            return False
        self._inspection, self._rest_until = None, found.rest_until
        if self._last_try and found.saved_at == self._last_try[0]:
            self._saved_at, self._saved_steps, self._saved_current = self._last_try
        if found.reopened:
            self._use(found.reopened)
            self._inode, self.gone, self.damaged, self._failure = found.inode, None, False, None
            self._write()
        elif found.error:
            self._blame(found, found.error)
        elif found.saved_at != self._saved_at:
            self._lose(OVERTAKEN, overwritten=found.inode == self._inode and not self.gone)
        elif found.inode != self._inode and not self.gone:
            self._lose(MOVED)
        return True

    def _blame(self, found: Inspection, error: Exception) -> None:
        if is_damage(error):
            self._lose(f"the file is damaged: {reason(error)}")
            if self.damaged:
                self.barred = self.gone
        elif found.inode != self._inode:
            self._lose(MOVED)
        elif found.reopening:
            self._failure = reason(error)
            self.gone = self.gone and self._failure

    def _drop_inspection(self) -> None:
        if self._inspection:
            self._inspection.drop()
        self._inspection = None

    def _lose(self, why: str, overwritten: bool = False) -> None:
        """From here on the log is read from the spare and from memory, and never from another copy's file."""
        self.gone = why
        if spare := self._spare and self._spare.database():
            self._use(spare)
        elif overwritten or not self._spare:
            self._use(connect(None))
            schema.lay_out(self._database)
        self._recent.mark_all_waiting()

    def _use(self, database: sqlite3.Connection) -> None:
        if not (self._spare and self._database is self._spare.database()):
            # Even closing a file may wait for its disk.
            (closer := threading.Thread(target=self._database.close, daemon=True)).start()
            closer.join(0 if self.gone == SILENT else None)
        self._database = database

    def _time_of_saving(self) -> int:
        """The computer's time, even if that has been set back, but never the same as a recent save's."""
        now = time.time_ns()
        while now == self._saved_at or now in self._saves[-_RECENT_SAVES:]:
            now += 1
        return now

    def seconds_since_saving(self) -> float:
        """Counts a save that is still waiting for the disk."""
        last = self._saves[-1] if self._saves else self._saved_at
        return 0.0 if last is None or self.unsaved else (time.time_ns() - last) / 1e9

    def history(self) -> tuple[list[Step], int]:
        return list(self._steps.values()), self._current

    def chart(self, chart_id: str) -> Chart:
        return self._charts.get(chart_id) or finished(self.reading_chart(chart_id))

    def reading_chart(self, chart_id: str = "") -> Sliced[Chart]:
        """By default, the chart in play."""
        chart_id = chart_id or self._steps[self._current].chart
        if chart_id not in self._charts:
            self.check()
            try:
                self._charts[chart_id] = yield from chart_table.reading(self._database, chart_id)
            except sqlite3.DatabaseError as error:
                raise self._unreadable(error) from error
        return self._charts[chart_id]

    def add_picture(self, image: bytes) -> str:
        self._added_pictures[picture := picture_id(image)] = image
        return picture

    def picture(self, picture: str) -> bytes | None:
        if image := self._added_pictures.get(picture) or self._read_pictures.get(picture):
            return image
        self.check()
        try:
            image = picture_table.read(self._database, picture)
        except sqlite3.DatabaseError as error:
            self._fail(error)
        if image:
            self._read_pictures = dict([*self._read_pictures.items(), (picture, image)][-_PICTURES_AT_HAND:])
        return image

    def record(self, step: Step, events: Sequence[Event], chart: Chart) -> None:
        self._recent.record(step.log_length - len(events) + 1, events)
        reach = range(step.number - UNDO_STEPS, step.number)
        self._steps = {number: each for number, each in self._steps.items() if number in reach} | {step.number: step}
        named = _charts_of(self._steps)
        self._charts = {key: each for key, each in (self._charts | {step.chart: chart}).items() if key in named}
        self.move_to(step.number)

    def move_to(self, number: int) -> None:
        self._current = number
        self.flush()

    def flush(self) -> None:
        """Writes whatever is waiting. With nothing waiting, it finds out whether it could."""
        troubled = self.problem
        self.check(reopen=True)
        if self.gone and not troubled:
            # A sync service may have put an identical file in its place.
            self.check(reopen=True)
        elif not (troubled or self.problem):
            self._write()

    def _write(self) -> None:
        self._saves.append(now := self._time_of_saving())
        self._last_try = now, self._steps, self._current
        try:
            with transaction(self._database):
                if self._saved_at is None:
                    schema.lay_out(self._database)
                self._write_steps(self._database, now, self._saved_steps)
                self._recent.write_waiting(self._database)
                if not self._ahead:
                    self._database.rollback()
        except sqlite3.DatabaseError as error:
            self._fail(error)
        else:
            self._last_try = None
            if self._ahead:
                self._settle(now)

    def _write_steps(self, database: sqlite3.Connection, now: int, saved: dict[int, Step]) -> None:
        # The lock keeps a second copy out, but not every disk has locks.
        move = "UPDATE cursor SET step = ?, saved = ?, checksum = ? WHERE saved = ?"
        if not database.execute(move, (*schema.sealed(self._current, now), self._saved_at or 0)).rowcount:
            raise sqlite3.IntegrityError(OVERTAKEN)
        step_table.write(database, self._steps, saved)
        chart_table.write(database, _charts_of(self._steps), self._charts)
        self._write_pictures(database)

    def _write_pictures(self, database: sqlite3.Connection) -> None:
        had = picture_table.held(database)
        if had or self._added_pictures:
            needs = _pictures_of(self._steps)
            picture_table.delete(database, had - needs)
            picture_table.write(database, (each for each in self._added_pictures.items() if each[0] in needs - had))

    def _settle(self, now: int) -> None:
        self._saved_at, self._saved_steps, self._saved_current = now, self._steps, self._current
        self._recent.mark_saved()

    def _fail(self, error: sqlite3.DatabaseError) -> None:
        if str(error) == OVERTAKEN:
            self._lose(OVERTAKEN, overwritten=True)
        elif isinstance(error, schema.Damage):
            self.found_damaged(reason(error))
        elif is_damage(error):
            # SQLite says the same of a dead handle, so reopening the file decides.
            self._failure, self.damaged = f"the file is damaged: {reason(error)}", True
        else:
            self._failure = reason(error)

    def found_damaged(self, why: str) -> None:
        self.barred, self.damaged = f"the file is damaged: {why}", True

    def _unreadable(self, error: sqlite3.DatabaseError) -> Refusal:
        self._fail(error)
        return Refusal(f"Can't read {self.path.name if self.path else 'the campaign'}: {self.problem}.")

    def writing_into(self, path: Path) -> Sliced[int]:
        """Fills that empty file with the campaign as it is at the end, and gives the time of saving.

        The steps are all in memory. Of the charts, the pictures and the log, this takes what can still be read.
        """
        self.check()
        if self.damaged and self._inode:
            self._lose(self.problem or "")
        with closing(connect(path)) as copy:
            # It is only a draft, which reaches the disk when it is published.
            copy.execute("PRAGMA synchronous = OFF")
            with transaction(copy):
                schema.lay_out(copy)
                log = self._recent.copying(
                    copy, lambda: self._database, lambda: self._steps[max(self._steps)].log_length
                )
                for _ in chain(self._copying_pictures(copy), log):
                    yield
                    self.check()
                for key in _charts_of(self._steps):
                    insert(copy, "charts", chart_table.salvage(self._database, key))
                copy.execute("UPDATE cursor SET saved = ?", (self._saved_at,))
                self._write_steps(copy, now := self._time_of_saving(), {})
        return now

    def _copying_pictures(self, copy: sqlite3.Connection) -> Sliced[None]:
        """Those added since opening are written with the steps."""
        for picture in _pictures_of(self._steps) - self._added_pictures.keys():
            if image := picture_table.salvage(self._database, picture):
                picture_table.write(copy, [(picture, image)])
            yield

    def move_into(self, path: Path, saved_at: int) -> None:
        """Carries on in a file that `writing_into` has just filled."""
        inode = Inode.of(path)
        self._use(connect(path))
        self._drop_inspection()
        self.path, self._inode, self._saves, self._last_try = path, inode, [], None
        self.barred, self.gone, self.damaged, self._failure = None, None, False, None
        self._settle(saved_at)

    def events(self, last: int, wanted: LogFilter, most: int | None = None) -> list[tuple[int, Event]]:
        """If the file can't be read, play goes on with what is in memory, and `problem` says why."""
        saved, recent = self._recent.split_at_opening(last)
        found = list(map(schema.logged_event, log_table.select(self._recent.database, recent[::-1], wanted, most)))
        left = None if most is None else most - len(found)
        if left == 0 or (wanted.numbers and wanted.numbers.start >= saved.stop):
            return found
        self.check()
        try:
            found += map(schema.logged_event, log_table.select(self._database, saved[::-1], wanted, left))
        except sqlite3.DatabaseError as error:
            self._fail(error)
        return found

    def pages(self, last: int, wanted: LogFilter) -> Iterator[list[Event]]:
        """Oldest first, a page at a time. It refuses rather than leave any out."""
        for start in range(1, last + 1, PAGE):
            self.check()
            saved, waiting = self._recent.split(min(last, start + PAGE - 1), start)
            try:
                rows = log_table.select(self._database, saved, wanted, None)
                rows += log_table.select(self._recent.database, waiting, wanted, None)
                page = [schema.logged_event(row)[1] for row in rows]
            except sqlite3.DatabaseError as error:
                raise self._unreadable(error) from error
            yield page


def _charts_of(steps: dict[int, Step]) -> set[str]:
    return {step.chart for step in steps.values()}


def _pictures_of(steps: dict[int, Step]) -> set[str]:
    return {picture for step in steps.values() for picture in step.state.pictures}
