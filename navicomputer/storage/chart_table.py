"""The charts in a campaign file. Each is stored once, for as long as a step that undo can reach names it."""

import sqlite3
from collections.abc import Mapping, Set
from contextlib import suppress

from navicomputer.galaxy.chart import Chart
from navicomputer.slices import Sliced
from navicomputer.storage import schema
from navicomputer.storage.database import insert


def reading(database: sqlite3.Connection, key: str) -> Sliced[Chart]:
    return (yield from Chart.reading_json(_text(database, key)))


def write(database: sqlite3.Connection, needed: Set[str], at_hand: Mapping[str, Chart]) -> None:
    had = {key for (key,) in database.execute("SELECT id FROM charts")}
    database.executemany("DELETE FROM charts WHERE id = ?", [(key,) for key in had.difference(needed)])
    insert(database, "charts", (schema.sealed(key, at_hand[key].json) for key in needed - had if key in at_hand))


def salvage(database: sqlite3.Connection, key: str) -> list[schema.Row]:
    """Its row, if that can be read."""
    with suppress(sqlite3.DatabaseError):
        return [schema.sealed(key, _text(database, key))]
    return []


def _text(database: sqlite3.Connection, key: str) -> str:
    row = database.execute("SELECT * FROM charts WHERE id = ?", (key,)).fetchone()
    if row is None:
        raise schema.Damage("a chart is missing")
    text: str = schema.unsealed(row)[1]
    return text
