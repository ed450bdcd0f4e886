"""What the map has to show, apart from the chart."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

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

Site = tuple[Literal["systems", "areas", "ships"], str]
"""Where an event is. An area is a region or a territory."""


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
    events: dict[int, Site] = field(default_factory=dict)
    """Those that are to come and have a place, by id."""
    missed: frozenset[int] = frozenset()
    """Those of them that the route misses."""

    @property
    def route(self) -> Route | None:
        return self.plan or self.course

    @property
    def blockades(self) -> Avoid:
        return self.open_blockades.plus(self.secret_blockades)

    @cached_property
    def sites(self) -> dict[Site, bool]:
        """Each that has an event to come, and whether the route misses one there."""
        missed = {self.events[event] for event in self.missed}
        return {site: site in missed for site in self.events.values()}

    @cached_property
    def missed_systems(self) -> list[str]:
        return [name for (sort, name), missed in self.sites.items() if missed and sort == "systems"]

    def standing(self, sort: Avoidable, name: str) -> str:
        """What the GM has done to it, if anything: one of `NOTE_COLOURS`."""
        lists = self.hidden, self.open_blockades, self.secret_blockades, self.avoid
        site: Site = "systems" if sort == "systems" else "areas", name
        held = (*(picks.holds(sort, name) for picks in lists), sort != "lanes" and self.sites.get(site))
        return next((note for note, holds in zip(NOTE_COLOURS, held, strict=True) if holds), "")


@dataclass(frozen=True)
class Card:
    title: str
    subtitle: str
    lines: tuple[tuple[str, str], ...] = ()
    """Each with its colour."""
