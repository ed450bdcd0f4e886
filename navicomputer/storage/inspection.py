"""Finding out what is at an open campaign's path. It is done on a thread, since a lost share may never answer."""

import sqlite3
import threading
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from navicomputer.storage import integrity
from navicomputer.storage.database import BUSY_SECONDS, FAILURES, connect, transaction

PATIENCE = 2.0
"""Seconds. A disk that takes longer is taken to be away."""
_REST = 10
"""The next inspection that nobody asks for waits this many times as long as the last one took."""


class Inode(NamedTuple):
    device: int
    number: int

    @classmethod
    def of(cls, path: Path) -> "Inode":
        status = path.stat()
        return cls(status.st_dev, status.st_ino)


class Reopening(NamedTuple):
    """How to take the file up again after trouble, if it holds one of our saves."""

    known: Inode
    saves: Collection[int | None]
    check_whole: bool
    upgrade: Callable[[sqlite3.Connection, Path], None] | None


class Inspection:
    """It uses a new connection, since an old one keeps a deleted file open, caches an overwritten one, or is dead."""

    def __init__(self, path: Path, reopening: Reopening | None) -> None:
        self.inode: Inode | None = None
        self.saved_at: int | None = None
        self.error: Exception | None = None
        self.reopening = reopening
        self.reopened: sqlite3.Connection | None = None
        """It has been shown to be writable."""
        self.rest_until = self._started = time.monotonic()
        self._thread = threading.Thread(target=self._run, args=(path,), name="inspection", daemon=True)
        self._thread.start()

    @property
    def patience_left(self) -> float:
        return max(0.0, self._started + PATIENCE - time.monotonic())

    def ended(self, wait: bool) -> bool:
        self._thread.join(self.patience_left if wait else 0)
        return not self._thread.is_alive()

    def drop(self) -> None:
        def close() -> None:
            self._thread.join()
            if self.reopened:
                self.reopened.close()

        (closer := threading.Thread(target=close, daemon=True)).start()
        closer.join(self.patience_left)

    def _run(self, path: Path) -> None:
        try:
            self._inspect(path)
        except FAILURES as error:
            self.error = error
        self.rest_until = (now := time.monotonic()) + (now - self._started) * _REST

    def _inspect(self, path: Path) -> None:
        self.inode, reopening = Inode.of(path), self.reopening
        # Only a writer can take back a half-written action, and it must never do so to another copy's file.
        ours = reopening is not None and reopening.known.number == self.inode.number
        with closing(connect(path, read_only=not ours)) as found:
            found.execute("PRAGMA busy_timeout = 0")
            integrity.check_layout(found)
            self.saved_at = integrity.saved_at(found)
        if reopening and self.saved_at in reopening.saves:
            with ExitStack() as on_failure:
                database = on_failure.enter_context(closing(connect(path)))
                database.execute("PRAGMA busy_timeout = 0")
                if reopening.check_whole or self.inode != reopening.known:
                    integrity.check_whole(database)
                if reopening.upgrade:
                    reopening.upgrade(database, path)
                with transaction(database):
                    database.execute("UPDATE cursor SET saved = saved + 1")
                    database.rollback()
                database.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
                on_failure.pop_all()
            self.reopened = database
