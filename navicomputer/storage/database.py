"""SQLite as a campaign uses it."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from navicomputer.storage.schema import Damage, Row

BUSY_SECONDS = 2.0
UNREADABLE = "part of it can't be read"
MOVED = "the file has been moved, replaced or deleted"
FAILURES = (sqlite3.DatabaseError, UnicodeDecodeError, OSError)
"""All that a damaged or missing file can raise."""

_WAIT_SECONDS = 0.1
_REASONS = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY_DBMOVED": MOVED,
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "its folder is read-only or can't be reached",
    "SQLITE_PERM": "permission was denied",
    "SQLITE_BUSY": "another program is using the file",
    "SQLITE_IOERR": "the disk is full, failing or disconnected",
}


def real(path: Path) -> Path:
    """With links followed. Unlike `Path.resolve`, it never fails."""
    return Path(os.path.realpath(path))


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host, so a Windows share's server goes in the path. A mapped drive resolves to a share."""
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), safe="/:")


def connect(path: Path | None, *, read_only: bool = False) -> sqlite3.Connection:
    """Never creates a file. The rollback journal keeps the file whole on its own, and so safe to copy."""
    target = f"{sqlite_uri(real(path))}?mode={'ro' if read_only else 'rw'}" if path else ":memory:"
    return _prepared(
        sqlite3.connect(target, uri=True, isolation_level=None, timeout=BUSY_SECONDS, check_same_thread=False)
    )


def temporary() -> sqlite3.Connection:
    """In memory while it is small, and then in a file that SQLite removes. One thread may hand it to another."""
    return _prepared(sqlite3.connect("", isolation_level=None, check_same_thread=False))


def _prepared(database: sqlite3.Connection) -> sqlite3.Connection:
    database.execute("PRAGMA trusted_schema = OFF")
    database.execute("PRAGMA cell_size_check = ON")
    # On macOS a plain fsync leaves the data in the drive's cache.
    database.execute("PRAGMA fullfsync = ON")
    return database


def _error_name(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", None) or ""


def is_damage(error: BaseException) -> bool:
    """As against a disk that is full, busy or away."""
    return not (isinstance(error, OSError) or _error_name(error).startswith(tuple(_REASONS)))


def reason(error: BaseException) -> str:
    """In a GM's words, to follow a colon."""
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    if isinstance(error, Damage):
        return str(error)
    return next((words for name, words in _REASONS.items() if _error_name(error).startswith(name)), UNREADABLE)


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    try:
        database.execute("BEGIN IMMEDIATE")
        yield
        database.commit()
    finally:
        database.rollback()


def insert(database: sqlite3.Connection, table: str, rows: Iterable[Row]) -> None:
    for row in rows:
        database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    copy = connect(None)
    source.backup(copy)
    return copy


def copy_into(source: sqlite3.Connection, path: Path) -> None:
    with closing(connect(path)) as copy:
        copy_between(source, copy)


def copy_between(source: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """A little at a time, so that an action never waits long for the source."""
    waits = 0

    def give_up_if_stuck(status: int, _left: int, _pages: int) -> None:
        # Python would wait for a busy file for ever.
        nonlocal waits
        waits = waits + 1 if status == sqlite3.SQLITE_BUSY else 0
        if waits * _WAIT_SECONDS > BUSY_SECONDS:
            error = sqlite3.OperationalError()
            error.sqlite_errorname = "SQLITE_BUSY"
            raise error

    source.backup(copy, pages=256, progress=give_up_if_stuck, sleep=_WAIT_SECONDS)


def journal_of(path: Path) -> Path:
    """It exists while an action is being written, and after a crash in the middle of one."""
    return Path(f"{real(path)}-journal")
