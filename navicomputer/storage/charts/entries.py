"""What one file says, before it is joined to any other."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from navicomputer.galaxy.places import Way
from navicomputer.galaxy.squares import Square
from navicomputer.storage.charts.problems import Problems, Where
from navicomputer.storage.charts.scales import USUAL_SCALES, Point, Scale
from navicomputer.storage.charts.table import Reading, Table


@dataclass(slots=True)
class SystemEntry:
    where: Where
    name: str
    facts: dict[str, Any]
    """Those fields of a `System` that the file states."""
    id: str = ""
    """Only our own exports have one."""
    square: Square | None = None
    point: Point | None = None
    """In the file's own units."""
    spot: Point | None = None
    """In the chart's, even if that is outside its square."""
    hidden: bool = False

    @property
    def is_star(self) -> bool:
        return "z" in self.facts

    @property
    def has_place(self) -> bool:
        return self.square is not None or self.is_star


@dataclass(slots=True)
class LaneEntry:
    where: Where
    name: str
    kind: Way | None
    hidden: bool
    exported: bool
    """It is from one of our own exports, so its name is no slip."""
    stops: list[str] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)
    """Of a drawn line, which names no stops."""


@dataclass
class ChartFile:
    name: str
    is_geojson: bool = False
    encoding: str = ""
    """What it was read as and what that gives, if it may be wrong."""

    readings: list[tuple[Table, Reading]] = field(default_factory=list)
    columns_chosen: bool = False
    """The GM has said what its columns are."""
    states_squares: bool = False
    scale: Scale = USUAL_SCALES[0]
    rejected_points: set[Point] = field(default_factory=set)
    """A sample of its positions, if no scale puts them in its squares."""

    systems: list[SystemEntry] = field(default_factory=list)
    lanes: list[LaneEntry] = field(default_factory=list)
    lines: list[LaneEntry] = field(default_factory=list)
    """Stretches of lane that are drawn on a map."""
    junctions: list[Where] = field(default_factory=list)
    """Points with no name, which mapmakers draw lanes to."""
    unmeasured: list[Where] = field(default_factory=list)
    """Stars whose distance a catalogue doesn't know."""
    factions: list[tuple[Where, list[str]]] = field(default_factory=list)
    rows: set[Where] = field(default_factory=set)
    """Those that name a system or a lane, whether or not they come in."""
    placing_rows: set[Where] = field(default_factory=set)
    """Those of them that are in a table with a column of places."""

    problems: Problems = field(default_factory=Problems)
    unknown_regions: Counter[str] = field(default_factory=Counter)
    doubts: list[str] = field(default_factory=list)
    """Why it is probably misread."""
    crowds: dict[Square, str] = field(default_factory=dict)
    """Squares that hold most of a table's systems, each with the doubt to raise if that is so of the whole chart."""
