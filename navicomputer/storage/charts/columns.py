"""Which column is which: by its heading or, failing that, by what is in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from navicomputer.galaxy.names import fold
from navicomputer.galaxy.squares import square_named
from navicomputer.storage.charts import cells

HEADINGS = {
    "name": "name, planet, planet name, world, world name, system, system name, star system, star, star name, stop",
    "square": "square, grid, grid square, grid ref, grid reference, grid coordinates, grid coords, grid location",
    "region": "region, galactic region, region name",
    "sector": "sector, sector name",
    "aliases": "aliases, alias, other names, also known as, aka, name alt, alt name, alternate name, alternate names",
    "tags": "tags, tag",
    "port": "port, spaceport, starport, has port",
    "classified": "classified",
    "charted": "charted",
    "buoys": "buoys, buoy network",
    "hidden": "hidden",
    "across": "across",
    "down": "down",
    "x": "x, point x, x coord, x coordinate, x ly",
    "y": "y, point y, y coord, y coordinate, y ly",
    "z": "z, point z, z coord, z coordinate, z ly",
    "id": "chart id",
    "lane": "lane, lane name, hyperlane, hyperspace, hyperspace lane, route, route name, trade route",
    "kind": "kind, lane kind, lane type, type, class",
    "stops": "stops, systems, planets, worlds, waypoints",
    "from": "from, start",
    "to": "to, end",
}
"""Where a table has two headings for one thing, the earlier here is taken."""
_MEANINGS = {
    heading.replace(" ", ""): (field, rank)
    for field, headings in HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
SAMPLE_ROWS = 100
Columns = dict[str, int]
Cells = Sequence[str]


@dataclass(frozen=True)
class Layout:
    columns: Columns
    first: int
    """The index of the first row of data."""
    header: Cells = ()


@lru_cache(maxsize=64)
def by_heading(headings: tuple[str, ...]) -> Columns:
    meanings = ((_MEANINGS.get(fold(text).replace(" ", "")), index) for index, text in enumerate(headings))
    return {field: index for (field, _), index in sorted(((m, i) for m, i in meanings if m), reverse=True)}


def layout_of(rows: Sequence[Cells]) -> Layout | None:
    """From a table's first rows. None if it is no table of systems or lanes."""
    for index, row in enumerate(rows):
        columns = by_heading(tuple(row))
        if len(columns) > 1 and not any(map(square_named, row)):
            columns = _with_contents(columns, rows[index + 1 :])
            if _is_enough(columns):
                return Layout(columns, index + 1, row)
            if "square" in by_heading(tuple(row)):
                return None
    return _headless_grid(rows) or _headless_stars(rows)


def _is_enough(columns: Columns) -> bool:
    systems = ({"name", field} for field in ("square", "x", "region", "sector", "port", "classified", "aliases"))
    lanes = ({"name", "stops"}, {"lane", "stops"}, {"lane", "name"}, {"lane", "from", "to"}, {"name", "from", "to"})
    return any(needed <= columns.keys() for needed in (*systems, *lanes))


def _with_contents(headed: Columns, rows: Sequence[Cells]) -> Columns:
    """Adds the square, the region and the name where no heading gives them."""
    columns, table = dict(headed), list(zip_longest(*rows, fillvalue=""))
    if {"stops", "from", "z"} & columns.keys():
        return columns
    for field, reads in (("square", square_named), ("region", cells.region)):
        # People head a column of squares, or of regions, "Sector".
        free = [index for index in range(len(table)) if index not in columns.values() or index == columns.get("sector")]
        best = max(free, key=lambda index: _count(table[index], reads), default=None)
        if field not in columns and best is not None and _mostly(table[best], reads):
            columns = {other: index for other, index in columns.items() if index != best} | {field: best}
    if "name" not in columns and "square" in columns and (wordy := _wordy(table, columns)):
        columns["name"] = max(wordy, key=lambda index: round(len(set(table[index]) - {""}) / len(rows) * 4))
    return columns


def _headless_grid(rows: Sequence[Cells]) -> Layout | None:
    first = next((index for index, row in enumerate(rows) if any(map(square_named, row))), len(rows))
    columns = _with_contents({}, rows[first:])
    if "name" not in columns:
        return None
    if wordy := _wordy(list(zip_longest(*rows[first:], fillvalue="")), columns):
        columns["sector"] = wordy[0]
    while first and _is_data(dict(enumerate(rows[first - 1])), columns):
        first -= 1
    return Layout(columns, first)


def _is_data(row: dict[int, str], columns: Columns) -> bool:
    """Tells a first row with a bad square from a title."""
    square, region = (row.get(columns.get(field, -1), "") for field in ("square", "region"))
    return bool(cells.region(region)) or (len(square) <= 5 and any(map(str.isdigit, square)))


def _headless_stars(rows: Sequence[Cells]) -> Layout | None:
    """A name and three numbers on every row; some are negative, as in no list of prices."""
    numbers = [cells.number(cell, ".") for row in rows for cell in row[1:4]]
    if any(len(row) < 4 or any(row[4:]) for row in rows) or None in numbers or not any(n and n < 0 for n in numbers):
        return None
    return Layout({"name": 0, "x": 1, "y": 2, "z": 3}, 0)


def _wordy(table: Sequence[Cells], taken: Columns) -> list[int]:
    def is_word(text: str) -> bool:
        return cells.number(text, ".") is None and cells.flag(text) is None and "://" not in text

    return [index for index, column in enumerate(table) if index not in taken.values() and _mostly(column, is_word)]


def _count(column: Iterable[str], reads: Callable[[str], object]) -> int:
    return sum(bool(text and reads(text)) for text in column)


def _mostly(column: Cells, reads: Callable[[str], object]) -> bool:
    return _count(column, reads) * 2 >= max(1, _count(column, bool))
