"""Finds the systems and lanes in JSON of any nesting, with what the keys and groups above them say of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from navicomputer.galaxy.names import fold
from navicomputer.galaxy.squares import square_named
from navicomputer.slices import Work, each
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.entries import ChartFile
from navicomputer.storage.charts.headings import SECRET_WORDS, WORDS, field_of, words_of
from navicomputer.storage.charts.opening.json_records import (
    SHARED_FIELDS,
    FlatRecord,
    JsonObject,
    flattened,
    hidden_by,
    is_lane,
    is_placed,
    name_of,
    point_in,
    secret_marks,
    with_stops,
)
from navicomputer.storage.charts.opening.sheets import counted
from navicomputer.storage.charts.problems import Where, quoted
from navicomputer.storage.charts.table import WIDEST
from navicomputer.words import first_few

_DEEPEST = 8
_OF_A_CHART = {"square", "column", "region", "sector", "faction"}
_Keys = tuple[str, ...]
"""Those that a value is listed under, outermost first."""
_Found = Iterator[tuple[_Keys, JsonObject]]
_MOST_NAMED = 5


class _Guessed(JsonObject):
    """A record that is named only by its key, and may as well be a setting or a list of something else."""


def nested_records(file: ChartFile, document: Any) -> Work[list[FlatRecord]]:
    doing = f"Opening {file.name}"
    found = yield from counted(file.name, _in_value(document, (), {}))
    # Where one key is a region, so are those beside it, understood or not.
    depths = (depth for keys in {keys for keys, _ in found} for depth, key in enumerate(keys) if cells.region(key))
    region_depth = min(depths, default=None)

    def read(number: int) -> FlatRecord:
        keys, record = found[number - 1]
        of_lane = is_lane(record := with_stops(record))
        implied = _implied(keys, record, of_lane, region_depth)
        return FlatRecord(number, implied | dict(flattened(record, of_lane)), of_lane)

    records = yield from each(doing, range(1, len(found) + 1), read)
    lists: dict[_Keys, list[FlatRecord]] = defaultdict(list)
    named: set[_Keys] = set()

    def gather(record: FlatRecord) -> None:
        keys, value = found[record.number - 1]
        if not isinstance(value, _Guessed):
            named.add(keys)
        elif record.is_lane or not keys:  # Each of these stands or falls alone.
            keys = (*keys, name_of(value))
        lists[keys].append(record)

    yield from each(doing, records, gather)
    strays = yield from _strays(doing, lists, lists.keys() - named)
    if strays:
        what = first_few([*dict.fromkeys(quoted(keys[-1]) for keys in strays if keys)], _MOST_NAMED)
        file.problems.note(Where(file.name, 0), f"these hold neither systems nor lanes, and are not read: {what}.")
    left_out = {record.number for keys in strays for record in lists[keys]}
    return [record for record in records if record.number not in left_out]


def _strays(doing: str, lists: dict[_Keys, list[FlatRecord]], guessed: set[_Keys]) -> Work[list[_Keys]]:
    """The lists that say nothing of the chart, in a file where others place systems."""
    places = yield from each(doing, lists.values(), lambda records: any(map(_places_a_system, records)))
    placing = {keys for keys, does in zip(lists, places, strict=True) if does}
    if not placing:
        return []
    # `"center": [0, 0]` is no system, if most have records with their names in them.
    by_name, by_key = (sum(len(lists[keys]) for keys in some) for some in (placing - guessed, placing & guessed))
    sure = placing - guessed if by_name > by_key else placing
    others = [keys for keys in lists if keys and keys not in sure]
    systems = [record for keys in sure for record in lists[keys]] if others else []
    names = set((yield from each(doing, systems, lambda record: name_of(record.cells))))

    def belongs(keys: _Keys, record: FlatRecord) -> bool:
        if record.is_lane:
            is_bare = keys in guessed and "lane" in record.cells
            return not is_bare or any(word in WORDS["lanes"] for key in keys for word in words_of(key))
        fields = {field_of(key) or key for key, value in record.cells.items() if value}
        return bool(fields & _OF_A_CHART or hidden_by(record.cells)) or name_of(record.cells) in names

    kept = yield from each(doing, others, lambda keys: any(belongs(keys, record) for record in lists[keys]))
    return [keys for keys, is_kept in zip(others, kept, strict=True) if not is_kept]


def _places_a_system(record: FlatRecord) -> bool:
    return not record.is_lane and is_placed(record.cells)


def _in_value(value: Any, keys: _Keys, shared: JsonObject) -> _Found:
    """`shared` is what the groups above it state for all that they hold."""
    if len(keys) > _DEEPEST or keys == ("problems",):  # Our own JSON lists the problems of its import.
        return
    if isinstance(value, dict):
        yield from _in_object(value, keys, shared)
    elif isinstance(value, list) and value:
        yield from _in_list(value, keys, shared)


def _in_object(value: JsonObject, keys: _Keys, shared: JsonObject) -> _Found:
    if _is_squares_by_name(value, keys):  # {"Hoth": "K-18", "Naboo": "O-17"}
        yield from ((keys, shared | {"name": name, "square": square}) for name, square in value.items())
    elif not _is_record(value, keys):  # {"Core": ..., "Outer Rim": ..., "hidden": true}
        marks = {key: mark for key, mark in secret_marks(value).items() if isinstance(mark, bool)}
        for key, inner in value.items():
            yield from _in_value(inner, (*keys, key), shared | marks)
    elif keys and not name_of(value):  # "Hoth": {"grid": "K-18"}
        yield keys[:-1], _Guessed(shared | {"name": keys[-1]} | value)
    else:
        yield keys, shared | value


def _in_list(items: list[Any], keys: _Keys, shared: JsonObject) -> _Found:
    if _holds_objects(items) or (keys and (square_named(keys[-1]) or _secrecy(keys[-1]))):
        for item in items:
            yield from _in_item(item, keys, shared)
    elif keys and _is_position(items):  # "Hoth": [-50, -850]
        yield keys[:-1], _Guessed(shared | {"name": keys[-1], "position": items})
    elif keys:  # "Hydian Way": ["Eriadu", "Malastare"]
        yield keys[:-1], _Guessed(shared | {"lane": keys[-1], "stops": items})


def _in_item(item: Any, keys: _Keys, shared: JsonObject) -> _Found:
    if not isinstance(item, dict):  # "K-18": ["Hoth", "Bespin"]
        yield keys, shared | {"name": item}
    elif _is_group(item):  # {"region": "Core", "systems": [...]}
        own = {key: value for key, value in item.items() if field_of(key) in SHARED_FIELDS}
        for inner in filter(_holds_objects, item.values()):
            yield from _in_value(inner, (*keys, name_of(item)), shared | own)
    else:
        yield keys, shared | item


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and dict in map(type, value)


def _is_position(items: list[Any]) -> bool:
    return len(items) in (2, 3) and set(map(type, items)) <= {int, float}


def _is_squares_by_name(value: JsonObject, keys: _Keys) -> bool:
    """One pair alone, such as `{"where": "R-16"}`, is a record unless a group holds it."""
    grouped = bool(keys) and bool(cells.region(keys[-1]) or _without_noun(keys[-1]) != fold(keys[-1]))
    return (grouped or len(value) > 1) and all(type(text) is str and cells.square(text) for text in value.values())


def _is_record(value: JsonObject, keys: _Keys) -> bool:
    if len(value) > WIDEST or any(map(_holds_objects, value.values())):
        return False
    if dict in map(type, value.values()):
        return bool(keys) and is_placed(value)
    fields = ((field_of(key), inner) for key, inner in value.items())
    return is_placed(value) or any(field == "stops" or type(inner) is not list for field, inner in fields if field)


def _is_group(item: JsonObject) -> bool:
    """A region, sector or square that holds its systems, and no system that holds its planets, or lane its stops."""
    lists = filter(_holds_objects, item.values())
    first = next((inner for items in lists for inner in items if isinstance(inner, dict)), None)
    if first is None or {"stops", "waypoints"} & item.keys() or {"lane", "kind", "major"} & set(map(field_of, item)):
        return False
    if is_placed(item):
        return not name_of(item)
    return is_placed(first) or any(map(_holds_objects, first.values()))


def _without_noun(key: str) -> str:
    """The `hidden` of `hidden_systems`."""
    return re.sub(" ?(system|planet|world|lane|route)s$", "", fold(key))


def _secrecy(key: str) -> str:
    """A lane called the Hidden Way has none."""
    return field_of(word) if SECRET_WORDS.fullmatch(word := _without_noun(key)) else ""


def _implied(keys: _Keys, record: JsonObject, of_lane: bool, region_depth: int | None) -> JsonObject:
    """What the keys that a record is listed under say of it."""
    implied: JsonObject = {}
    for depth, key in enumerate(keys):
        if square_named(key):
            if not _is_on_grid_line(record):
                implied["square"] = key
        elif mark := _secrecy(key):
            implied[f"listed as {mark}"] = "yes"
        elif of_lane:
            if kind := cells.lane_kind(_without_noun(key)):
                implied["kind"] = kind
        elif depth == region_depth:
            implied["region"] = key
        elif "region" in implied and key and not key.startswith("Uncharted Sector"):
            implied["sector"] = key
    return implied


def _is_on_grid_line(record: JsonObject) -> bool:
    """Such a point, as Coruscant is, gets listed on either side of the line. Its position settles which."""
    return any(axis % 100 == 0 for axis in point_in(record.get("coords")) or ())
