"""The undo steps in a campaign file. A part of a state is stored once, for as long as any step names it."""

import json
import sqlite3
from collections.abc import Mapping

from navicomputer.engine.session.history import Step
from navicomputer.engine.session.packing import Packed, Part
from navicomputer.storage import schema
from navicomputer.storage.database import insert

StepsByNumber = Mapping[int, Step]


def read(database: sqlite3.Connection) -> dict[int, Step]:
    parts = {row[0]: Part(*schema.unsealed(row)) for row in database.execute("SELECT * FROM parts")}
    steps = {}
    for row in database.execute("SELECT * FROM steps ORDER BY number").fetchall():
        number, name, chart, rest, log_length, merges_with, named = schema.unsealed(row)
        try:
            large = {field: tuple(parts[key] for key in keys) for field, keys in json.loads(named).items()}
        except KeyError as error:
            raise schema.Damage("part of its history is missing") from error
        steps[number] = Step(number, name, chart, Packed(rest, large), log_length, merges_with)
    return steps


def write(database: sqlite3.Connection, steps: StepsByNumber, saved: StepsByNumber) -> None:
    """`saved` is what the file holds now."""
    gone = [step for number, step in saved.items() if steps.get(number) is not step]
    new = [step for number, step in steps.items() if saved.get(number) is not step]
    database.executemany("DELETE FROM steps WHERE number = ?", [(step.number,) for step in gone])
    insert(database, "steps", map(_row, new))
    database.executemany("DELETE FROM parts WHERE id = ?", [(key,) for key in _parts_only_in(gone, steps)])
    insert(database, "parts", (schema.sealed(key, part.text) for key, part in _parts_only_in(new, saved).items()))


def _parts_only_in(some: list[Step], others: StepsByNumber) -> dict[str, Part]:
    parts = {key: part for step in some for key, part in step.state.parts.items()}
    for step in reversed(list(others.values())):
        if not parts:
            break
        parts = {key: part for key, part in parts.items() if key not in step.state.parts}
    return parts


def _row(step: Step) -> schema.Row:
    named = json.dumps({field: [part.id for part in parts] for field, parts in step.state.large.items()})
    return schema.sealed(step.number, step.name, step.chart, step.state.rest, step.log_length, step.merges_with, named)
