"""JSON as tables. Lists of rows are sheets. Records make a table of systems and one of lanes, a column for each key."""

import json
import re
from typing import Any

from navicomputer.refusal import Refusal
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.entries import ChartFile
from navicomputer.storage.charts.headings import field_of
from navicomputer.storage.charts.opening import geojson
from navicomputer.storage.charts.opening.json_nesting import nested_records
from navicomputer.storage.charts.opening.json_records import FlatRecord, JsonObject
from navicomputer.storage.charts.opening.sheets import sheet
from navicomputer.storage.charts.table import WIDEST, Corrections, Row, Table
from navicomputer.storage.slices import Work, each


def json_tables(file: ChartFile, text: str, corrections: Corrections) -> Work[list[Table]]:
    document = _parsed(file.name, text)
    parts = document if isinstance(document, dict) else {"": document}
    if rows := _data_frame_rows(parts):
        return [(yield from sheet(file.name, enumerate(rows, 1), corrections))]
    tables = []
    for key, rows in _take_sheets(parts).items():
        tables.append((yield from sheet(f"{file.name}, {key}" if key else file.name, enumerate(rows, 1), corrections)))
    file.is_geojson = geojson.is_geojson(document)
    label = f"{file.name}, {'feature' if file.is_geojson else 'entry'}"
    records = yield from geojson.records(file, label, document) if file.is_geojson else nested_records(file, document)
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
