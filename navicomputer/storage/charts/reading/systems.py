"""The entry of a system, from its record."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from navicomputer.galaxy.names import fold
from navicomputer.galaxy.regions import Region
from navicomputer.storage.charts import cells, dossiers
from navicomputer.storage.charts.entries import ChartFile, SystemEntry
from navicomputer.storage.charts.headings import FLAGS, LISTS
from navicomputer.storage.charts.problems import quoted
from navicomputer.storage.charts.reading.records import Record
from navicomputer.storage.charts.reading.units import LIGHT_YEARS
from navicomputer.storage.charts.scales import Point

LONGEST_NAME = 200
PLACES = ("square", "row", "x")
_UNKNOWN_DISTANCE = 99_999
"""HYG puts a star that it has no parallax for at 100,000 parsecs or more."""
_BLANKS = {"region": None, "own_region": "", "sector": "", "aliases": (), "tags": ()}
_TOTALS = re.compile("(grand )?totals?:?", re.IGNORECASE)
_UNKNOWN_REGION = (
    "is not one of the galaxy's: it keeps its name and, unless the chart gives it one, counts as the nearest system's. "
    "Choose one in the preview, or with --region NAME=REGION."
)


class SystemReader:
    def __init__(self, file: ChartFile, regions: Mapping[str, Region], unit: str) -> None:
        """`regions` is what the GM says that unknown names mean."""
        self._file, self._unit = file, unit
        self._regions = {fold(name): region for name, region in regions.items()}
        self._taken: set[str] = set()

    def add(self, record: Record) -> None:
        file = self._file
        name = record["name"] = self._name(record)
        if not name and "z" not in record and record.numbers("x"):
            file.junctions.append(record.where)
        elif not name:
            record.skip("it has no name.", "name")
        elif _TOTALS.fullmatch(name) and not (record["square"] or record["id"]):
            record.skip("it is a row of totals.")
        elif record.catalogue_names and math.hypot(*record.numbers(*"xyz")) > _UNKNOWN_DISTANCE:
            file.unmeasured.append(record.where)
        else:
            file.rows.add(record.where)
            if any(field in record for field in PLACES):
                file.placing_rows.add(record.where)
            if fault := _fault(record):
                record.skip(*fault)
            else:
                entry = _placed_entry(record, self._unit)
                entry.facts |= _text_facts(record) | self._region_facts(record) | _dossier_and_flags(record)
                file.systems += _one_for_each_world(entry)

    def _name(self, record: Record) -> str:
        """The two stars of a pair may share a name, and then the second goes by a catalogue number."""
        if not record.catalogue_names:
            return record["name"]
        names = list(filter(None, (record["name"], *record.catalogue_names)))
        name = next((name for name in names if name not in self._taken), names[0])
        self._taken.add(name)
        return name

    def _region_facts(self, record: Record) -> dict[str, Any]:
        facts: dict[str, Any] = {}
        text = record["region"] or record["within"]
        region = text and (self._regions.get(fold(text)) or cells.region(text))
        if region:
            facts["region"] = region
        if text and cells.region(text):
            if not record.get("id"):
                facts["own_region"] = ""
        elif region or any(map(str.isalnum, record["region"])):
            facts["own_region"] = text[:LONGEST_NAME]
            self._file.unknown_regions[text] += 1
            if not region and self._file.unknown_regions[text] == 1:
                record.note(f"region {quoted(text)} of {record['name']} {_UNKNOWN_REGION}", "region")
        if own := record.get("own_region"):
            facts["own_region"] = own[:LONGEST_NAME]
        return facts


def _fault(record: Record) -> tuple[str, str] | None:
    """Why it can't come in, and the field to blame."""
    name, square = record["name"], _written_square(record)
    if len(name) > LONGEST_NAME:
        return f"the name {quoted(name)} is longer than {LONGEST_NAME} characters.", "name"
    if square and not cells.square(square):
        return f"{name} is in {quoted(square)}, which is not a square from A-1 to Z-26.", "square"
    if "z" in record and not record.numbers(*"xyz"):
        return f"{name} needs a number for each of x, y and z: {record.shown(*'xyz')}.", "z"
    return None


def _written_square(record: Record) -> str:
    if square := record.get("square"):
        return square
    column, row = record["column"], record["row"]
    if number := cells.grid_number(column):
        column = chr(ord("A") + number - 1)
    return f"{column}-{cells.grid_number(row) or row}" if column or row else ""


def _placed_entry(record: Record, unit: str) -> SystemEntry:
    square, hidden = cells.square(_written_square(record)), record.get("hidden") == "yes"
    entry = SystemEntry(record.where, record["name"], {}, record.get("id", ""), square, hidden=hidden)
    if "z" in record:
        entry.facts = {axis: at * LIGHT_YEARS[unit] for axis, at in zip("xyz", record.numbers(*"xyz"), strict=True)}
        return entry
    entry.point = _point(record, "x", "y")
    if square and (inside := _point(record, "across", "down")):
        entry.spot = square.column + inside[0], square.row + inside[1]
    return entry


def _point(record: Record, *axes: str) -> Point | None:
    if not any(map(record.get, axes)):
        return None
    if numbers := record.numbers(*axes):
        return numbers[0], numbers[1]
    record.note(f"the position of {record['name']} can't be read: {record.shown(*axes)}.", axes[0])
    return None


def _text_facts(record: Record) -> dict[str, Any]:
    """In one of our own exports a blank cell means none. Elsewhere it means that the file doesn't say."""
    exported = record.get("id")
    facts: dict[str, Any] = {field: _BLANKS[field] for field in _BLANKS if field in record} if exported else {}
    if sector := record.get("sector"):
        facts["sector"] = sector
    for field in filter(record.get, LISTS):
        facts[field] = tuple(cells.items(record[field], cells.LIST_MARKS))
    if "aliases" in facts and not exported:
        facts["aliases"] = tuple(world for alias in facts["aliases"] for world in cells.worlds(alias))
    if record.catalogue_names:
        facts["aliases"] = (*facts.get("aliases", ()), *record.catalogue_names)
    return facts


def _dossier_and_flags(record: Record) -> dict[str, Any]:
    facts = dossiers.facts_in(record, record["name"], record.note)
    for field in filter(record.get, FLAGS):
        if field in facts:  # A port's class has said so.
            continue
        if (value := cells.flag(record[field])) is not None:
            facts[field] = value
        else:
            record.note(f"{field} {quoted(record[field])} of {record['name']} is ignored: it is not yes or no.", field)
    return facts


def _one_for_each_world(entry: SystemEntry) -> list[SystemEntry]:
    """A name such as `Dunmere, Eskar` is two. Should it be one after all, the whole name still finds the first."""
    first, *others = [entry.name] if entry.id or entry.is_star else cells.worlds(entry.name)
    if not others:
        return [entry]
    aliases = (*entry.facts.pop("aliases", ()), entry.name)
    return [
        replace(entry, name=first, facts=entry.facts | {"aliases": aliases}),
        *(replace(entry, name=other) for other in others),
    ]
