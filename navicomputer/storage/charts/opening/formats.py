"""Tells a file's format by what is in it."""

import json
import re
from pathlib import Path
from typing import Any

from navicomputer.refusal import Refusal
from navicomputer.slices import Work, each
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.entries import ChartFile
from navicomputer.storage.charts.headings import field_of
from navicomputer.storage.charts.limits import MOST_MEGABYTES
from navicomputer.storage.charts.opening.json_nesting import nested_records
from navicomputer.storage.charts.opening.json_records import (
    FlatRecord,
    JsonObject,
    flattened,
    hidden_by,
    is_lane,
    point_in,
    secret_marks,
    with_stops,
)
from navicomputer.storage.charts.opening.sheets import counted, separated_table, sheet, workbook_tables
from navicomputer.storage.charts.problems import Where
from navicomputer.storage.charts.scales import Point
from navicomputer.storage.charts.table import WIDEST, Corrections, Row, Table
from navicomputer.storage.text import decoded

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_STARTS = ('{"', "[{", '[["')


def is_geojson(document: Any) -> bool:
    if isinstance(document, dict) and "features" in document:
        return isinstance(document["features"], list)
    return any(_part(feature, "geometry") for feature in _features(document))


def feature_records(file: ChartFile, label: str, document: Any) -> Work[list[FlatRecord]]:
    of_all = hidden_by(document, _part(document, "properties"))
    features = yield from counted(file.name, enumerate(_features(document), 1))
    found = yield from each(f"Opening {file.name}", features, lambda numbered: _record(*numbered, of_all))
    for number, record in enumerate(found, 1):
        if record is None:
            file.problems.skip(Where(label, number), "it is neither a point nor a line.")
    return list(filter(None, found))


def _features(document: Any) -> list[Any]:
    features = document.get("features", document) if isinstance(document, dict) else document
    return features if isinstance(features, list) else [features]


def _record(number: int, feature: Any, of_all: JsonObject) -> FlatRecord | None:
    geometry = _part(feature, "geometry")
    shape, coordinates = geometry.get("type"), geometry.get("coordinates")
    if shape not in ("Point", "LineString", "MultiLineString", None):
        return None
    point, lines = point_in(coordinates) if shape == "Point" else None, _lines(shape, coordinates)
    record = with_stops(of_all | secret_marks(feature) | _part(feature, "properties"))
    record["geometry"] = point and list(point)
    of_lane = lines is not None or is_lane(record)
    return FlatRecord(number, dict(flattened(record, of_lane)), of_lane, lines)


def _lines(shape: str | None, coordinates: Any) -> list[list[Point]] | None:
    if shape == "MultiLineString" and isinstance(coordinates, list):
        return list(map(_points, coordinates))
    return None if shape in ("Point", None) else [_points(coordinates)]


def _points(line: Any) -> list[Point]:
    return list(filter(None, map(point_in, line))) if isinstance(line, list) else []


def _part(value: Any, key: str) -> JsonObject:
    part = value.get(key) if isinstance(value, dict) else None
    return part if isinstance(part, dict) else {}


def json_tables(file: ChartFile, text: str, corrections: Corrections) -> Work[list[Table]]:
    document = _parsed(file.name, text)
    parts = document if isinstance(document, dict) else {"": document}
    if rows := _data_frame_rows(parts):
        return [(yield from sheet(file.name, enumerate(rows, 1), corrections))]
    tables = []
    for key, rows in _take_sheets(parts).items():
        tables.append((yield from sheet(f"{file.name}, {key}" if key else file.name, enumerate(rows, 1), corrections)))
    file.is_geojson = is_geojson(document)
    label = f"{file.name}, {'feature' if file.is_geojson else 'entry'}"
    records = yield from feature_records(file, label, document) if file.is_geojson else nested_records(file, document)
    for name, of_lanes in ((file.name, False), (f"{file.name}, lanes", True)):
        tables.append((yield from _table(name, label, [record for record in records if record.is_lane == of_lanes])))
    return [table for table in tables if table.rows]


def _table(name: str, label: str, records: list[FlatRecord]) -> Work[Table]:
    columns: dict[str, int] = {}

    def row(record: FlatRecord) -> Row:
        own = {
            columns.setdefault(key, len(columns)): value
            for key, value in record.cells.items()
            if key in columns or len(columns) < WIDEST
        }
        return record.number, list(map(own.get, range(max(own, default=-1) + 1)))

    rows = yield from each(f"Opening {name}", records, row)
    lines = {record.number: record.lines for record in records if record.lines is not None}
    return Table(name, label, list(map(cells.cleaned, columns)), rows, lines)


def _parsed(name: str, text: str) -> Any:
    text, joins = re.subn(r"}\s*\n\s*{", "},{", text)  # One record on each line.
    try:
        return json.loads(f"[{text}]" if joins else text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{name} is not a chart: its JSON can't be read ({error}).") from error


def _data_frame_rows(parts: JsonObject) -> list[Any]:
    """The rows of `{"name": [...], "grid": [...]}`, as data frames are saved."""
    columns = [list(part.values()) if isinstance(part, dict) else part for part in parts.values()]
    if len(parts) < 2 or "name" not in map(field_of, parts) or not all(map(_is_row, columns)):
        return []
    return [list(parts), *map(list, zip(*columns, strict=True))] if len(set(map(len, columns))) == 1 else []


def _take_sheets(parts: JsonObject) -> dict[str, list[Any]]:
    """Empties each list of rows, so that it isn't read again as records. Its headings may be in a list beside it."""
    sheets = {}
    for key in [key for key, part in parts.items() if _holds_rows(part)]:
        headings = [parts.pop(beside) for beside in ("columns", "headers") if _is_row(parts.get(beside))]
        sheets[key] = headings + parts[key]
        parts[key].clear()
    return sheets


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(cell, dict | list) for cell in value)


def _holds_rows(value: Any) -> bool:
    return isinstance(value, list) and all(map(_is_row, value)) and any(str in map(type, row) for row in value)


def open_tables(file: ChartFile, path: Path, corrections: Corrections) -> Work[list[Table]]:
    data = _contents(path)
    if data.startswith(_WORKBOOK_STARTS):
        return (yield from workbook_tables(file.name, data, corrections))
    text = _text(file, data, corrections.encoding)
    if file.name.lower().endswith("json") or "".join(text[:100].split()).startswith(_JSON_STARTS):
        return (yield from json_tables(file, text, corrections))
    return [(yield from separated_table(file.name, text, corrections))]


def _text(file: ChartFile, data: bytes, chosen_encoding: str) -> str:
    read = decoded(data)
    # The GM's choice is for the files that leave room for doubt, and others may have come with them.
    if chosen_encoding and (not read.is_unicode or data.isascii()):
        read = decoded(data, chosen_encoding)
    if "\0" in read.text[:1000]:
        raise Refusal(f"{file.name} is not a chart: it is neither a spreadsheet nor text. Save it as CSV in UTF-8.")
    if not read.text or read.text.isspace():
        raise Refusal(f"{file.name} is empty.")
    if not (read.is_unicode or chosen_encoding) or "\ufffd" in read.text:
        file.encoding = f"it was read as {read.encoding}"
    return read.text


def _contents(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Refusal(f"{path.name or path} is not a file.")
        if size > MOST_MEGABYTES * 1_000_000:
            raise Refusal(f"{path.name} is larger than {MOST_MEGABYTES} MB, which is the most for a chart file.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} can't be read: {error.strerror}.") from error
