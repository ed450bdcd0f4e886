"""From each released format of the campaign file to the next."""

import json
import sqlite3
from collections.abc import Callable

from navicomputer.storage import schema
from navicomputer.storage.database import insert
from navicomputer.storage.upgrade import (
    bare_pictures,
    data_kinds,
    incidents,
    one_clock,
    typed_basis,
    typed_faults,
    typed_memory,
)
from navicomputer.storage.upgrade.logged_play import LoggedPlay
from navicomputer.storage.upgrade.one_clock import Json
from navicomputer.storage.upgrade.packed_states import as_text, change_states
from navicomputer.storage.upgrade.visits import LoggedVisits

_FORMAT_1_CHANGES = (
    one_clock.upgrade,
    typed_memory.upgrade,
    typed_basis.upgrade,
    typed_faults.upgrade,
    incidents.upgrade,
    data_kinds.upgrade,
)
"""Each changes a format 1 state in place, in this order. They work on plain JSON, so no later model can break them."""
_FORMAT_2_CHANGES: tuple[Callable[[Json], None], ...] = ()
"""The same for a format 2 state. It lacks any field that was added, with a default, after it was saved."""


def _to_format_2(database: sqlite3.Connection) -> None:
    """The log and the charts are untouched."""
    steps = [schema.unsealed(row) for row in database.execute("SELECT * FROM steps")]
    database.execute("DROP TABLE steps")
    for statement in schema.STEPS:
        database.execute(statement)
    visited = LoggedVisits(database)
    rows = ((*step[:3], _upgraded(step[3], visited.within(step[4])), *step[4:], "{}") for step in steps)
    insert(database, "steps", (schema.sealed(*row) for row in rows))
    cursor = database.execute("SELECT step, saved FROM cursor").fetchall()
    database.execute("DROP TABLE cursor")
    database.execute(schema.CURSOR)
    insert(database, "cursor", (schema.sealed(*row) for row in cursor))
    database.execute(schema.PICTURES)


def _upgraded(text: str, visits: object) -> str:
    state = json.loads(text) | {"visits": visits}
    for change in _FORMAT_1_CHANGES:
        change(state)
    return as_text(state)


def _to_format_3(database: sqlite3.Connection) -> None:
    change_states(database, (*_FORMAT_2_CHANGES, LoggedPlay(database).upgrade))
    bare_pictures.upgrade(database)


MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _to_format_2, 2: _to_format_3}
"""By the version that each leads from. They run in one transaction, after a backup."""
