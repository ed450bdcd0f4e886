"""A private copy of a campaign as it was opened, to read from if its file is taken away or overwritten."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from navicomputer.storage import integrity
from navicomputer.storage.database import FAILURES, connect, copy_between, temporary

COPIED_AT_ONCE = 4_000_000
"""Bytes. A larger file is copied on a thread, so that opening doesn't wait."""


class Spare:
    def __init__(self, source: Path | sqlite3.Connection, is_ours: Callable[[int], bool]) -> None:
        """Of that file, unless there is a private copy already."""
        self._database = None if isinstance(source, Path) else source
        self._thread = threading.Thread(target=self._copy, args=(source, is_ours), name="spare", daemon=True)
        if isinstance(source, Path):
            small = source.stat().st_size <= COPIED_AT_ONCE
            self._thread.start()
            if small:
                self._thread.join()

    def _copy(self, path: Path, is_ours: Callable[[int], bool]) -> None:
        copy = temporary()
        with suppress(*FAILURES):
            with closing(connect(path, read_only=True)) as source:
                copy_between(source, copy)
            if is_ours(integrity.saved_at(copy)):
                self._database = copy
                return
        copy.close()

    def database(self) -> sqlite3.Connection | None:
        """None if the copy couldn't be made."""
        if self._thread.is_alive():
            self._thread.join()
        return self._database

    def close(self) -> None:
        if database := self.database():
            database.close()
