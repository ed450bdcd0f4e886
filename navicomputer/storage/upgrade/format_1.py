"""From format 1 to format 2. The changes work on plain JSON, so no later model can break them."""

import json
import re
import sqlite3
from bisect import bisect_right
from collections import defaultdict
from itertools import count
from typing import Any

from navicomputer.storage import schema
from navicomputer.storage.database import insert

_KEYS = {
    "stored plots": "stored_plots",
    "latest plot": "latest_plot",
    "next try": "next_try",
    "corrupt data": "corrupt_data",
    "fruitless review": "fruitless_review",
}
_KINDS = {
    "Ship's data banks": "banks",
    "Aborted course": "aborted",
    "Space Ministry": "ministry",
    "Navigators' Guild": "guild",
    "The ship's own log": "own log",
    "Reputable source": "reputable",
    "Free HoloNet": "holonet",
    "Black market": "black market",
    "Sliced": "sliced",
    "Rebel channel": "rebels",
    "Lost archive": "archive",
    "The astrogator's insight": "insight",
}
Json = dict[str, Any]


def to_typed_memory(state: Json) -> None:
    """Format 1 kept a ruleset's memory under loose keys, and knew the crew, and some places, by name."""
    for ship in ships_of(state):
        # A name that is remembered but is no longer aboard gets an id too, which nobody else will have.
        ids: dict[str, int] = defaultdict(count(1).__next__)
        for member in ship["crew"]:
            member["id"] = ids[member["name"]]
        memory = ship["memory"] = {_KEYS.get(key, key): kept for key, kept in ship["memory"].items() if key != "roster"}
        ship["hull_patched"] = memory.pop("hull_patched", False)
        _places(memory, ship["place"])
        _plots(memory, ship["course"], ids)
        for lore in memory.get("routes", ()):
            lore["last_run"] = {ids[name]: time for name, time in lore.get("last_run", {}).items()}
        if state["ruleset"] == "narrative" and ship["course"]:
            secrets = ship["course"]["secrets"]
            secrets["astrogator"] = ids[secrets["astrogator"]]
        ship["crew_ever"] = len(ids)


def _places(memory: Json, here: Json) -> None:
    point = tuple(float(here[axis]) for axis in "xyz")
    for key, as_it_was_written in (
        ("sliced_holonet", here["name"]),
        ("sliced_planet", here["name"]),
        ("berthed_at", str(point)),
    ):
        if memory.get(key) == as_it_was_written:
            memory[key] = here["id"] or point


def _plots(memory: Json, course: Json | None, ids: dict[str, int]) -> None:
    """A 5e plot didn't say whether it had failed its check, but its course does."""
    failed = None
    if course and not course["sound"]:
        legs = course["route"]["legs"]
        failed = {legs[0]["start"]["id"], legs[-1]["end"]["id"]}, course["plotted_at"]
    for plot in (*memory.get("stored_plots", ()), *memory.get("latest_plot", ())):
        plot.setdefault("failed", (set(plot["ends"]), plot["dated"]) == failed)
        if plot["source"] not in ("", "Navicomputer"):
            plot["bank"] = ids[plot["source"]]
    if latest := memory.pop("latest_plot", None):
        memory["latest_plot"] = latest[0]


def to_typed_basis(state: Json) -> None:
    """Format 1 described in words the drive and the house rules that a course was plotted on."""
    for ship in ships_of(state):
        if ship["course"]:
            basis = ship["course"]["basis"]
            basis |= {"drive": _drive(basis["drive"], ship["sheet"]), "rules": json.loads(basis["rules"])}


def _drive(text: str, sheet: Json) -> Json | None:
    if text in ("hyperdrive", "backup"):
        return {"system": text}
    if written := re.fullmatch(r"(\S+)c/(\S+)ly", text):
        return {"rating": float(written[1]), "range": float(written[2])}
    if written := re.fullmatch(r"Class (\S+) (backup |damaged )?drive(, faulty)?", text):
        backup = written[2] == "backup "
        # The words had the class to six digits, and damage may have tripled it any number of times.
        fitted = sheet.get("backup_hyperdrive" if backup else "hyperdrive") or 1
        exact = (rating for times in range(30) if f"{(rating := fitted * 3**times):g}" == written[1])
        return {
            "system": "backup" if backup else "hyperdrive",
            "rating": next(exact, float(written[1])),
            "condition": "impaired" if written[3] else "damaged" if written[2] == "damaged " else "ok",
        }
    return None


