"""Tells what each row is, and adds it to the file: a system, a drawn line, or a lane or part of one."""

from navicomputer.galaxy.places import Way
from navicomputer.slices import Work, each
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.entries import ChartFile, LaneEntry
from navicomputer.storage.charts.limits import check_count
from navicomputer.storage.charts.problems import quoted
from navicomputer.storage.charts.reading.records import Record, RecordMaker
from navicomputer.storage.charts.reading.systems import PLACES, SystemReader
from navicomputer.storage.charts.reading.units import unit_of
from navicomputer.storage.charts.scales import Point
from navicomputer.storage.charts.table import Corrections, Reading, Row, Table, cell_at


def read_rows(file: ChartFile, table: Table, reading: Reading, corrections: Corrections) -> Work[None]:
    rows = table.rows if _places_systems(reading) else _in_lane_order(table.rows, reading)
    yield from each(f"Reading {file.name}", rows, RowReader(file, table, reading, corrections).read)


def _places_systems(reading: Reading) -> bool:
    fields = set(reading.values())
    return bool(fields & {"name", "catalogue"} and fields.intersection(PLACES))


def _in_lane_order(rows: list[Row], reading: Reading) -> list[Row]:
    """Lanes that number their stops may list them in any order."""
    column = {field: index for index, field in reading.items()}
    if not {"lane", "order"} <= column.keys():
        return rows
    lane, keyed = "", []
    for row in rows:
        name, order = (cells.cleaned(cell_at(row[1], column[field])) for field in ("lane", "order"))
        lane = name or lane
        keyed.append((lane, cells.number(order, ".") or 0, row))
    return [row for *_, row in sorted(keyed)]


class RowReader:
    def __init__(self, file: ChartFile, table: Table, reading: Reading, corrections: Corrections) -> None:
        self._file, self._lines, self._records = file, table.lines, RecordMaker(table, reading, file.problems)
        self._systems = SystemReader(file, corrections.regions, unit_of(table, reading, corrections).key)
        self._places_systems = _places_systems(reading)

    def read(self, row: Row) -> None:
        record = self._records.record(row)
        if row[0] in self._lines:
            self._add_lines(record, self._lines[row[0]])
        elif "stops" in record and not self._is_system_among_lanes(record):
            self._add_lane(record, _lane_name(record), cells.items(record["stops"], cells.STOP_MARKS))
        elif not self._places_systems and "from" in record and "to" in record:
            self._add_leg(record, record["from"], record["to"])
        elif not self._places_systems and "lane" in record:
            self._add_stop(record)
        else:
            self._systems.add(record)

    def _is_system_among_lanes(self, record: Record) -> bool:
        return self._places_systems and (not record["stops"] or any(map(record.get, PLACES)))

    def _add_lines(self, record: Record, lines: list[list[Point]]) -> None:
        for points in lines:
            if len(points) < 2:
                record.skip("its line has fewer than two points.")
            else:
                self._file.lines.append(self._entry(record, _lane_name(record), [], points))

    def _add_leg(self, record: Record, start: str, end: str) -> None:
        goes_on = any(last.stops[-1:] == [start] for last in self._file.lanes[-1:])
        self._add_lane(record, _lane_name(record) or f"{start}–{end} lane", [start, end], goes_on)

    def _add_stop(self, record: Record) -> None:
        """A lane's name is often written only beside its first stop."""
        last_name = self._file.lanes[-1].name if self._file.lanes else ""
        self._add_lane(record, record["lane"] or last_name, [record["name"]], goes_on=bool(last_name))

    def _add_lane(self, record: Record, name: str, stops: list[str], goes_on: bool = False) -> None:
        """With `goes_on`, the stops are added to the last lane if it has that name."""
        lanes = self._file.lanes
        if not name:
            record.skip("the lane has no name.")
        elif goes_on and lanes[-1].name == name:
            lanes[-1].stops += stops
            lanes[-1].hidden |= _is_secret(record)
        else:
            lanes.append(self._entry(record, name, stops, []))
            self._file.rows.add(record.where)
            check_count(len(lanes), self._file.name, "lanes")

    def _entry(self, record: Record, name: str, stops: list[str], points: list[Point]) -> LaneEntry:
        return LaneEntry(record.where, name, _kind(record), _is_secret(record), self._records.exported, stops, points)


def _lane_name(record: Record) -> str:
    return record["lane"] or record["name"]


def _kind(record: Record) -> Way | None:
    text = record["kind"]
    kind = cells.lane_kind(text) or {True: Way.MAJOR, False: Way.MINOR, None: None}[cells.flag(record["major"])]
    if text and not kind and not cells.secrecy(text):
        record.note(f"the kind {quoted(text)} is ignored: a lane is major, minor, local or unverified.", "kind")
    return kind


def _is_secret(record: Record) -> bool:
    return "yes" in (record["hidden"], record["classified"])
