"""What the map has to show, apart from the chart."""

from dataclasses import dataclass, field
from functools import cached_property

from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import Place, System
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.selection import Avoidable, ChartSelection
from navicomputer.galaxy.squares import Square
from navicomputer.ui import theme
from navicomputer.ui.gm.map.drawing.camera import Point

MISSED = "event missed"
NOTE_COLOURS = {
    "hidden": theme.SECRET,
    "blockaded": theme.BAD,
    "secret blockade": theme.SECRET,
    "avoided": theme.WARN,
    MISSED: theme.WARN,
}


@dataclass
class Reached:
    """How far the ship can get."""

    caption: str
    systems: set[str] = field(default_factory=set)
    squares: set[Square] = field(default_factory=set)


@dataclass(frozen=True)
class Scene:
    """What changes with the campaign."""

    here: Place | None = None
    """None in hyperspace."""
    destination: Place | None = None
    via: tuple[Place, ...] = ()
    plan: Route | None = None
    course: Route | None = None
    trail: tuple[list[Point], ...] = ()
    trail_as_of: object = field(default=None, compare=False)
    own: tuple[System, ...] = ()
    """The systems that the GM has added or changed."""
    avoid: Avoid = field(default_factory=Avoid)
    open_blockades: Avoid = field(default_factory=Avoid)
    secret_blockades: Avoid = field(default_factory=Avoid)
    hidden: ChartSelection = field(default_factory=ChartSelection)
    events_at: tuple[str, ...] = ()
    """The systems that have an event to come."""
    missed: dict[int, str] = field(default_factory=dict)
    """The events that the route misses, by id, each with its system."""

    @property
    def route(self) -> Route | None:
        return self.plan or self.course

    @property
    def blockades(self) -> Avoid:
        return self.open_blockades.plus(self.secret_blockades)

    @cached_property
    def missed_at(self) -> ChartSelection:
        return ChartSelection(systems=tuple(dict.fromkeys(self.missed.values())))

    def standing(self, sort: Avoidable, name: str) -> str:
        """What the GM has done to it, if anything: one of `NOTE_COLOURS`."""
        lists = self.hidden, self.open_blockades, self.secret_blockades, self.avoid, self.missed_at
        return next((note for note, picks in zip(NOTE_COLOURS, lists, strict=True) if picks.holds(sort, name)), "")


@dataclass(frozen=True)
class Card:
    title: str
    subtitle: str
    lines: tuple[tuple[str, str], ...] = ()
    """Each with its colour."""
