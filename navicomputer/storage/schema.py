"""The layout of a campaign file."""

import json
import sqlite3
import zlib
from typing import Any

from navicomputer.engine.model.log import Event, searchable

APPLICATION_ID = int.from_bytes(b"NAVI")
FORMAT_VERSION = 3

CURSOR = "CREATE TABLE cursor (step INTEGER NOT NULL, saved INTEGER NOT NULL, checksum INTEGER NOT NULL)"
LOG = (
    "CREATE TABLE log (number INTEGER PRIMARY KEY, time INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL,"
    " public TEXT, figures TEXT NOT NULL, marks TEXT NOT NULL, words TEXT NOT NULL, checksum INTEGER NOT NULL)",
    # A search reads only this, which is a fraction of the table's size.
    "CREATE INDEX search ON log (number, kind, marks, words)",
)
PICTURES = "CREATE TABLE pictures (id TEXT PRIMARY KEY, image BLOB NOT NULL, checksum INTEGER NOT NULL)"
STEPS = (
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, name TEXT NOT NULL, chart TEXT NOT NULL, state TEXT NOT NULL,"
    " log_length INTEGER NOT NULL, merges_with TEXT, parts TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE parts (id TEXT PRIMARY KEY, text TEXT NOT NULL, checksum INTEGER NOT NULL)",
)
LAYOUT = (
    CURSOR,
    "CREATE TABLE charts (id TEXT PRIMARY KEY, chart TEXT NOT NULL, checksum INTEGER NOT NULL)",
    *STEPS,
    *LOG,
    PICTURES,
)
SECRET_MARK = "!"

Row = tuple[Any, ...]


class Damage(sqlite3.DatabaseError):
    """Found by our own checks. Its text follows "The file is damaged:"."""


def lay_out(database: sqlite3.Connection) -> None:
    for statement in LAYOUT:
        database.execute(statement)
    database.execute("INSERT INTO cursor VALUES (?, ?, ?)", sealed(0, 0))
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def sealed(*values: object) -> Row:
    """With a checksum. SQLite notices damage to its own structure, but not to what a row says."""
    return *values, zlib.crc32("\x1f".join(map(str, values)).encode())


def unsealed(row: Row) -> Row:
    if sealed(*row[:-1]) != row:
        raise Damage("part of it has been altered")
    return row[:-1]


def mark(name: str | int) -> str:
    """What an entry is found by: a key of its detail, its ship's id, or its being secret."""
    return f"[{name}]"


def log_row(number: int, event: Event) -> Row:
    figures = event.model_dump_json(include={"tallies", "detail", "ship"}, exclude_defaults=True)
    marks = "".join(map(mark, event.detail)) + mark(event.ship) + mark(SECRET_MARK) * (event.public is None)
    told = "" if (event.public or "") in event.text else f"\n{event.public}"
    words = searchable(event.text + told)
    return sealed(number, event.time, event.kind.value, event.text, event.public, figures, marks, words)


def logged_event(row: Row) -> tuple[int, Event]:
    number, time, kind, text, public, figures, _, _ = unsealed(row)
    return number, Event(time=time, kind=kind, text=text, public=public, **json.loads(figures))
