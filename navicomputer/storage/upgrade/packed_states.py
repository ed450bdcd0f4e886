"""Changing the states of format 2 and later, whose large fields are in parts that the steps share."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Sequence

from navicomputer.storage import schema
from navicomputer.storage.database import insert
from navicomputer.storage.upgrade.one_clock import Json


def change_states(database: sqlite3.Connection, changes: Sequence[Callable[[Json], None]]) -> None:
    """Each change is given a whole state. A large field that it alters becomes one part, and the others keep theirs."""
    parts: dict[str, str] = dict(map(schema.unsealed, database.execute("SELECT * FROM parts")))
    steps = [schema.unsealed(row) for row in database.execute("SELECT * FROM steps")]
    database.execute("DELETE FROM steps")
    database.execute("DELETE FROM parts")
    needed: set[str] = set()
    for number, name, chart, rest, log_length, merges_with, named in steps:
        try:
            large = {field: (keys, "".join(parts[key] for key in keys)) for field, keys in json.loads(named).items()}
        except KeyError as error:
            raise schema.Damage("part of its history is missing") from error
        state = json.loads(rest) | {field: json.loads(text) for field, (_, text) in large.items()}
        for change in changes:
            change(state)
        kept = {}
        for field, (keys, text) in large.items():
            if field not in state:
                continue
            if (changed := as_text(state.pop(field))) != as_text(json.loads(text)):
                keys = [hashlib.sha256(changed.encode()).hexdigest()[:20]]
                parts[keys[0]] = changed
            kept[field] = keys
            needed.update(keys)
        row = schema.sealed(number, name, chart, as_text(state), log_length, merges_with, json.dumps(kept))
        insert(database, "steps", [row])
    insert(database, "parts", (schema.sealed(key, parts[key]) for key in sorted(needed)))


def as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
