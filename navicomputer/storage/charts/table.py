"""A table, which is what every format is opened as, and what the GM has said of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import TypeVar

from navicomputer.galaxy.chart import ChartKind
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.regions import Region
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.scales import Point

WIDEST = 200
IGNORE = "ignore"
T = TypeVar("T")
Row = tuple[int, Sequence[object]]
"""Its number as the GM would count it, and its cells."""
Reading = dict[int, str]
"""The field that each column is read as. Of two columns for one field, the later fills the gaps in the earlier."""


@dataclass
class Table:
    name: str
    label: str
    """What its rows are called, such as `worlds.csv, row`."""
    headings: Sequence[str]
    rows: list[Row]
    lines: dict[int, list[list[Point]]] = field(default_factory=dict)
    """What GeoJSON draws for a row."""
    marked: set[int] = field(default_factory=set)
    """The columns with a cell that says just `secret` or the like, in any row: a sample could miss the only one."""

    @cached_property
    def sample(self) -> list[Row]:
        return sample_of(self.rows)

    @cached_property
    def values(self) -> list[list[str]]:
        """Each column's filled cells in the sample."""
        columns = zip_longest(self.headings, *(row[:WIDEST] for _, row in self.sample))
        return [list(filter(None, map(cells.stated, map(cells.cleaned, column[1:])))) for column in columns]

    def heading(self, index: int) -> str:
        return self.headings[index] if index < len(self.headings) else ""

    def column(self, text: str) -> int | None:
        """By its heading, or by its number: `3`, or `#3` where that could be a heading."""
        headings = list(map(fold, self.headings))
        if fold(text) and fold(text) in headings and not re.fullmatch(r"#\d+", text):
            return headings.index(fold(text))
        numbers = {str(index + 1): index for index in range(len(self.values))}
        return numbers.get(text.removeprefix("#"))


@dataclass(frozen=True)
class Corrections:
    encoding: str = ""
    columns: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """Fields, by the name of a table ("" for any) and a column's heading or number."""
    kind: ChartKind | None = None
    regions: Mapping[str, Region] = field(default_factory=dict)
    unit: str = ""
    """Of a star field's positions: a key of `LIGHT_YEARS`."""

    def columns_of(self, table: Table) -> Reading:
        chosen = {table.column(text): field for (name, text), field in self.columns.items() if name in ("", table.name)}
        return {index: field for index, field in chosen.items() if index is not None}


def cell_at(row: Sequence[object], index: int) -> object:
    """A row may end early."""
    return row[index] if index < len(row) else None


def sample_of(items: Sequence[T], most: int = 300) -> list[T]:
    return list(items[:: len(items) // most + 1])


def mostly(some: int, of: int) -> bool:
    return some * 2 > of
