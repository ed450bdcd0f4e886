"""JSON charts: systems listed under their square, or their region and sector; lanes as lists of stops; and GeoJSON."""

import json
from collections.abc import Iterator
from typing import Any

from navicomputer.galaxy.squares import square_named
from navicomputer.refusal import Refusal
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.columns import by_heading
from navicomputer.storage.charts.draft import Draft, Point, Segment, Where, check_count
from navicomputer.storage.charts.entries import Record, add_lane, add_system, kind_of
from navicomputer.storage.charts.positions import SIDES
from navicomputer.storage.charts.progress import Progress, Work, each

_DEEPEST = 4
_Found = tuple[tuple[str, ...], Any]
"""The keys that lead to a value, and the value."""


def read_json(name: str, text: str) -> Work[Draft]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{name} is not a chart: its JSON can't be read ({error}).") from error
    yield Progress(f"Opening {name}", 0)
    features = document.get("features") if isinstance(document, dict) else None
    drawn = isinstance(features, list)
    found = [((), feature) for feature in features or ()] if drawn else list(_walk(document, ()))
    lanes = sum(_is_lane(value) for _, value in found)
    check_count(len(found) - lanes, name)
    check_count(lanes, name, "lanes")
    draft, label = Draft(name, drawn), f"{name}, {'feature' if drawn else 'entry'}"

    def read(index: int) -> None:
        where, (keys, value) = Where(label, index + 1), found[index]
        if drawn:
            _read_feature(draft, where, value)
        else:
            _read_value(draft, where, keys, value)

    yield from each(f"Reading {name}", range(len(found)), read)
    return draft


def _walk(value: Any, keys: tuple[str, ...]) -> Iterator[_Found]:
    if not isinstance(value, dict | list) or len(keys) > _DEEPEST or keys == ("problems",):
        return
    if isinstance(value, dict):
        if any(isinstance(item, dict) or _holds_records(item) for item in value.values()) or not _is_record(value):
            for key, item in value.items():
                yield from _walk(item, (*keys, key))
        elif keys and not {"name", "lane"} & by_heading(tuple(value)).keys():
            yield keys[:-1], {"name": keys[-1], **value}
        else:
            yield keys, value
    elif _holds_records(value) or (keys and square_named(keys[-1])):
        yield from ((keys, item) for item in value)
    elif value and keys:
        yield keys, value


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _is_record(value: dict[str, Any]) -> bool:
    return len(value) < 100 and ("coords" in value or bool(by_heading(tuple(value))))


def _is_lane(value: Any) -> bool:
    if not isinstance(value, dict):
        return isinstance(value, list)
    return "stops" in value or "LineString" in str(_part(value, "geometry").get("type"))


def _part(value: Any, key: str) -> dict[str, Any]:
    part = value.get(key) if isinstance(value, dict) else None
    return part if isinstance(part, dict) else {}


def _record(value: dict[str, Any]) -> Record:
    def text(field: str, item: Any) -> str:
        if isinstance(item, list):
            return cells.listed(map(cells.cleaned, item), cells.STOP_MARKS if field == "stops" else cells.LIST_MARKS)
        return cells.cleaned(item)

    items = list(value.values())
    return {field: text(field, items[index]) for field, index in by_heading(tuple(value)).items()}


def _point(value: Any) -> Point | None:
    if not isinstance(value, list) or len(value) < 2:
        return None
    x, y = (n if type(n) is float and abs(n) < 1e9 else cells.number(str(n), ".") for n in value[:2])
    return None if x is None or y is None else (x, y)


def _read_value(draft: Draft, where: Where, keys: tuple[str, ...], value: Any) -> None:
    keys = tuple(map(cells.cleaned, keys))
    if isinstance(value, list):
        return add_lane(draft, where, {"lane": keys[-1] if keys else ""}, [cells.cleaned(stop) for stop in value])
    value = value if isinstance(value, dict) else {"name": value}
    record, point = _record(value), _point(value.get("coords"))
    if "stops" in record:
        return add_lane(draft, where, record, cells.items(record["stops"], cells.STOP_MARKS))
    if point is None and isinstance(coords := value.get("coords"), list):
        record = {**record, **dict(zip("xy", map(cells.cleaned, coords), strict=False))}
    return add_system(draft, where, _implied(keys, point) | dict(record), ".", point)


def _implied(keys: tuple[str, ...], point: Point | None) -> dict[str, str]:
    """What the keys that a system is listed under say of it."""
    implied: dict[str, str] = {}
    for key in keys:
        if square_named(key):
            # A point on a grid line, as Coruscant is, gets listed on either side of it. Its position settles which.
            if not point or all(axis % SIDES[0] for axis in point):
                implied["square"] = key
        elif "region" not in implied and cells.region(key):
            implied["region"] = key
        elif "region" in implied and not key.startswith("Uncharted Sector"):
            implied["sector"] = key
    return implied


def _read_feature(draft: Draft, where: Where, feature: Any) -> None:
    geometry, record = _part(feature, "geometry"), _record(_part(feature, "properties"))
    shape, coordinates = geometry.get("type"), geometry.get("coordinates")
    if shape in ("LineString", "MultiLineString"):
        name, kind = record.get("lane") or record.get("name", ""), kind_of(draft, where, record)
        for line in coordinates if shape == "MultiLineString" and isinstance(coordinates, list) else [coordinates]:
            points = [point for point in map(_point, line) if point] if isinstance(line, list) else []
            if len(points) > 1:
                draft.segments.append(Segment(where, name, kind, points))
            else:
                draft.skip(where, "its line has fewer than two points.")
    elif shape not in ("Point", None):
        draft.skip(where, "it is neither a point nor a line.")
    elif shape and not record.get("name"):
        draft.junctions.append(where)
    else:
        facts = {field: text for field, text in record.items() if field not in ("x", "y", "z")}
        add_system(draft, where, facts, ".", _point(coordinates))
