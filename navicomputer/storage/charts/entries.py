"""Reads one row, or one JSON record, into a draft."""

from collections.abc import Mapping
from typing import Any

from navicomputer.galaxy.places import Way
from navicomputer.galaxy.squares import square_named
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.draft import Draft, LaneEntry, Point, SystemEntry, Where, quoted

LONGEST_NAME = 200
FLAGS = ("port", "classified", "charted", "buoys")
LISTS = ("aliases", "tags")
_NONE = {"region": None, "sector": "", "aliases": (), "tags": ()}
_DASHES = {"-", "--", "–", "—", "n/a", "#n/a", "?", "null"}
"""What people put in a cell that they have nothing for."""
Record = Mapping[str, str]
"""Cleaned text, by the fields of `columns.HEADINGS`."""


def add_system(draft: Draft, where: Where, record: Record, decimal: str | None, point: Point | None = None) -> None:
    if not record.get("id"):
        record = {key: "" if key != "name" and text.casefold() in _DASHES else text for key, text in record.items()}
    name, grid = record.get("name", ""), record.get("square", "")
    if not name:
        return draft.skip(where, "it has no name.")
    if len(name) > LONGEST_NAME:
        return draft.skip(where, f"the name {quoted(name)} is longer than {LONGEST_NAME} characters.")
    entry = SystemEntry(where, name, {}, record.get("id", ""), square_named(grid))
    if grid and not entry.square:
        return draft.skip(where, f"{name} is in {quoted(grid)}, which is not a square from A-1 to Z-26.")
    if "z" in record and "square" not in record:
        star = _numbers(record, "xyz", decimal)
        if not star:
            return draft.skip(where, f"{name} needs a number for each of x, y and z: {_shown(record, 'xyz')}.")
        entry.facts = dict(zip("xyz", star, strict=True))
    else:
        entry.inside = _pair(draft, entry, record, ("across", "down"), decimal)
        entry.point = point or _pair(draft, entry, record, ("x", "y"), decimal)
    entry.facts |= _facts(draft, entry, record)
    entry.hidden = _is_hidden(record)
    return draft.systems.append(entry)


def _is_hidden(record: Record) -> bool:
    """Anything but a plain no keeps a secret."""
    return cells.flag(record.get("hidden") or "no") is not False


def _numbers(record: Record, fields: str | tuple[str, str], decimal: str | None) -> list[float]:
    read = [cells.number(record.get(field, ""), decimal) for field in fields]
    return [] if None in read else [value or 0.0 for value in read]


def _shown(record: Record, fields: str | tuple[str, str]) -> str:
    return ", ".join(f"{field} is {quoted(record[field]) if record.get(field) else 'blank'}" for field in fields)


def _pair(draft: Draft, entry: SystemEntry, record: Record, axes: tuple[str, str], decimal: str | None) -> Point | None:
    if not any(map(record.get, axes)):
        return None
    if numbers := _numbers(record, axes, decimal):
        return numbers[0], numbers[1]
    draft.note(entry.where, f"the position of {entry.name} can't be read: {_shown(record, axes)}.")
    return None


def _facts(draft: Draft, entry: SystemEntry, record: Record) -> dict[str, Any]:
    # In one of our own exports a blank cell means none. Elsewhere it means that the file doesn't say.
    facts: dict[str, Any] = {field: none for field, none in _NONE.items() if entry.id and field in record}
    facts |= {"sector": record["sector"]} if record.get("sector") else {}
    facts |= {field: tuple(cells.items(record[field], cells.LIST_MARKS)) for field in LISTS if record.get(field)}
    for field in filter(record.get, ("region", *FLAGS)):
        value = cells.region(record[field]) if field == "region" else cells.flag(record[field])
        if value is not None:
            facts[field] = value
        else:
            wanted = "one of the galaxy's regions" if field == "region" else "yes or no"
            draft.note(entry.where, f"{field} {quoted(record[field])} of {entry.name} is ignored: it is not {wanted}.")
    return facts


def add_lane(draft: Draft, where: Where, record: Record, stops: list[str], continues: bool = False) -> None:
    """With `continues`, the stops go on the end of the last lane if it has the same name."""
    name = record.get("lane") or record.get("name", "")
    if not name:
        draft.skip(where, "the lane has no name.")
    elif continues and draft.lanes and draft.lanes[-1].name == name:
        draft.lanes[-1].stops += stops
    else:
        draft.lanes.append(
            LaneEntry(where, name, kind_of(draft, where, record), stops, "id" in record, _is_hidden(record))
        )


def kind_of(draft: Draft, where: Where, record: Record) -> Way | None:
    text = record.get("kind", "")
    kind = cells.lane_kind(text)
    if text and not kind:
        draft.note(where, f"the kind {quoted(text)} is ignored: a lane is major, minor, local or unverified.")
    return kind
