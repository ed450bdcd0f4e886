"""Format 2 kept no record of what had been played, but its log tells of each thing revealed and each job ended."""

import re
import sqlite3

from navicomputer.gametime import parse_duration
from navicomputer.storage.upgrade.one_clock import Json

_TOOK = re.compile(r"Took a job: (.{1,80}), to (.+) in ((?:\d+[dhms] ?)+), ([\d,]+) cr")
_BEGINNINGS = ("Revealed ", "Now tracking ", "Took a job: ")


class LoggedPlay:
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
