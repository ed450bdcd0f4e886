"""Whether a file is a campaign, and a sound one. Nothing here writes."""

import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from navicomputer.refusal import Refusal
from navicomputer.slices import ITEMS_PER_SLICE, Sliced, finished, on_a_thread
from navicomputer.storage import picture_table, schema, step_table
from navicomputer.storage.database import UNREADABLE, journal_of

SHORT_LOG = 2_000
FEW_PICTURES = 20
CLOCK_SLACK = 3 * 10**9
"""Nanoseconds. Some file systems keep a file's time only to two seconds."""
_FEW_PAGES = 500
_MAGIC = b"SQLite format 3\0"
_HEADER_SIZE = 100


def damaged(path: Path, why: str) -> Refusal:
    return Refusal(f"{path.name} is damaged: {why}.")


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


def check_header(path: Path) -> None:
    """Before SQLite sees the file, since it tidies up any database that it opens."""
    with path.open("rb") as file:
        header = file.read(_HEADER_SIZE)

    def number(start: int, size: int = 4) -> int:
        return int.from_bytes(header[start : start + size])

    if not header:
        raise Refusal(f"{path.name} is empty.")
    if len(header) < _HEADER_SIZE and _MAGIC.startswith(header[: len(_MAGIC)]):
        raise damaged(path, "it has been cut short")
    if not header.startswith(_MAGIC) or number(68) != schema.APPLICATION_ID:
        raise Refusal(f"{path.name} is not a Navicomputer campaign, or its beginning is damaged.")
    if number(60) > schema.FORMAT_VERSION:
        raise Refusal(f"{path.name} was saved by a newer Navicomputer. Update the program to open it.")
    if not journal_of(path).exists() and path.stat().st_size < number(16, 2) * number(28):
        raise damaged(path, "it has been cut short")


def check_layout(database: sqlite3.Connection) -> None:
    """A trigger or a view is code, so a file may hold only what a campaign does. An older one, any plain tables."""
    listed = database.execute("SELECT sql, rootpage FROM sqlite_master WHERE sql NOT LIKE 'CREATE TABLE sqlite_stat%'")
    found = dict(listed.fetchall())
    current = schema.version(database) == schema.FORMAT_VERSION
    if not all(found.values()) or (current and set(found) != set(schema.LAYOUT)):
        raise schema.Damage("its tables are not those of a campaign")


def saved_at(database: sqlite3.Connection) -> int:
    """In nanoseconds. It also tells one save from any other."""
    row = database.execute("SELECT saved FROM cursor").fetchone()
    if not (row and isinstance(row[0], int) and row[0] >= 0):
        raise schema.Damage("its place in the history is lost")
    return row[0]


def checking_unless_trusted(database: sqlite3.Connection, path: Path) -> Sliced[None]:
    """A long campaign that nothing else has touched opens at once, and its first backup checks it."""
    long = (database.execute("SELECT max(number) FROM log").fetchone()[0] or 0) > SHORT_LOG
    long = long or len(picture_table.held(database)) > FEW_PICTURES
    if not long or abs(path.stat().st_mtime_ns - saved_at(database)) > CLOCK_SLACK:
        yield from checking_whole(database)


def check_whole(database: sqlite3.Connection) -> None:
    finished(checking_whole(database))


def checking_whole(database: sqlite3.Connection) -> Sliced[None]:
    """Reads every row, and raises a `sqlite3.DatabaseError` at any damage."""
    check_layout(database)
    if not (yield from _sound_to_sqlite(database)):
        raise schema.Damage(UNREADABLE)
    if schema.version(database) != schema.FORMAT_VERSION:
        return
    if not database.execute("SELECT 1 FROM cursor JOIN steps ON step = number").fetchone():
        raise schema.Damage("its place in the history is lost")
    for table in ("cursor", "charts", "log"):
        with closing(database.execute(f"SELECT * FROM {table}")) as rows:
            while some := rows.fetchmany(ITEMS_PER_SLICE):
                for row in some:
                    schema.unsealed(row)
                yield
    step_table.read(database)
    yield
    picture_table.check(database)


def _sound_to_sqlite(database: sqlite3.Connection) -> Sliced[bool]:
    in_use = threading.Lock()

    def sound() -> bool:
        with in_use:
            return bool(database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))

    if database.execute("PRAGMA page_count").fetchone()[0] <= _FEW_PAGES:
        return sound()
    try:
        return (yield from on_a_thread(sound))
    finally:
        # If the work is dropped, the connection mustn't be closed under the thread.
        with in_use:
            pass
