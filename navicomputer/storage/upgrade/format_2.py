"""From format 2 to format 3. A state lacks any field that was added, with a default, after it was saved."""

import hashlib
import json
import re
import sqlite3
from collections.abc import Callable, Sequence

from navicomputer.gametime import parse_duration
from navicomputer.storage import picture_table, schema
from navicomputer.storage.database import insert
from navicomputer.storage.image_formats import only_pixels
from navicomputer.storage.upgrade.format_1 import Json, as_text

_BRIEF = ("power loss", "collision", "cut-out", "plain")
_TOOK = re.compile(r"Took a job: (.{1,80}), to (.+) in ((?:\d+[dhms] ?)+), ([\d,]+) cr")
_BEGINNINGS = ("Revealed ", "Now tracking ", "Took a job: ")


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


def _scenes(state: Json) -> None:
    """Format 3 has scenes and stretches, in place of a crew's clock that ran ahead of the campaign's."""
    state.pop("crew_clock", None)
    for settled in state.get("settled", ()):
        settled["verdict"] = "waved off" if settled.pop("waved_off", False) else "accepted"
    ship = next(
        each for each in (state["ship"], *state.get("others", ())) if each.get("id", 0) == state.get("aboard", 0)
    )
    alert = ship.get("alert")
    # These are the alerts that were still on the glass.
    if alert and (alert.get("time", 0) == state.get("now", 0) or not (ship.get("voyage") or alert["family"] in _BRIEF)):
        state["scenes"] = [alert]


class LoggedPlay:
    """Format 2 kept no record of what had been played, but its log tells of each thing revealed and each job ended."""

    def __init__(self, database: sqlite3.Connection) -> None:
        query = "SELECT time, text FROM log WHERE kind IN ('note', 'ship', 'event') ORDER BY number"
        self._entries = [(time, text) for time, text in database.execute(query) if text.startswith(_BEGINNINGS)]

    def upgrade(self, state: Json) -> None:
        """The log doesn't say whether a name is a system's or a lane's, and a name in the wrong list does nothing."""
        entries = [(time, text) for time, text in self._entries if time <= state.get("now", 0)]

        def named(beginning: str) -> list[str]:
            return list(
                dict.fromkeys(text.removeprefix(beginning) for _, text in entries if text.startswith(beginning))
            )

        ships = (state["ship"], *state.get("others", ()))
        aboard = {job["name"] for ship in ships for job in ship.get("jobs", ())}
        ended = {
            took[1]: {
                "name": took[1],
                "destination": took[2],
                "due": time + parse_duration(took[3]),
                "pay": int(took[4].replace(",", "")),
            }
            for time, text in entries
            if (took := _TOOK.fullmatch(text)) and took[1] not in aboard
        }
        revealed = named("Revealed ")
        state["played"] = {
            "revealed": {"systems": revealed, "lanes": revealed},
            "revealed_territories": revealed,
            "revealed_ships": named("Now tracking "),
            "jobs": list(ended.values()),
        }


def _bare_pictures(database: sqlite3.Connection) -> None:
    """Format 2 kept any text that came with a picture, such as the prompt that made it. Ids and pixels stay."""
    for picture in picture_table.held(database):
        if (image := picture_table.read(database, picture)) and (bare := only_pixels(image)) and bare != image:
            picture_table.delete(database, {picture})
            picture_table.write(database, [(picture, bare)])


def upgrade(database: sqlite3.Connection) -> None:
    change_states(database, (_scenes, LoggedPlay(database).upgrade))
    _bare_pictures(database)
