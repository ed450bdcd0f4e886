"""The layout of a campaign file."""

import json

from navicomputer.engine.log import Event

APPLICATION_ID = int.from_bytes(b"NAVI")
FORMAT_VERSION = 1

LOG_COLUMNS = """(
    number INTEGER PRIMARY KEY, time INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL, public TEXT,
    figures TEXT NOT NULL, folded TEXT NOT NULL
)"""
TABLES = (
    "CREATE TABLE cursor (step INTEGER NOT NULL)",
    "INSERT INTO cursor VALUES (0)",
    "CREATE TABLE charts (id TEXT PRIMARY KEY, chart TEXT NOT NULL)",
    """CREATE TABLE steps (
        number INTEGER PRIMARY KEY, name TEXT NOT NULL, state TEXT NOT NULL, log_length INTEGER NOT NULL,
        merges_with TEXT
    )""",
    f"CREATE TABLE log {LOG_COLUMNS}",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)

LogRow = tuple[int, int, str, str, str | None, str, str]


def log_row(number: int, event: Event) -> LogRow:
    figures = event.model_dump_json(include={"tallies", "detail"}, exclude_defaults=True)
    # SQLite ignores case only in ASCII, so searches run on a folded copy.
    return number, event.time, event.kind.value, event.text, event.public, figures, event.text.casefold()


def logged_event(row: LogRow) -> tuple[int, Event]:
    number, time, kind, text, public, figures, _ = row
    return number, Event.model_validate(
        {"time": time, "kind": kind, "text": text, "public": public, **json.loads(figures)}
    )
