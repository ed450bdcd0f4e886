"""The chapters that a GM sorts the prepared things into. They are secret, and no rule reads them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

from navicomputer.engine.model.fields import Name
from navicomputer.frozen import Frozen
from navicomputer.marks import LaneName, ShipName, SystemId, TerritoryName

MOST_CHAPTERS = 200


class Sort(StrEnum):
    """Each value is a field of `Chapter`."""

    EVENT = "events"
    DEADLINE = "deadlines"
    JOB = "jobs"
    SHIP = "ships"
    SYSTEM_BLOCKADE = "blockaded_systems"
    LANE_BLOCKADE = "blockaded_lanes"
    REGION_BLOCKADE = "blockaded_regions"
    TERRITORY = "territories"
    SYSTEM = "systems"
    LANE = "lanes"


Key = tuple[Sort, int | str]
"""A prepared thing, by its id if it has one and otherwise by its name."""


class Chapter(Frozen):
    """Each sort has a field of its own, so that its names follow a rename."""

    name: Name
    events: tuple[int, ...] = ()
    deadlines: tuple[str, ...] = ()
    jobs: tuple[str, ...] = ()
    ships: tuple[ShipName, ...] = ()
    blockaded_systems: tuple[SystemId, ...] = ()
    blockaded_lanes: tuple[LaneName, ...] = ()
    blockaded_regions: tuple[str, ...] = ()
    territories: tuple[TerritoryName, ...] = ()
    systems: tuple[SystemId, ...] = ()
    lanes: tuple[LaneName, ...] = ()

    @property
    def keys(self) -> list[Key]:
        return [(sort, each) for sort in Sort for each in getattr(self, sort)]

    def holding(self, keys: Iterable[Key]) -> Self:
        """With those things, and no others."""
        held = dict.fromkeys(keys)
        return self.but(**{sort.value: [each for of, each in held if of is sort] for sort in Sort})