def to_typed_faults(state: Json) -> None:
    """Format 1 had only a fault's label to tell what was damaged."""
    for fault in (fault for ship in ships_of(state) for fault in ship["faults"]):
        subject = fault["label"].rpartition(": ")[2].removesuffix(f" {fault['condition']}")
        fault["subject"] = "" if subject == fault["label"] else subject


def to_data_kinds(state: Json) -> None:
    """Format 1 had only the name of a data record's source for the rules to go by."""
    for record in (record for ship in ships_of(state) for record in ship["data"]):
        record["kind"] = _KINDS.get(record["source"], record["source"])


def to_one_clock(state: Json) -> None:
    """Format 1 kept the plan, the dice and the agenda with the ship that was flown, and parked the rest in berths."""
    flown, berths = state["ship"], state.pop("hangar")
    flown |= {key: state.pop(key) for key in ("plan", "busy_until", "alert", "rolls_made")}
    agenda = [entry | {"ship": flown["id"]} for entry in state["agenda"]]
    for berth in berths:
        ship = berth["ship"]
        ship |= {"plan": berth["plan"], "dice_stream": f"@{ship['id']}"}
        agenda += [entry | {"ship": ship["id"], "at": max(entry["at"], state["now"])} for entry in berth["agenda"]]
    state["others"] = sorted((berth["ship"] for berth in berths), key=lambda ship: ship["id"])
    state["aboard"], state["agenda"] = flown["id"], sorted(agenda, key=lambda entry: entry["at"])
    if state["pending"]:
        state["pending"]["ship"] = flown["id"]
    clock = state["memory"].pop("crew's clock", None)
    state["crew_clock"] = clock if clock and clock["stretch"] else None
    for ship in ships_of(state):
        ship["habits"] = ship["memory"].pop("habits", {})


def ships_of(state: Json) -> list[Json]:
    return [state["ship"], *state["others"]]


def to_incident_rows(state: Json) -> None:
    """In format 1 a mishap row had a `family` and one `outcome`, where it now has a look and a list of effects."""
    for table in state["tables"].values():
        for row in table["rows"]:
            row |= {"look": row.pop("family"), "effects": [{"kind": "outcome", "name": row.pop("outcome")}]}


class LoggedVisits:
    """Format 1 didn't count the crew's visits, but its log has every jump."""

    def __init__(self, database: sqlite3.Connection) -> None:
        query = "SELECT number, figures FROM log WHERE instr(marks, ?) ORDER BY number"
        rows = database.execute(query, (schema.mark("jump"),))
        self._jumps = [(number, json.loads(figures)["detail"]["jump"]) for number, figures in rows]

    def within(self, log_length: int) -> dict[str, Json]:
        """As of a step of undo. Only the crew's ship flew in format 1."""
        visits: dict[str, Json] = {}
        for _, jump in self._jumps[: bisect_right(self._jumps, log_length, key=lambda row: row[0])]:
            if origin := _known(jump["origin"]):
                visits.setdefault(origin, {"count": 1, "first": jump["departed"], "last": jump["departed"]})
            if end := _known(jump["end"]):
                earlier = visits.get(end, {"count": 0, "first": jump["ended"]})
                visits[end] = earlier | {"count": earlier["count"] + 1, "last": jump["ended"]}
        return visits


def _known(end: Json) -> str | None:
    return end.get("system") if end.get("known", True) else None


def upgrade(database: sqlite3.Connection) -> None:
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
    for change in (to_one_clock, to_typed_memory, to_typed_basis, to_typed_faults, to_incident_rows, to_data_kinds):
        change(state)
    return as_text(state)


def as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
